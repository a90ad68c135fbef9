"""Mistakes that a stat block can have under any rule set on this kit."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.stat_blocks import find_sheet
from tacship.core.errors import Location, Mistake, Refusal, among
from tacship.core.loading.setup import located
from tacship.core.state.stat_block import StatBlock
from tacship.kits.sf2e.content import SKILLS
from tacship.kits.sf2e.outcomes import Sf2eOutcome


def among_skills(at: Location, word: object, also: Collection[str] = ()) -> Iterator[Mistake]:
    """Yield a Mistake for a word that is no skill, lore or Perception, nor one of `also`."""
    if isinstance(word, str) and not word.endswith("lore"):
        yield from among(at, word, [*SKILLS, "perception", *also], "skill")


def misplaced_keys(
    sheet: StatBlock, only_for: Mapping[tuple[str, ...], Collection[str]], kind: str, called: str
) -> Iterator[Mistake]:
    """Yield a Mistake for each key that `only_for` gives to other kinds of combatant."""
    for keys, kinds in only_for.items():
        for key in sorted(sheet.model_fields_set.intersection(keys)) if kind not in kinds else ():
            key = type(sheet).model_fields[key].alias or key
            yield Mistake((key,), f"'{key}' does not apply to {called}")


def missing_spawns(
    play: AnyPlay, at: Location, outcomes: Iterable[Sf2eOutcome], tables: Iterable[str]
) -> Iterator[Mistake]:
    """Yield a Mistake for each `spawn` that names no reserve or library entry."""
    form = type(play[play.fight.us].sheet)
    for name in (outcome.spawn for outcome in outcomes if outcome.spawn):
        try:
            find_sheet(play, name, form, tables)
        except Refusal as refusal:
            yield located(at, refusal)
