"""Checking that the names in a stat block or a tactic refer to things that exist."""

from collections.abc import Iterable, Iterator

from tacship.core.errors import Location, Mistake, among
from tacship.core.state.fight import ENEMY
from tacship.rules.narrative.actions.perform import RULES
from tacship.rules.narrative.content import UPGRADES
from tacship.rules.narrative.content.actions import ROLES, Action, Outcome, Tactic
from tacship.rules.narrative.state.sheet import SAVES, SKILLS, STATISTICS, Sheet

_TIERS_PER_UPGRADE = 3
_ANY_SHIP = ("hp", "hp_now", "tier", "average_dc", "hard_dc", "dcs")
#: The keys that only some kinds of combatant take.
_KEYS = {
    "an enemy": (*_ANY_SHIP, "threshold", "skill_bonus", "abilities"),
    "a party ship": (*_ANY_SHIP, "upgrades", "actions", "homebrew"),
    "a crew member": ("role", "level", "resolve", "resolve_now", "aboard", *SAVES),
}


def mistakes_in(sheet: Sheet, table: str) -> Iterator[Mistake]:
    """Yield the mistakes in a stat block, each located relative to the stat block."""
    hostile = sheet.side == ENEMY if sheet.side else table == "enemies"
    if hostile and table in ("ship", "crew"):
        yield Mistake(("side",), f"side: the {table} is always on the party's side")
    ship = "an enemy" if hostile else "a party ship"
    kind = "a crew member" if table == "crew" else ship
    foreign = {key for keys in _KEYS.values() for key in keys} - set(_KEYS[kind])
    for key in sorted(sheet.model_fields_set & foreign):
        yield Mistake((key,), f"'{key}' does not apply to {kind}")
    yield from among(("role",), sheet.role, ROLES, "role")
    for skill in sheet.skills:
        yield from among(("skills", skill), skill, SKILLS, "skill")
    yield from _upgrades(sheet)
    for index, ability in enumerate(sheet.abilities):
        yield from mistakes_in_tactic(("abilities", index), ability)
    for index, action in enumerate(sheet.actions):
        yield from _action(("actions", index), action)


def _upgrades(sheet: Sheet) -> Iterator[Mistake]:
    at = ("upgrades",)
    for key in dict.fromkeys(sheet.upgrades):
        yield from among(at, key, UPGRADES, "upgrade")
        if key in UPGRADES and 0 < UPGRADES[key].copies < sheet.upgrades.count(key):
            upgrade = UPGRADES[key]
            yield Mistake(at, f"upgrades: a ship takes at most {upgrade.copies} of {upgrade.name}")
    if sheet.tier is None or sheet.homebrew:
        return
    room = sheet.tier // _TIERS_PER_UPGRADE if isinstance(sheet.tier, int) else 0
    if len(sheet.upgrades) > room:
        limit = f"at tier {sheet.tier} there is room for {room}, unless homebrew = true"
        yield Mistake(at, f"upgrades: {limit}")


def mistakes_in_tactic(at: Location, tactic: Tactic) -> Iterator[Mistake]:
    at = (*at, "success")
    yield from _outcomes(at, tactic.success)
    if any(each.rule or each.successes or each.to == "ally" for each in tactic.success):
        yield Mistake(at, 'rule, successes and to = "ally" are only for crew actions')


def _action(at: Location, action: Action) -> Iterator[Mistake]:
    yield from among((*at, "role"), action.role, ("any", *ROLES), "role")
    for role in action.ally.roles if action.ally else ():
        yield from among((*at, "ally"), role, ROLES, "role")
    for skill in action.skills:
        yield from among((*at, "skills"), skill, SKILLS, "skill")
    for key, outcomes in (("success", action.success), ("resolve", action.resolve)):
        yield from _outcomes((*at, key), outcomes)
        if action.ally is None and any(outcome.to == "ally" for outcome in outcomes):
            yield Mistake((*at, key), 'to = "ally" needs an ally on the action, such as ally = {}')


def _outcomes(at: Location, outcomes: Iterable[Outcome]) -> Iterator[Mistake]:
    for outcome in outcomes:
        yield from among(at, outcome.rule, RULES, "rule")
        for statistic in outcome.bonus:
            yield from among(at, statistic, STATISTICS, "statistic")
        for skill in outcome.hard:
            yield from among(at, skill, SKILLS, "skill")
