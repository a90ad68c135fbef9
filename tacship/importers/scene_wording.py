"""A cinematic scene's goals, ships and actions in plain words."""

from collections.abc import Iterator

from tacship.core.names import counted, listing
from tacship.importers.entry import Fields
from tacship.kits.sf2e.ability_text import plain_words
from tacship.kits.sf2e.ability_text.outcome_wording import named, outcomes_in_words
from tacship.kits.sf2e.ability_text.reading import OUTCOME_KEYS

_RESULTS = {"victory": "Victory", "defeat": "Defeat", "bonus": "Bonus"}


def goal_lines(scene: Fields) -> Iterator[str]:
    for goal in scene.get("goals", ()):
        how = "the app marks it" if goal.get("when") else "you mark it"
        yield f"{_RESULTS[goal.get('result', 'victory')]}: {goal['name']} ({how})"
    for clock in scene.get("clocks", ()):
        start = clock.get("start", 0)
        moves = f", and {clock['each_round']:+} each round" if "each_round" in clock else ""
        yield f"Clock: {clock['name']}, at {start} of {clock['size']}{moves}"


def sheet_lines(sheet: Fields) -> Iterator[str]:
    """Yield what a scene's ship or threat has that other stat blocks lack."""
    if "sp_per_round" in sheet:
        yield f"Regains {sheet['sp_per_round']} SP each round"
    if "initiative" in sheet:
        yield f"Initiative {sheet['initiative']:+}"
    if roles := sheet.get("roles"):
        seats = (role if count == 1 else f"{role} ({count})" for role, count in roles.items())
        yield f"Roles: {', '.join(seats)}"


def action_lines(action: Fields) -> Iterator[str]:
    # A threat's actions have no cost: its routine takes them.
    if "cost" in action:
        who = f"; for the {listing(action['role'])}" if "role" in action else ""
        yield counted(action["cost"], "action") + who
    if dcs := action.get("dcs"):
        yield listing(f"DC {dc} {named(skill)}" for skill, dc in dcs.items()) + " check"
    if action.keys() & {"attack", "check", "save", "damage"}:
        roll = {key: value for key, value in action.items() if key not in OUTCOME_KEYS}
        if "role" in action and not action.keys() & {"attack", "check", "save"}:
            yield f"The gunner's attack; {action['damage']}"
        else:
            yield from plain_words(roll, "ship")[1:]
    if action.get("target") == "all":
        yield "On every other ship"
    for key in OUTCOME_KEYS:
        if outcomes := action.get(key):
            yield f"{key.replace('_', ' ').capitalize()}: {'; '.join(_outcomes(outcomes))}"


def _outcomes(outcomes: list[Fields]) -> Iterator[str]:
    for outcome in outcomes:
        yield from outcome.get("tick", ())
        if "skip" in outcome:
            yield f"{outcome['skip']} loses its next routine"
        if rest := {key: value for key, value in outcome.items() if key not in ("tick", "skip")}:
            yield outcomes_in_words([rest], "ship")
