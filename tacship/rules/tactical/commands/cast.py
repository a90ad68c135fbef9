"""`cast`: finding a spell by its name, and reading what an unknown one does."""

from tacship.core.commands.line_edits import Chosen, chosen_since
from tacship.core.commands.targets import mover
from tacship.core.commands.words import Words, whole_name_length
from tacship.core.dice.expressions import is_dice
from tacship.core.errors import Refusal
from tacship.core.names import matching, slug, spelled, suggest
from tacship.kits.sf2e.content import DAMAGE_TYPES, SAVES
from tacship.rules.tactical.actions import available
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.commands.use import take
from tacship.rules.tactical.content import SPELLS
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import TacticalFight, Unit

_UNKNOWN = "unknown-spell"
_AREAS = ("burst", "cone", "line", "emanation")
_TERMS = ("save", "attack", "damage", "cantrip", "focus", *_AREAS)


def cast(play: TacticalPlay, words: Words) -> None:
    attempt = _read_spell(play, words, mover(play))
    is_unknown = attempt.action.adjust == _UNKNOWN
    take(play, attempt, words, read_more=_read_term if is_unknown else None)


def _read_spell(play: TacticalPlay, words: Words, caster: Unit) -> Attempt:
    """Take a spell's name. The start of one means a spell that it knows before any other."""
    known = _known(play.fight, caster)
    library = {key: Attempt(caster.id, spell) for key, spell in SPELLS.items()}
    every = library | known if caster.is_creature else known
    words.separate()
    words.join(whole_name_length(words.ahead(), every))
    word = words.peek()
    typed = slug(word.text) if word else ""
    if word and word.quoted and not spelled(typed, every):
        return _unknown(caster, words.take("the spell").text)
    if word and not matching(typed, every):
        hint = suggest(typed, every) or ". Put the name of one that the app lacks in quotes"
        raise Refusal(f"No spell '{word.text:.40}'{hint}")
    prefers_known = known and typed not in every and (not word or matching(typed, known))
    return words.name("spell", known if prefers_known else every)


def _known(fight: TacticalFight, caster: Unit) -> dict[str, Attempt]:
    """Return its spells by key: its actions that are spells, and any other name in `spells`."""
    names = {slug(name): name for name in caster.sheet.spells}
    found = {
        attempt.action.key: attempt
        for attempt in available.own_actions(fight, caster)
        if attempt.action.rank or "spell" in attempt.action.traits or attempt.action.key in names
    }
    return found | {key: _unknown(caster, name) for key, name in names.items() if key not in found}


def _unknown(caster: Unit, name: str) -> Attempt:
    spell = Action(name=name).but(
        rank=1,
        cost=2,
        options=("actions",),
        traits=("spell", "concentrate", "manipulate"),
        target="any",
        range="any",
        dc="spell-dc",
        adjust=_UNKNOWN,
    )
    return Attempt(caster.id, spell)


def _read_term(words: Words, attempt: Attempt, chosen: dict[str, Chosen]) -> bool:
    """Read one thing that an unknown spell does, such as `save reflex` or `damage 2d6 fire`."""
    start, action = words.index, attempt.action
    term = words.keyword(*_TERMS)
    if term is None:
        return False
    if term == "save":
        attempt.action = action.but(save=words.one_of("save", SAVES))
    elif term == "attack":
        attempt.action = action.but(attack="spell-attack")
    elif term == "damage":
        dice = words.take("the damage").text
        if not is_dice(dice):
            raise Refusal("Give the damage as dice and a type, as in damage 2d6 fire")
        attempt.action = action.revised(damage=f"{dice} {words.keyword(*DAMAGE_TYPES) or ''}")
    elif term in _AREAS:
        attempt.action = action.revised(area=f"{term} {words.number('feet', 5)}")
    else:
        attempt.action = action.but(traits=(*action.traits, term))
    chosen[term] = chosen_since(words, start, term)
    return True
