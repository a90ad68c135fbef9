"""Giving and ending conditions and other effects, with the log lines that say so."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from tacship.core.commands.play import Play
from tacship.core.names import listing
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Edge, Effect
from tacship.core.state.fight import PARTY, F, Fight
from tacship.core.views.condition_wording import effect_label, effect_terms
from tacship.kits.sf2e.content import ExtraAction, PersistentDamage
from tacship.kits.sf2e.creatures import Sf2eCombatant

PERSISTENT = "persistent"

C = TypeVar("C", bound=Sf2eCombatant)


def label(effect: Effect) -> str:
    """Such as "frightened 2" or "Evade +2 AC"."""
    if isinstance(effect.payload, PersistentDamage):
        return str(effect.payload)
    if isinstance(effect.payload, ExtraAction):
        return f"{effect.name} to {listing(effect.payload.only)}"
    if effect.name == "glitching" and "checks" in effect.bonus:
        return f"{effect_label(effect.but(bonus={}))} at {effect.bonus['checks']:+}"
    return effect_label(effect)


def describe(fight: Fight, effect: Effect, name: Callable[[str], str] | None = None) -> str:
    """The label, with its part, whom it counts against and how long it lasts."""
    text = f"{effect.part} {label(effect)}" if effect.part else label(effect)
    limit = "sustained" if effect.sustained else ""
    if effect.once:
        limit = "next check" if "checks" in effect.bonus else "next Strike"
    return text + effect_terms(fight, effect, name, limit)


class Sf2ePlay(Play[F, C]):
    """A command under Starfinder 2e's rules. A rule set overrides what it adds to."""

    @property
    def revised_defences(self) -> bool:
        """Whether the table takes weakness and resistance by Pathfinder's revised rule."""
        return False

    def note_felling(self, who: str, types: Iterable[str]) -> None:
        """Take note of the types of damage that have just brought a combatant to 0."""

    def stays_up(self, who: str) -> bool:
        """Let one who has just dropped to 0 stay at 1 instead, if it has a way to."""
        return False

    def give(self, who: str, effect: Effect) -> None:
        """Give a condition or other effect, unless it is immune. See also `dying.afflict`."""
        if effect.name == "unnoticed":
            effect = effect.but(name="undetected")
        unit, name = self[who], effect.name
        if name in unit.immunities:
            self.log(f"{effect.log_prefix}{self.called(who)} is immune to being {name}")
            return
        if isinstance(effect.payload, PersistentDamage):
            if effect.payload.type in unit.immunities:
                self.log(f"{self.called(who)} is immune to {label(effect)}")
                return
            if not self._is_worst_of_its_type(who, effect.payload):
                return
        if name in ("invisible", "undetected"):
            self.detach(who, lambda other: other.name == "hidden")
            self.hide_from_the_start(who)
        maker = self.fight.combatants.get(effect.source or "")
        if unit.side != PARTY and name not in unit.CONDITIONS and maker and maker.side != PARTY:
            effect = effect.but(secret=True)
        if name != "undetected":
            self.attach(who, effect)
        if name not in unit.QUIET and self.answers.keeps_log:
            self.announce_given(who, effect)
            stale = any(effect.replaces(old) and not effect.outdoes(old) for old in unit.effects)
            if stale and effect.bonus:
                self.log(f"{GM_ONLY}It had that already, and the two do not add up", "warning")
        if name in ("invisible", "undetected", "hidden"):
            self.change(who, hidden=name != "hidden")

    def _is_worst_of_its_type(self, who: str, new: PersistentDamage) -> bool:
        """Of two persistent damages of one type, only the larger stays."""
        for other in self[who].effects:
            if isinstance(old := other.payload, PersistentDamage) and old.type == new.type:
                if old.dice.mean >= new.dice.mean:
                    return False
                self.detach(who, other.__eq__)
        return True

    def announce_given(self, who: str, effect: Effect) -> None:
        text = effect.for_log(lambda each: describe(self.fight, each, self.called))
        is_condition = effect.name in self[who].CONDITIONS and effect.name != PERSISTENT
        link = " is" if is_condition and not effect.part else ":"
        self.log(f"{self.called(who)}{link} {text}", "warning")

    def end_effects(self, who: str, ends: Callable[[Effect], object]) -> bool:
        """End the effects that `ends` picks. Say whether there were any."""
        ended = self.detach(who, ends)
        for effect in ended:
            self.announce_end(who, effect)
        return bool(ended)

    def expire(self, timer: str | None, edge: Edge) -> None:
        """Expire effects at the start or end of `timer`'s turn, or of the round if it is None."""
        for holder, effect in self.tick(timer, edge):
            if not self[holder].out:
                self.announce_expiry(holder, effect)

    def announce_expiry(self, who: str, effect: Effect) -> None:
        self.announce_end(who, effect)

    def announce_end(self, who: str, effect: Effect) -> None:
        if effect.name == "invisible" and not self[who].has("invisible"):
            self.reveal(who)
        elif effect.name not in self[who].QUIET and self.answers.keeps_log:
            self.log(f"{self.called(who)}: {effect.for_log(label)} ends", "dim")

    def set_value(self, who: str, name: str, value: int) -> None:
        """Set a valued condition that has no duration. At 0 it is gone."""
        self.detach(who, lambda effect: effect.name == name)
        if value > 0:
            self.attach(who, Effect(name=name, value=value))

    def lower_value(self, who: str, name: str, by: int, part: str | None = None) -> None:
        """Bring a valued condition down, keeping each instance's own duration."""
        for effect in self.detach(who, lambda each: (each.name, each.part) == (name, part)):
            if (effect.value or 1) > by:
                self.attach(who, effect.but(value=(effect.value or 1) - by))

    def ease(self, who: str, name: str, by: int) -> None:
        """Lower a valued condition if it has it, and log what is left."""
        if self[who].has(name):
            self.lower_value(who, name, by)
            self.log(f"{self.called(who)}: {name} {self[who].value(name) or 'ends'}", "dim")

    def hide(self, who: str) -> None:
        self.detach(who, lambda effect: effect.name == "hidden")
        super().hide(who)

    def reveal(self, who: str, where: str = "") -> None:
        self.detach(who, lambda effect: effect.name in ("hidden", "invisible"))
        super().reveal(who, where)

    def hero_points_for(self, roller: str) -> dict[str, int]:
        """Map everyone who may pay for a reroll of this combatant's check to their Hero Points."""
        return {roller: self[roller].hero_points}

    def collapse(self, who: str) -> None:
        """Called when a combatant drops to 0 and stays in the fight, for a rule set's extras."""
