"""Finding the mistakes in a stat block: unknown names and misplaced keys."""

from collections.abc import Collection, Iterator

from tacship.core.errors import Location, Mistake, among
from tacship.kits.sf2e.adjusting import adjustment_mistakes
from tacship.kits.sf2e.content import SAVES
from tacship.kits.sf2e.outcomes import DEGREE_KEYS
from tacship.kits.sf2e.validation import among_skills, misplaced_keys
from tacship.rules.cinematic.content import ROLES
from tacship.rules.cinematic.content.actions import Action
from tacship.rules.cinematic.mechanics.statistics import STATISTICS
from tacship.rules.cinematic.state.fight import Kind
from tacship.rules.cinematic.state.sheet import Sheet

_THREATS = ("enemies", "hazards")
#: The keys that only some kinds of combatant take.
_ONLY_FOR: dict[tuple[str, ...], tuple[str, ...]] = {
    ("roles", "ai"): ("ship",),
    ("sp", "sp_now", "sp_per_round", "dc", "strikes", "actions"): ("ship", *_THREATS),
    ("attack", "initiative", "routine", "aims_at", "side", "adjustment"): _THREATS,
    ("role", "at", "gunnery", "hero_points", "wounded", "wrecked"): ("crew",),
}
_CALLED = {"ship": "the ship", "crew": "a PC", "enemies": "an enemy", "hazards": "a hazard"}


def mistakes_in(sheet: Sheet, kind: Kind) -> Iterator[Mistake]:
    """Yield every mistake in a sheet, each with a path relative to the sheet."""
    yield from misplaced_keys(sheet, _ONLY_FOR, kind, _CALLED[kind])
    yield from adjustment_mistakes(sheet)
    for skill in sheet.skills:
        yield from among_skills(("skills", skill), skill)
    for step in sheet.routine:
        yield from among(("routine",), step, sheet.own_actions, "Strike or action")
    roles = sheet.roles or ROLES
    for table, actions in (("strikes", sheet.strikes), ("actions", sheet.actions)):
        for index, action in enumerate(actions):
            yield from _action((table, index), action, roles if kind == "ship" else ())


def _action(at: Location, action: Action, roles: Collection[str]) -> Iterator[Mistake]:
    for role in action.role:
        yield from among((*at, "role"), role, roles, "role on this ship called")
    for skill in action.skills:
        yield from among_skills((*at, "dcs" if skill in action.dcs else "check"), skill)
    yield from among_skills((*at, "against"), action.against, ("ac", *SAVES))
    is_rolled = action.is_attack or action.save or action.skills or at[0] == "strikes"
    if not is_rolled and any(action.by_degree):
        yield Mistake(at, f"{action.name} has results by degree, so it needs a check or a save")
    for key in (*DEGREE_KEYS, "effect"):
        for outcome in getattr(action, key):
            for statistic in outcome.bonus:
                yield from among((*at, key, "bonus"), statistic, STATISTICS, "statistic")
            if outcome.flat_check and not outcome.complication:
                yield Mistake((*at, key), "flat_check: it also needs a complication's name")
