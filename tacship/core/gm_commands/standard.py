"""GmCommands: the GM commands that every rule set has, and the hooks that adapt them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from typing import Any, ClassVar, Generic, cast

from tacship.core import limits
from tacship.core.commands.play import AnyPlay, P
from tacship.core.commands.stat_blocks import S, StatBlockRules
from tacship.core.commands.targets import who
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import IncompleteLine, Words
from tacship.core.dice.expressions import read_dice
from tacship.core.errors import Refusal
from tacship.core.gm_commands.amounts import read_amount, read_target_or_us
from tacship.core.gm_commands.conditions import read_condition, read_held, read_terms
from tacship.core.gm_commands.roster import (
    close_fight,
    evident_outcome,
    hide,
    out,
    read_newcomer,
    reveal,
    with_goals,
)
from tacship.core.gm_commands.set_fields import Fields, Setter, keep_current, set_table
from tacship.core.goals.following import meet_goals
from tacship.core.goals.verbs import goal_verbs
from tacship.core.names import listing, matching, slug
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect
from tacship.core.state.fight import PARTY, C
from tacship.core.state.goals import VICTORY
from tacship.core.views.condition_wording import effect_label, effect_terms
from tacship.core.views.wording import OUTCOMES, VICTORIES


class GmCommands(ABC, Generic[P, C, S]):
    """A rule set subclasses this. Each command is followed by the hooks that it calls."""

    stat_blocks: StatBlockRules[P, C, S, Any]
    fields: Fields
    #: The fields of `set` that change in play, and so are on the combatant and not on its sheet.
    setters: Mapping[str, Setter[P, C]]
    conditions: Collection[str]
    #: What a condition can modify, and the types by which its bonus may stack.
    statistics: Collection[str]
    bonus_types: Collection[str] = ()
    #: The refusal to remove a ship with some of the party on it. `{ship}` stands for its name.
    still_aboard: str
    #: What a roll for `heal` is called.
    healing = "Healing"
    #: The help for a command, where it is not the usual.
    summaries: ClassVar[Mapping[str, str]]

    def table(self, *first: Verb[P] | str) -> dict[str, Verb[P]]:
        """Return all the verbs by name: `first` in order, and then the other standard ones.

        A string in `first` names a standard verb.
        """
        table: dict[str, Verb[P]] = {}
        # These run the table's other commands, which are put in it below.
        verbs = self.verbs()
        verbs += goal_verbs(cast("Mapping[str, Verb[AnyPlay]]", table))
        standard = {
            verb.name: verb._replace(summary=self.summaries.get(verb.name, verb.summary))
            for verb in verbs
        }
        listed = (standard[verb] if isinstance(verb, str) else verb for verb in first)
        table |= {verb.name: verb for verb in listed}
        table |= {name: verb for name, verb in standard.items() if name not in table}
        return table

    def verbs(self) -> list[Verb[P]]:
        condition = "TARGET NAME [VALUE] [STATISTIC +N] [rounds N] [vs WHO]"
        outcome = f'[{"|".join(OUTCOMES)}] ["WORDS"]'
        ending = "End the fight, record how, and give XP. Quoted words alone are a victory."
        setting = "Change any number, or a switch: set table rolls app."
        saving = "Copy the fight to a new file, and go on saving there."
        return [
            Verb(
                "next",
                "[ANSWER...]",
                "Go on to the next turn.",
                self.next_,
                "n",
                instant=True,
                in_events=False,
            ),
            Verb("heal", "[TARGET] AMOUNT", "Restore Hit Points.", self.heal, "h"),
            Verb("cond", condition, "Add a condition. A quoted name is your own.", self.cond, "c"),
            Verb("clear", "TARGET NAME", "End a condition or effect.", self.clear),
            Verb("add", "[COUNT] NAME [FIELD VALUE...]", "Bring in a combatant.", self.add, "a"),
            Verb("reveal", "[WHO]", "Show something that was undetected or hidden.", reveal, "v"),
            Verb("hide", "WHO", "Make something undetected.", hide),
            Verb("out", "WHO... [REASON]", "Mark someone as fled, surrendered or destroyed.", out),
            Verb("remove", "WHO", "Take out someone who was never there.", self.remove),
            Verb("set", "WHO FIELD VALUE", setting, self.set_),
            Verb("end", outcome, ending, self.end, in_events=False),
            Verb("roll", "DICE [adv|dis]", "Roll dice, for the GM's eyes.", roll, key="r"),
            Verb("note", "TEXT", "Write a private note in the log.", note, verbatim=True),
            Verb("undo", "", "Take back the last command.", key="u", instant=True),
            Verb("redo", "", "Bring back what was undone.", key="U", instant=True),
            Verb("save", "PATH", saving, verbatim=True),
        ]

    def next_(self, play: P, words: Words) -> None:
        play.answers.typed.extend(words.rest())
        self.next_turn(play)

    @abstractmethod
    def next_turn(self, play: P) -> None: ...

    def heal(self, play: P, words: Words) -> None:
        target = read_target_or_us(play, words, self.can_be_hurt)
        self.restore_hp(play, target, read_amount(play, words, self.healing))

    @abstractmethod
    def can_be_hurt(self, unit: C) -> bool: ...

    @abstractmethod
    def restore_hp(self, play: P, target: str, amount: int, /) -> None: ...

    def cond(self, play: P, words: Words) -> None:
        target = who(play, words, "target")
        name = read_condition(words, self.conditions)
        # The GM's own condition on a foe is the GM's secret.
        secret = name not in self.conditions and play[target].side != PARTY
        effect = self.start_condition(words, Effect(name=name, secret=secret))
        parts = self.parts_for(play[target], name)
        effect = read_terms(play, words, effect, self.statistics, self.bonus_types, parts)
        self.give_condition(play, target, effect)

    def parts_for(self, unit: C, condition: str) -> Collection[str]:
        """The parts of a combatant that this condition can be put on, in place of the whole."""
        return ()

    def start_condition(self, words: Words, effect: Effect) -> Effect:
        """Refuse a condition by its name, or read any words that it has before its value."""
        return effect

    def give_condition(self, play: P, target: str, effect: Effect) -> None:
        """Attach a condition. It replaces the same one given earlier, even if that is stronger."""
        play.detach(target, effect.replaces)
        play.attach(target, effect)
        terms = effect_terms(play.fight, effect, play.called)
        play.log(
            f"{effect.log_prefix}{play.called(target)}: {effect_label(effect)}{terms}", "warning"
        )

    def clear(self, play: P, words: Words) -> None:
        unit = play[who(play, words, "target")]
        self.end_condition(play, unit, read_held(words, unit, self.clearable(unit)))

    @abstractmethod
    def clearable(self, unit: C) -> Iterable[str]:
        """The names of the conditions that it has and that the GM may end."""

    @abstractmethod
    def end_condition(self, play: P, unit: C, name: str) -> None: ...

    def add(self, play: P, words: Words) -> None:
        count, table, sheet = read_newcomer(play, words, self.stat_blocks, self.fields)
        is_known = table is not None
        table, sheet = self.read_stat_block(play, words, table, sheet)
        for mistake in self.stat_blocks.mistakes_in(sheet, self.stat_blocks.tables[table][0]):
            # Part of a name may have matched an entry that the GM did not mean.
            raise Refusal(f"{sheet.name}: {mistake}") if is_known else mistake
        if is_known and sheet.notes:
            play.log(f"{GM_ONLY}{self.heading(sheet)}: {sheet.notes}", "dim")
        self.arrive(play, table, sheet, count)

    def heading(self, sheet: S) -> str:
        """What goes before a newcomer's notes in the log."""
        return sheet.name

    def read_stat_block(self, play: P, words: Words, table: str | None, sheet: S) -> tuple[str, S]:
        """Read the FIELD VALUE pairs of `add`. `table` is None for someone new."""
        names = (*self.fields.of_add, "kind") if self.fields.kinds else self.fields.of_add
        words.offer(names)
        while words:
            field = self.fields.read(words, names)
            if field == "kind":
                table = words.name("kind", self.fields.kinds)
            else:
                words.offer(self.values_in_fight(play, sheet, field))
                sheet = self.with_field(sheet, field, words)
            words.offer(names)
        return table or self.usual_table(sheet), sheet

    def values_in_fight(self, play: P, sheet: S, field: str) -> Iterable[str]:
        """The values of a newcomer's field that name something in this fight."""
        return play.names(lambda unit: unit.is_ship) if field == "aboard" else ()

    @abstractmethod
    def usual_table(self, sheet: S) -> str:
        """The table for someone new, going by the fields that were typed."""

    @abstractmethod
    def arrive(self, play: P, table: str, sheet: S, count: int) -> None:
        """Bring in newcomers during play, and say so in the log."""

    def remove(self, play: P, words: Words) -> None:
        unit, active = play[who(play, words, fits=self.can_be_removed)], play.fight.active
        carried = [other for other in play.everyone() if other.aboard == unit.id]
        if unit.id == play.fight.us:
            raise Refusal("The party's ship cannot be removed. You can mark it out")
        if any(other.side == PARTY and other.is_creature and not other.out for other in carried):
            raise Refusal(self.still_aboard.format(ship=unit.name))
        for gone in (*carried, unit):
            play.log(f"{play.called(gone.id)} is removed", "dim")
            play.remove(gone.id)
        if active and active.id not in play.fight.combatants:
            self.skip_turn(play)

    def can_be_removed(self, unit: C) -> bool:
        return True

    def skip_turn(self, play: P) -> None:
        """Go on from the turn of someone who has been removed."""
        self.next_turn(play)

    def set_(self, play: P, words: Words) -> None:
        if words.keyword("table"):
            set_table(play, words)
            return
        unit = play[who(play, words)]
        field = self.fields.read(words, (*self.setters, *self.fields.of_set))
        self.fields.refuse_change(words, unit, field, total=field in self.setters)
        if field in self.setters:
            self.setters[field](play, words, unit)
            return
        start = words.index
        sheet = self.revised_sheet(unit, field, words)
        self.stat_blocks.validate_change(unit, sheet)
        self.stat_blocks.replace_sheet(play, unit.id, sheet)
        if (pool := field.removeprefix("max_")) in self.fields.pools:
            keep_current(play, unit, pool)
        value = " ".join(word.text for word in words.words[start : words.index])
        play.log(f"{GM_ONLY}{unit.name}: {field.replace('_', ' ')} is {value}")

    def revised_sheet(self, unit: C, field: str, words: Words) -> S:
        """A combatant's sheet with the value that `set` gives for one field."""
        return self.with_field(cast(S, unit.sheet), field, words)

    def with_field(self, sheet: S, field: str, words: Words) -> S:
        """Read one field's value onto a sheet, for `add` or `set`."""
        return self.fields.with_value(sheet, field, words)

    def end(self, play: P, words: Words) -> None:
        if play.fight.outcome:
            raise Refusal("The fight has already ended")
        words.offer(OUTCOMES)
        word = words.peek()
        if word is None:
            outcome = with_goals(play.fight, self.evident_outcome(play))
        elif play.fight.has_met(VICTORY) and words.keyword(VICTORY):
            outcome = VICTORY
        elif word.quoted and word.text.strip() and slug(word.text) not in OUTCOMES:
            outcome = words.take("the victory").text.strip()[: limits.NAME]
            if play.fight.party_is_out and self.evident_outcome(play) == "defeated":
                play.forbid(f'The party is out. For a defeat, write end defeated "{outcome}"')
            play.log(outcome, "accent")
        else:
            if not matching(slug(word.text), OUTCOMES):
                hint = f"try {listing(OUTCOMES)}, or your own words in quotes"
                raise Refusal(f"No outcome called '{word.text:.80}'; {hint}")
            outcome = words.one_of("outcome", OUTCOMES)
            if (own := words.peek()) and own.quoted:
                play.log(words.take("the words").text.strip()[: limits.NAME], "accent")
            for foe in self.foes(play, outcome) if outcome in VICTORIES else ():
                if not foe.out:
                    play.take_out(foe.id, "" if outcome == "destroyed" else outcome)
        # Foes that the outcome itself has taken out may meet a goal, but no event follows.
        meet_goals(play)
        self.finish(play, outcome)

    @abstractmethod
    def foes(self, play: P, outcome: str = "") -> list[C]:
        """Those who have to be beaten, or those of them that a victory can take out."""

    def evident_outcome(self, play: P) -> str:
        """How the fight ends if the GM does not say."""
        return evident_outcome(play.fight, self.foes(play))

    def finish(self, play: P, outcome: str) -> None:
        """End the fight, with any rewards."""
        close_fight(play, outcome)


def note(play: AnyPlay, words: Words) -> None:
    text = words.rest_as_typed()
    if not text:
        raise IncompleteLine("Give the text")
    play.log(f"{GM_ONLY}Note: {text}", "accent")


def _spelt_out(words: Words) -> str | None:
    word = words.peek()
    if word is None or word.keyword not in ("advantage", "disadvantage"):
        return None
    return words.take("adv or dis").keyword[:3]


def roll(play: AnyPlay, words: Words) -> None:
    dice = read_dice(words.amount("the dice").text)
    keep = words.keyword("adv", "dis") or _spelt_out(words)
    words.finish()
    if keep:
        totals = [play.roll(dice, "Roll") for _ in range(2)]
        kept, dropped = sorted(totals, reverse=keep == "adv")
        play.log(f"{GM_ONLY}Roll {dice}, {keep}: {kept} (not {dropped})", "accent")
        return
    total = play.roll(dice, "Roll")
    faces = play.throws[-1].faces if play.throws else ()
    shown = f" ({', '.join(map(str, faces))})" if 0 < len(faces) <= 20 else ""
    play.log(f"{GM_ONLY}Roll {dice}: {total}{shown}", "accent")
