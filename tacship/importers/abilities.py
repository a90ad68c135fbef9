"""Reading an ability's name, action cost, frequency and text."""

import re

from tacship.core.names import slug
from tacship.importers.entry import AbilitySource, EntryBuilder, Fields

_COSTS: dict[str, int | str] = {
    "one-action": 1, "two-actions": 2, "three-actions": 3, "1": 1, "2": 2, "3": 3,
    "reaction": "reaction", "free-action": "free", "free": "free", "passive": "passive",
}  # fmt: skip

#: Capitalised words that belong to an ability's text, and never to its name.
CLAUSES = (
    "Trigger|Effect|Frequency|Requirements?|Critical|Success|Failure|Damage|DC|Stage|Saving|Throw"
)
_OPENERS = (
    r"(?:The|This|These|When|Whenever|While|If|See|Each|Any|All|After|As|At|Once|It|Its|Creatures"
    r"|Starships|An?(?=\s[a-z]))\s"
)
_WORD = rf"(?!{_OPENERS}|(?:{CLAUSES})\b)[A-Z][a-z][\w’'-]{{0,30}}"
TITLE = rf"{_WORD}(?: (?:of |the |to |and |from ){{0,2}}{_WORD}){{0,4}}"
_TRAITS = r"\([a-z,\s]{1,80}\)"
#: A passive has no cost to mark it: it is a title that runs straight into a sentence.
PASSIVE = re.compile(rf"(?<![^\s])(?<!Critical\s)({TITLE})\s(?=(?:{_TRAITS}\s)?{_OPENERS})")

_FREQUENCY = re.compile(
    r"Frequency:? (once|twice|three times) (?:per|every) "
    r"((?:\d{1,3} )?(?:turn|round|minute|hour|day|week)s?) ?(?:[;.]|$|Effect|Trigger)",
    re.I | re.A,  # Or else "twİce" matches, and is no key of _TIMES.
)
_TIMES = {"once": 1, "twice": 2, "three times": 3}


def read_cost(entry: EntryBuilder, name: str, text: str) -> Fields:
    """Read "two-actions", or "one-action to three-actions"."""
    costs = [_COSTS.get(slug(word)) for word in re.split(r" (?:to|or) ", text.lower())]
    least, most = costs[0], costs[-1]
    if least is None:
        entry.missing.append(f"{name}: cost (it is given 1 action)")
        return {}
    if isinstance(least, int) and isinstance(most, int) and most > least:
        return {"cost": least, "max_cost": most}
    return {"cost": least}


def add_ability(entry: EntryBuilder, name: str, cost: str, traits: list[str], text: str) -> None:
    ability: Fields = {"name": name, **read_cost(entry, name, cost)}
    if traits:
        ability["traits"] = traits
    if frequency := _FREQUENCY.search(text):
        ability["limit"] = f"{_TIMES[frequency[1].lower()]}/{frequency[2].lower()}"
    if text:
        ability["summary"] = entry.shortened(text, name)
    entry.actions.append(ability)
    entry.abilities[name] = AbilitySource(text, (text,) if text else ())


def without_passive(entry: EntryBuilder, text: str) -> str:
    """If a statistic's text runs on into a passive ability, add that and return the rest."""
    match = PASSIVE.search(text, 1)
    if match is None:
        return text
    add_ability(entry, match[1], "passive", [], text[match.end() :])
    return text[: match.start()].strip()
