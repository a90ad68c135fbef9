"""Mistakes that a stat block can have under any rule set on this kit."""

from collections.abc import Collection, Iterator, Mapping

from tacship.core.errors import Location, Mistake, among
from tacship.core.state.stat_block import StatBlock
from tacship.kits.sf2e.content import SKILLS


def among_skills(at: Location, word: object, also: Collection[str] = ()) -> Iterator[Mistake]:
    """Yield a Mistake for a word that is no skill, lore or Perception, nor one of `also`."""
    if not str(word).endswith("lore"):
        yield from among(at, word, [*SKILLS, "perception", *also], "skill")


def misplaced_keys(
    sheet: StatBlock, only_for: Mapping[tuple[str, ...], Collection[str]], kind: str, called: str
) -> Iterator[Mistake]:
    """Yield a Mistake for each key that `only_for` gives to other kinds of combatant."""
    for keys, kinds in only_for.items():
        for key in sorted(sheet.model_fields_set.intersection(keys)) if kind not in kinds else ():
            key = type(sheet).model_fields[key].alias or key
            yield Mistake((key,), f"'{key}' does not apply to {called}")
