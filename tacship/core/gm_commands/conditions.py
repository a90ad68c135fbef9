"""Reading the words of `cond` and `clear`."""

from collections.abc import Collection, Iterable

from tacship.core import limits
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.targets import who
from tacship.core.commands.words import IncompleteLine, Words
from tacship.core.errors import NotNow, Refusal, unknown
from tacship.core.models import plain_text
from tacship.core.names import slug, suggest
from tacship.core.state.effects import Effect
from tacship.core.state.fight import ENEMY, PARTY, Combatant


def read_condition(words: Words, known: Collection[str]) -> str:
    """Read the name of one of the `known` conditions, or a quoted name of the GM's own."""
    word = words.peek()
    if word is None or not word.quoted or slug(word.text) in known:
        name = words.maybe_name({name: name for name in known})
        if name is None:
            typed = words.take("the condition").text
            hint = suggest(slug(typed), known) or "."
            raise Refusal(f"No condition called '{typed:.80}'{hint} Your own goes in quotes")
        return name
    return read_own_name(words)


def read_own_name(words: Words) -> str:
    """Read a name that the GM has made up."""
    try:
        name = plain_text(words.take("the name").text, limits.NAME)
    except ValueError as error:
        raise Refusal(f"That name is {error}") from None
    if not name:
        raise IncompleteLine("Give the name")
    return name


def read_terms(
    play: AnyPlay,
    words: Words,
    effect: Effect,
    statistics: Collection[str],
    bonus_types: Collection[str] = (),
    parts: Collection[str] = (),
) -> Effect:
    """Read a condition's value, duration, `vs` and modifiers, and return the effect with them.

    `parts` names the parts of its holder that it can be put `on`.
    """
    if (word := words.peek()) and word.is_number and word.is_signed:
        remedy = "with no sign, or a statistic before the sign"
        raise Refusal(f"Give the new value of {effect.name}, {remedy}")
    effect = effect.but(value=words.maybe_number("a value", 1))
    placing = ("on",) if parts else ()
    while term := words.option("rounds", "vs", *placing, *bonus_types, *statistics):
        if term == "rounds":
            ends = play.after_rounds(words.number("rounds", 1))
            effect = effect.but(ends=ends, source=ends.who)
        elif term == "vs":
            side = {"party": PARTY, "enemies": ENEMY}.get(words.keyword("party", "enemies") or "")
            effect = effect.but(vs=f"side:{side}" if side else who(play, words))
        elif term == "on":
            effect = effect.but(part=words.one_of("part", parts))
        elif term in bonus_types:
            effect = effect.but(bonus_type=term)
        else:
            effect = effect.but(bonus={**effect.bonus, term: words.number("the modifier")})
    return effect


def read_held(words: Words, unit: Combatant, names: Iterable[str]) -> str:
    """Read one of `names`, which are the conditions that the combatant has."""
    held = {slug(name): name for name in names}
    if not held:
        raise NotNow(f"{unit.name} has no conditions")
    name = words.maybe_name(held)
    if name is None:
        what = f"condition on {unit.name}"
        raise NotNow(str(unknown(words.take(f"the {what}").text, what, held)))
    return name
