"""`damage`, `critical` and `crash`."""

from tacship.core.commands.targets import maybe_who, who
from tacship.core.commands.words import Words
from tacship.core.gm_commands.amounts import read_damage, read_victims
from tacship.kits.d20.rolls import refuse_name_or_total
from tacship.rules.void.content.notation import DAMAGE_TYPES
from tacship.rules.void.mechanics import critical_effects, flight
from tacship.rules.void.mechanics.checks import roll_save
from tacship.rules.void.mechanics.damage import deal_damage, scaled
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import is_tangible
from tacship.rules.void.state.sheet import ABILITIES

#: Words that end the amounts. `fire` is left out, since there it is a damage type.
_AFTER_AMOUNT = ("save", *(word for word in critical_effects.CHOICES if word not in DAMAGE_TYPES))


def damage(play: VoidPlay, words: Words) -> None:
    shares = read_victims(play, words, is_tangible, (*DAMAGE_TYPES, "crit", *_AFTER_AMOUNT))
    parts, flags = read_damage(play, words, DAMAGE_TYPES, ("crit",), _AFTER_AMOUNT)
    ability = words.one_of("ability", ABILITIES) if words.keyword("save") else None
    dc = 0
    if ability:
        words.option("dc")
        dc = words.number("the DC")
    words.offer(critical_effects.EFFECTS)
    critical_effects.take_answers(play, words.rest())
    if not any(play[target].is_ship for target in shares):
        critical_effects.refuse_named_effect(play, "Only a ship suffers one")
    # The saves come first, so that one for concentration cannot take the next victim's roll.
    with play.answers.at_once():
        saved = [each for each in shares if ability and roll_save(play, each, ability, dc).passed]
    for target, share in shares.items():
        hit = scaled(parts, share / 2 if target in saved else share)
        through = deal_damage(play, target, hit, critical="crit" in flags)
        critical_effects.check_for_effect(play, target, through, critical="crit" in flags)


def critical(play: VoidPlay, words: Words) -> None:
    ship = who(play, words, "ship", lambda unit: unit.is_ship)
    words.offer(critical_effects.EFFECTS)
    play.answers.typed.extend(words.rest())
    critical_effects.suffer(play, ship)


def crash(play: VoidPlay, words: Words) -> None:
    ship, word = who(play, words, "ship", lambda unit: unit.is_ship), words.peek()
    named = word is None or word.keyword not in ("feet", *critical_effects.CHOICES)
    refuse_name_or_total(play, words, play.names(lambda unit: unit.position))
    other = maybe_who(play, words, lambda u: u.position and u.id != ship) if named else None
    feet = words.number("feet", 0) if words.option("feet") else None
    critical_effects.take_answers(play, words.rest())
    flight.crash(play, ship, other, feet)
