"""The standard GM commands by Starfinder 2e's rules: damage, conditions and dying."""

from typing import Any, TypeVar

from tacship.core import limits
from tacship.core.commands.stat_blocks import S
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import Words
from tacship.core.dice.damage_notation import Amounts
from tacship.core.dice.expressions import read_dice
from tacship.core.errors import Refusal
from tacship.core.gm_commands.amounts import read_damage, read_victims
from tacship.core.gm_commands.set_fields import SETTERS, Setter, counter, log_change, read_switch
from tacship.core.names import slug
from tacship.core.state.effects import Effect
from tacship.kits.pool_commands import PoolCommands, set_sp
from tacship.kits.sf2e.content import DAMAGE_TYPES, ExtraAction, PersistentDamage
from tacship.kits.sf2e.creatures import Sf2eCombatant
from tacship.kits.sf2e.damage import DamageEvent, harm, heal, scaled
from tacship.kits.sf2e.dying import afflict, fall, revive, set_dying
from tacship.kits.sf2e.play import PERSISTENT, C, Sf2ePlay

AnySf2ePlay = Sf2ePlay[Any, Any]
P = TypeVar("P", bound=AnySf2ePlay)
_FLAGS = ("crit", "nonlethal", "bypassing", "area")


class Sf2eCommands(PoolCommands[P, C, S]):
    bonus_types = ("circumstance", "item", "status", "untyped")
    #: The conditions that the dying rules keep count of.
    dying_fields: tuple[str, ...] = ("dying", "wounded")

    def verbs(self) -> list[Verb[P]]:
        usage = "TARGET... [half|double] AMOUNT [TYPE] ... [crit] [nonlethal] [bypassing]"
        dealing = Verb("damage", usage, "Deal damage, to shields first.", self.damage, "d")
        return [*super().verbs(), dealing]

    def restore_hp(self, play: P, target: str, amount: int, /) -> None:
        heal(play, target, amount)

    def damage(self, play: P, words: Words) -> None:
        shares = read_victims(play, words, self.can_be_hurt, (*DAMAGE_TYPES, *_FLAGS))
        parts, flags = read_damage(play, words, DAMAGE_TYPES, _FLAGS)
        self.before_damage(play, list(shares))
        for target, share in shares.items():
            event = DamageEvent(target, tuple(flags), critical="crit" in flags)
            self.harm(play, event, scaled(parts, share))

    def before_damage(self, play: P, victims: list[str], /) -> None:
        """Called once the line has been read, before anyone is harmed."""

    def harm(self, play: P, event: DamageEvent, amounts: Amounts) -> None:
        harm(play, event, amounts)

    def start_condition(self, words: Words, effect: Effect) -> Effect:
        if effect.name == PERSISTENT:
            dice = read_dice(words.amount("the damage").text)
            kind = words.maybe_name({kind: kind for kind in DAMAGE_TYPES}) or ""
            effect = effect.but(payload=PersistentDamage(dice=dice, type=kind))
        if effect.name == "quickened" and words.keyword("only"):
            effect = effect.but(payload=_read_extra_action(words))
        return effect.but(bonus_type="circumstance")

    def give_condition(self, play: P, target: str, effect: Effect) -> None:
        name = effect.name
        condition = play[target].CONDITIONS.get(name)
        valued = condition and condition.valued and name != "broken"
        if condition and not valued and effect.value is not None:
            raise Refusal(f"{name} takes no value. For a duration, write rounds {effect.value}")
        # Stunned for a time has no value.
        if valued and effect.value is None and not (name == "stunned" and effect.ends):
            effect = effect.but(value=1)
        if name in self.dying_fields:
            set_dying_field(play, target, name, effect.value or 1)
            return
        # A condition from the GM replaces an earlier one, even a stronger one.
        play.detach(target, effect.replaces)
        if valued and effect.ends is None:
            play.detach(target, lambda other: (other.name, other.part) == (name, effect.part))
        afflict(play, target, effect)

    def clearable(self, unit: C) -> list[str]:
        held = [effect.name for effect in unit.effects if effect.name not in unit.QUIET]
        return [*held, "undetected"] if unit.hidden else held

    def end_condition(self, play: P, unit: C, name: str) -> None:
        if name in self.dying_fields:
            set_dying_field(play, unit.id, name, 0)
        elif name == "undetected":
            play.reveal(unit.id)
        else:
            # An action's bookkeeping effects are named after it, and end with it.
            play.end_effects(unit.id, lambda e: e.name == name or e.name.startswith(f"{name} ("))


def _read_extra_action(words: Words) -> ExtraAction:
    """Read the strike,stride of `cond vex quickened only strike,stride`."""
    typed = words.take("the actions, such as strike,stride").text
    while (word := words.peek()) and (typed.endswith(",") or word.keyword in ("strike", "stride")):
        typed += f",{words.take('an action').text}"
    keys = tuple(slug(name)[: limits.NAME] for name in typed.split(",") if slug(name))
    if not keys:
        raise Refusal("Name the actions, as in only strike,stride")
    return ExtraAction(only=keys)


def set_dying_field(play: AnySf2ePlay, target: str, name: str, value: int) -> None:
    unit = play[target]
    track = unit.dying_track
    if name not in (track.name, track.wound) or not (unit.is_ship or unit.is_creature):
        raise Refusal(f"{unit.name} cannot be {name}")
    if name == track.wound:
        play.set_value(target, name, value)
        play.log(f"{play.called(target)}: {name} {value}")
        return
    if unit.out == track.fate and value < track.fatal:
        play.bring_back(target)
    newly = value and not play[target].dying_value
    set_dying(play, target, value)
    if newly and unit.is_ship and not play[target].out:
        play.collapse(target)


def dying_setter(name: str) -> Setter[AnySf2ePlay, Sf2eCombatant]:
    return lambda play, words, unit: set_dying_field(play, unit.id, name, words.number(name, 0))


def _hp(play: AnySf2ePlay, words: Words, unit: Sf2eCombatant) -> None:
    SETTERS["hp"](play, words, unit)
    if play[unit.id].hp:
        revive(play, unit.id)
    elif unit.hp != 0:
        fall(play, unit.id, critical=False, nonlethal=False)


def _out(play: AnySf2ePlay, words: Words, unit: Sf2eCombatant) -> None:
    SETTERS["out"](play, words, unit)
    track = unit.dying_track
    if play[unit.id].dying_value >= track.fatal:
        play.set_value(unit.id, track.name, track.fatal - 1)


def _reaction(play: AnySf2ePlay, words: Words, unit: Sf2eCombatant) -> None:
    play.change(unit.id, reaction=read_switch(words))
    log_change(
        play, unit, f"reaction {'ready' if play[unit.id].reaction else 'spent'}", private=True
    )


#: The setters that any rule set on this kit has.
SF2E_SETTERS: dict[str, Setter[AnySf2ePlay, Sf2eCombatant]] = {
    **SETTERS,
    "hp": _hp,
    "sp": set_sp,
    "actions": counter("actions", 9),
    "hero_points": counter("hero_points", 3),
    "reaction": _reaction,
    "out": _out,
}
