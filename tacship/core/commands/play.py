"""Play: one command being carried out, and the steps that every rule set builds on."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, TypeVar

from tacship.core import limits
from tacship.core.commands.answers import (
    CHOICE,
    NUMBER,
    Expected,
    Mode,
    Wording,
)
from tacship.core.commands.base_play import BasePlay, F_co
from tacship.core.commands.contacts import name_behind, numbered_contacts, without_contact
from tacship.core.commands.player_questions import for_choice, for_modifier, for_offer
from tacship.core.commands.words import Words, find, read_number
from tacship.core.errors import Refusal, unknown
from tacship.core.names import listing, slug
from tacship.core.secrets import GM_ONLY, for_gm, redact
from tacship.core.state.effects import Edge, Effect, Ending, tick, with_effect
from tacship.core.state.fight import PARTY, C_co, Combatant, Fight
from tacship.core.state.statistics import Stat, plain, title
from tacship.core.views.wording import fate_words, hidden_notes

if TYPE_CHECKING:
    from tacship.core.state.when import WhenTest

T = TypeVar("T")


class Play(BasePlay[F_co, C_co]):
    """It adds what every rule set does with names, secrets, effects and questions."""

    def names(self, fits: Callable[[C_co], object] = bool) -> dict[str, str]:
        """Map what may be typed to the ids of the combatants that fit."""
        return {slug(each.name): each.id for each in self.everyone() if fits(each)}

    def contacts(self) -> dict[str, str]:
        """Map the players' `contact-4` to that ship's name, unless someone is really called so."""
        return numbered_contacts(self.fight)

    def real_name(self, typed: str) -> str:
        """The name of the ship that a contact number stands for. Anything else stays as it is."""
        return name_behind(self.fight, typed)

    def read_who(self, words: Words) -> str:
        """Read the name before a colon."""
        if words.keyword("us"):
            return self.fight.us
        if (word := words.peek()) and (name := self.real_name(word.text)) != word.text:
            words.take("the combatant")
            return self.names()[slug(name)]
        return words.name("combatant", self.names())

    def known_to_party(self, who: str) -> bool:
        return not self[who].secret

    def called(self, who: str) -> str:
        """Return a combatant's name for the log. A line that names a hidden one is GM-only."""
        if not self.answers.keeps_log:
            return self[who].name
        if not self.known_to_party(who):
            return self[who].name + GM_ONLY
        self._number_contact(self[who])
        return redact(self[who].name, self[who].contact_name)

    def abilities_known(self, who: str) -> bool:
        """Say whether the players are told the names of what a combatant does."""
        return not self[who].unidentified and self.known_to_party(who)

    def ability(self, who: str, name: str, otherwise: str = "an ability") -> str:
        """The name of a combatant's ability or weapon, for the log."""
        if not self.answers.keeps_log or self.abilities_known(who):
            return name
        return redact(name, otherwise)

    def caused_by(self, who: str, effect: Effect) -> Effect:
        """Return the effect, marked as secret if the players do not know `who`'s abilities."""
        return effect if self.abilities_known(who) else effect.but(secret_of=who)

    def arrival(self, who: str, words: str, **place: Any) -> str:
        """Return `words` about where a move ends, hidden from players who will not see it there.

        `place` holds the combatant's fields as they will be after the move.
        """
        before = self.fight
        if self[who].side == PARTY or not self.answers.keeps_log:
            return words
        self.change(who, **place)
        seen, self.fight = self.known_to_party(who), before
        return words if seen else redact(words, "out of sight")

    @classmethod
    def when_tests(cls) -> "tuple[WhenTest, ...]":
        """What goals and events can wait for under these rules, besides what they always can."""
        return ()

    def settle(self) -> None:
        """Update whatever is derived from the whole state. It runs after every command."""
        for combatant in self.everyone():
            if combatant.side != PARTY and not combatant.contact and combatant.unidentified:
                self._number_contact(combatant)
            if combatant.secret_makers:
                self._disclose_effects(combatant)

    def _disclose_effects(self, holder: Combatant) -> None:
        """Stop hiding the names of effects whose makers have been revealed or identified."""
        makers = self.fight.combatants.keys() & holder.secret_makers
        if known := set(filter(self.abilities_known, makers)):
            effects = (e.but(secret_of=None) if e.secret_of in known else e for e in holder.effects)
            self.change(holder.id, effects=tuple(effects))

    def log_arrival(self, who: str, words: str) -> None:
        """Log a newcomer's name and these words, and whether it is undetected."""
        line = f"{self.called(who)} {words}"
        self.log(", ".join([line, *hidden_notes(self[who])]), "accent")

    def _number_contact(self, combatant: Combatant) -> None:
        if combatant.unidentified and not combatant.contact and self.known_to_party(combatant.id):
            self.update(contacts=self.fight.contacts + 1)
            self.change(combatant.id, contact=self.fight.contacts)

    def make_room(self, newcomers: int) -> None:
        if len(self.fight.combatants) + newcomers > limits.COMBATANTS:
            raise Refusal(f"The limit is {limits.COMBATANTS} combatants")

    def attach(self, who: str, effect: Effect) -> None:
        self.change(who, effects=with_effect(self[who].effects, effect))

    def detach(self, who: str, ends: Callable[[Effect], object]) -> list[Effect]:
        """Remove some of a combatant's effects, and return them."""
        effects = self.fight.combatants[who].effects
        ended = list(filter(ends, effects)) if effects else []
        if ended:
            self.change(who, effects=tuple(filterfalse(ends, effects)))
        return ended

    def tick(self, who: str | None, edge: Edge) -> list[tuple[str, Effect]]:
        """Count effects down at an edge of `who`'s turn. Return those that ended, with holders."""
        ended = []
        for holder in self.fight.combatants.values():
            if (who, edge) in holder.timers:
                lasting, over = tick(holder.effects, who, edge)
                self.change(holder.id, effects=lasting)
                ended += [(holder.id, effect) for effect in over]
        return ended

    def if_ours(self, who: str, text: str, otherwise: str = "") -> str:
        """Return `text`, which the players see as `otherwise` unless `who` is on their side."""
        return text if self[who].side == PARTY else redact(text, otherwise)

    def rename(self, who: str, name: str) -> None:
        if self.names().get(slug(name), who) != who:
            raise Refusal(f"Someone is already called {name}")
        self.change(who, name=name)

    def remove(self, who: str) -> None:
        """Remove a combatant. Its place in the order stays, to time the effects that it made."""
        others = {key: unit for key, unit in self.fight.combatants.items() if key != who}
        self.update(combatants=others, retired=(*self.fight.retired, who))

    def known(self, stat: Stat, otherwise: str = "", *, just_rolled: bool = False) -> int:
        """Return a statistic's total. If it is not on file, ask for it and put it on the sheet.

        A PC's player is asked too, if it is the modifier of what they have `just_rolled`.
        """
        if stat.total is not None:
            return stat.total
        owner = self[stat.owner]
        base = owner.sheet.on_file(stat.field)
        if base is None:
            remedy = f"{otherwise}set {owner.id} {stat.field.replace('-', '_')} N"
            roll = self.answers.last_roll if just_rolled else tuple
            players = partial(for_modifier, owner.id, title(stat.field), roll)
            base = self.fact(f"{owner.name}'s {title(stat.field)}", remedy, players)
            self.change(owner.id, sheet=owner.sheet.with_number(stat.field, base))
        return base + stat.bonus

    def after_rounds(self, rounds: int, creator: str | None = None) -> Ending:
        """Return the Ending for so many rounds, counted at the start of the creator's turns.

        If the creator takes no turns, the turns of whoever is active now are counted instead.
        """
        maker = self.fight.combatants.get(creator or "")
        if maker is not None and maker.takes_turns:
            return Ending(who=maker.id, left=rounds)
        if self.fight.underway:
            return Ending(who=self.fight.order.active, left=rounds)
        return Ending(edge="end", left=rounds)

    def number(self, who: str, field: str) -> int:
        return self.known(plain(self[who], field))

    def take_out(self, who: str, reason: str = "") -> None:
        reason = reason or ("destroyed" if self[who].is_ship else "dead")
        self.change(who, out=reason)
        self.log(f"{self.called(who)} {fate_words(reason)}", "danger")

    def bring_back(self, who: str) -> None:
        """Undo `take_out`."""
        self.change(who, out=None)

    def reveal(self, who: str, where: str = "") -> None:
        self.change(who, hidden=False)
        self.log(f"{self.called(who)} is revealed{where}", "accent")

    def hide(self, who: str) -> None:
        self.hide_from_the_start(who)
        self.log(f"{self.called(who)} is undetected", "warning")
        self.change(who, hidden=True)

    def hide_from_the_start(self, who: str) -> None:
        """Before the fight begins, hide someone as though the players had never noticed it."""
        if self.fight.has_begun:
            return
        self.change(who, hidden=True)
        if self[who].contact and not self.known_to_party(who):
            self.fight = without_contact(self.fight, who)

    def aim(self, side: str, target: str) -> None:
        """Remember a side's target, as the default for its next action."""
        if self.fight.aimed.get(side) != target:
            self.update(aimed={**self.fight.aimed, side: target})

    def choose(
        self,
        prompt: str,
        what: str,
        options: Mapping[str, T],
        hint: str = "",
        expected: Expected = CHOICE,
        default: str | None = None,
        by: str | None = None,
        about: Mapping[str, str] | None = None,
    ) -> T:
        """Ask for one of `options`, which are keyed by slug. If there is only one, return it.

        Enter alone takes the `default`. A script has to name its choice, but an event need not.
        The player of `by` may be asked, so give it only if they know of every option.
        `about` tells that player what each option does.
        """
        if not options:
            raise Refusal(f"There is no {what} to choose")
        typed = self.answers.typed
        # A number is for the question after, even if the lone option is Raider 2.
        named = typed and not typed[0].is_number and find(self.real_name(typed[0].text), options)
        if len(options) == 1 and not named:
            return next(iter(options.values()))
        players = partial(for_choice, self, by, prompt, options, about) if by else tuple
        word = self.answers.next(expected, for_gm(prompt), lambda: hint, tuple(options), players)
        if word is None and default and (self.by_event or self.answers.mode is not Mode.SCRIPT):
            return options[default]
        if word is None:
            raise Refusal(f"{for_gm(prompt)}: choose {listing(options)}. {hint}".rstrip(". "))
        key = find(self.real_name(word.text), options)
        if key is None:
            raise unknown(word.text, what, options)
        return options[key]

    def fact(self, what: str, remedy: str, players: Wording = tuple) -> int:
        """Ask for a number that is not on file. `remedy` tells a script how to do without."""
        hint = "not on file, so it is asked for once"
        reply = self.answers.reply(NUMBER, what, lambda: hint, (), players)
        if reply is None:
            raise Refusal(f"{what} is not known: {remedy}")
        if not reply:
            raise Refusal(f"Type {what} as it stands on the sheet, or go back with backspace")
        return read_number(reply.strip(), what)

    def offer(
        self,
        occasion: str,
        options: Sequence[str],
        about: str | Sequence[str] = "",
        *,
        expected: bool = False,
        by: Sequence[str] = (),
        subjects: Sequence[object] = (),
    ) -> int | None:
        """Ask a yes-or-no question. Return the index of the option taken, or None for no.

        Enter and scripts answer yes if it is `expected`, and otherwise no. `about` says what each
        option does and `by` whose it is. Their players are told that, and the `occasion`.
        `subjects` are the rule set's own account of the options, for the co-pilot to weigh.
        """
        if subjects and self.answers.decide and not expected:
            return self.answers.decide(self.fight, by, subjects)
        prompt = for_gm(f"{occasion}. {options[0] if len(options) == 1 else 'React'}?")
        if self.answers.mode is Mode.PREVIEW:
            self.log(f"{GM_ONLY}(asks: {prompt})", "dim")
            return None
        about = [about] if isinstance(about, str) else about
        players = partial(for_offer, self.fight, by, occasion, options, about)
        return self.answers.offer(prompt, options, for_gm(about[0]), players, expected=expected)


#: For code that works under any rule set.
AnyPlay = Play[Fight, Combatant]
#: A rule set's own Play. A bound cannot name another type variable, so its combatant is left open.
P = TypeVar("P", bound=Play[Fight, Any])
