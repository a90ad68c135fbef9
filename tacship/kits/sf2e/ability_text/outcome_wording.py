"""An action's outcomes in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

from tacship.core.names import counted, listing
from tacship.core.state.statistics import title
from tacship.kits.sf2e.ability_text.values import ROUNDS
from tacship.kits.sf2e.content import SAVES

Outcome = Mapping[str, Any]
_ON = {"self": "itself", "ship": "its ship", "crew": "all aboard", "helmers": "each helmer"}
_WHEN = {
    "hull": "if it gets past the shields",
    "off-guard": "if the target is off-guard",
    "hit": "if that hits",
    "critical-hit": "on a critical hit",
}
_UNTIL = {
    "turn-end": "until the end of the user's turn",
    "next-turn-end": "until the end of the user's next turn",
    "target-turn": "until the start of the target's turn",
    "target-turn-end": "until the end of the target's next turn",
}
_STATIONS = {
    "chosen": "a station of your choice",
    "random": "a random station",
    "all": "every station",
    "unhelmed": "every unhelmed station",
}
#: Keys that need only their value put in.
_SIMPLE = {
    "damage": "{}",
    "heal": "heals {}",
    "temp_hp": "{} temporary HP",
    "shields": "regains {} SP",
    "drain": "loses {} SP",
    "clear": "ends {}",
    "flip": "turns about",
    "deflect": "-{} to the Strike",
    "resist": "resistance {} to that damage",
    "intercept": "takes the Strike itself",
    "disrupt": "disrupts the action",
    "reveal": "is revealed",
    "spawn": "brings in {}",
    "out": "is out ({})",
    "immune": "immune to this",
    "tick": "ticks {}",
}
_RULES = {"grapple": "", "grapple-reversed": "the target grabs or trips it"}
_RULES |= {"trip": "prone", "trip-critically": "prone"}


def named(key: object) -> str:
    return str(key).replace("-", " ").title()


def distance(size: int, scale: str) -> str:
    return counted(size, "zone") if scale == "ship" else f"{size} feet"


def roll(save: str, dc: object, is_basic: bool) -> str:
    """Return "DC 20 basic Reflex save"."""
    words = [f"DC {dc}"] if isinstance(dc, int) else []
    words += ["basic"] if is_basic else []
    words += [named(save), "save" if save in SAVES else "check"]
    return " ".join(
        words if isinstance(dc, int) else [*words, f"against its {title(str(dc or 'class-dc'))}"]
    )


def outcomes_in_words(outcomes: list[Outcome], scale: str) -> str:
    return "; ".join(filter(None, (_one(each, scale) for each in outcomes))) or "nothing more"


def _one(outcome: Outcome, scale: str) -> str:
    words = " and ".join(filter(None, _results(outcome, scale)))
    if words and (lasting := _duration(outcome)):
        words += f" {lasting}"
    if words and outcome.get("on") in _ON:
        words = f"{_ON[outcome['on']]}: {words}"
    if "note" in outcome:
        words = f"{words} and " if words else ""
        words += f"tells you “{outcome['note']}”"
    if save := outcome.get("save"):
        results = [each.replace("-", " ") for each in outcome.get("results", ())]
        is_basic = "damage" in outcome and not results
        when = "with" if is_basic else f"on a {listing(results or ['failure'])} of"
        words = f"{words or 'nothing'} {when} a {roll(save, outcome.get('dc'), is_basic)}"
    return f"{_WHEN[outcome['when']]}, {words}" if outcome.get("when") in _WHEN else words


def _results(outcome: Outcome, scale: str) -> Iterator[str]:
    rule = outcome.get("rule")
    if rule == "shove":
        yield f"pushed {outcome.get('value', 5)} feet"
    elif rule:
        yield _RULES.get(rule, f"the rule {named(rule)}")
    yield from (text.format(outcome[key]) for key, text in _SIMPLE.items() if key in outcome)
    if "condition" in outcome:
        yield f"{outcome['condition']} {outcome.get('value', '')}".strip()
    for statistic, amount in outcome.get("bonus", {}).items():
        once = ", once" if outcome.get("once") else ""
        yield f"{amount:+} {outcome.get('type', 'circumstance')} to {title(statistic)}{once}"
    for key, verb in (("break", "malfunctions"), ("fix", "is fixed")):
        if which := outcome.get(key):
            repair = f" (repair DC {outcome['repair_dc']})" if "repair_dc" in outcome else ""
            yield f"{_STATIONS.get(which, f'the {which}')} {verb}{repair}"
    for key, verb in (("push", "pushed"), ("pull", "pulled"), ("approach", "the user closes")):
        if outcome.get(key):
            yield f"{verb} {distance(outcome[key], scale)}"
    if used := outcome.get("use"):
        names = [used] if isinstance(used, str) else used
        extra = f", with {outcome['extra']} more" if "extra" in outcome else ""
        yield f"uses {', '.join(map(named, names))}{extra}"
    if "allows" in outcome:
        yield f"it may follow with {named(outcome['allows'])}"


def _duration(outcome: Outcome) -> str:
    if rounds := outcome.get("rounds"):
        period = next(name for name in reversed(ROUNDS) if rounds % ROUNDS[name] == 0)
        return f"for {counted(rounds // ROUNDS[period], period)}"
    return _UNTIL.get(outcome.get("until", ""), "")
