"""An action's outcomes in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

from tacship.core.names import counted, listing
from tacship.core.state.statistics import title
from tacship.kits.sf2e.ability_text.findings import STATION_KINDS
from tacship.kits.sf2e.ability_text.reading import ALL_THE_WAY
from tacship.kits.sf2e.ability_text.values import ROUNDS
from tacship.kits.sf2e.content import SAVES

Outcome = Mapping[str, Any]
_ON = {
    "self": "itself", "ship": "its ship", "crew": "all aboard", "helmers": "each helmer",
    "one-aboard": "one creature aboard", "helmer": "whoever helms that station",
    "pilot": "the pilot", "their-ship": "their ship", "allies": "its allies", "foes": "its foes",
}  # fmt: skip
_ON |= {kind: f"whoever helms the {kind} station" for kind in STATION_KINDS[1:]}
_MOVES = {
    "step": "Steps", "rest": "finishes its move", "speed": "moves up to its Speed",
    "half-speed": "moves up to half its Speed", "double-speed": "moves up to twice its Speed",
    "triple-speed": "moves up to three times its Speed",
}  # fmt: skip
#: Stands for the notes that only quote the ability's text.
AS_WRITTEN = "as the text says"
_WHEN = {
    "hull": "if it gets past the shields",
    "off-guard": "if the target is off-guard",
    "hit": "if that hits",
    "ordinary-hit": "if that hits, but not critically",
    "missed": "if the Strike misses",
    "critical-hit": "on a critical hit",
}
_UNTIL = {
    "turn-end": "until the end of the user's turn",
    "next-turn-end": "until the end of the user's next turn",
    "target-turn": "until the start of the target's turn",
    "target-turn-end": "until the end of the target's next turn",
    "target-this-turn": "until the end of the target's turn",
}
_STATIONS = {
    "helmed": "the station that it helms",
    "chosen": "a station of your choice",
    "random": "a random station",
    "all": "every station",
    "in-area": "every station in the area",
    "unhelmed": "every unhelmed station",
}
#: Keys that need only their value put in.
_SIMPLE = {
    "damage": "{}",
    "damage_instead": "{} instead",
    "damage_share": "{} damage",
    "heal": "heals {}",
    "save_bonus": "{:+} to the save",
    "temp_hp": "{} temporary HP",
    "shields": "regains {} SP",
    "drain": "loses {} SP",
    "clear": "ends {}",
    "flip": "turns about",
    "deflect": "-{} to the Strike",
    "resist": "resistance {} to that damage",
    "resist_dice": "resistance {} to that damage",
    "misses": "the Strike misses",
    "intercept": "takes the Strike itself",
    "disrupt": "disrupts the action",
    "reveal": "is revealed",
    "spawn": "brings in {}",
    "out": "is out ({})",
    "immune": "immune to this",
    "tick": "ticks {}",
}
_WITH_A_NOTE = {"note", "on", "when", "save", "dc", "results", "if", "stage"}
#: So much of a note is enough to find it in a text.
_ENOUGH = 40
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
    words += ["flat" if save == "flat" else named(save), "save" if save in SAVES else "check"]
    return " ".join(
        words if isinstance(dc, int) else [*words, f"against its {title(str(dc or 'class-dc'))}"]
    )


def outcomes_in_words(outcomes: list[Outcome], scale: str, text: str = "") -> str:
    """Word some outcomes. Notes that quote `text` are not repeated, as the GM has that at hand."""
    own = [each for each in outcomes if "save" in each or not is_quotation(each, text)]
    words = "; ".join(filter(None, (_one(each, scale, text) for each in own)))
    if len(own) < len(outcomes):
        return f"{words}; the rest {AS_WRITTEN}" if words else AS_WRITTEN
    return words or "nothing more"


def is_quotation(outcome: Outcome, text: str) -> bool:
    """Say whether all that an outcome does is to show some of the text."""
    if "note" not in outcome or outcome.keys() - _WITH_A_NOTE:
        return False
    quoted = outcome["note"].replace("«", "").replace("»", "").lower()
    return quoted[-_ENOUGH:].rpartition(": ")[2] in text.lower()


def _one(outcome: Outcome, scale: str, text: str) -> str:
    words = " and ".join(filter(None, _results(outcome, scale)))
    if outcome.get("bypassing"):
        words += ", past Shield Points"
    if outcome.get("ignores_resistances"):
        words += ", ignoring resistances"
    if words and (lasting := _duration(outcome)):
        words += f" {lasting}"
    is_for_the_blow = outcome.get("on") == "self" and outcome.keys() & {"resist", "resist_dice"}
    if words and outcome.get("on") in _ON and not is_for_the_blow:
        words = f"{_ON[outcome['on']]}: {words}"
    elif words and outcome.get("on") == "chosen":
        near = "its reach" if "within" not in outcome else distance(outcome["within"], scale)
        words = f"a foe of your choice within {near.replace('0 zones', 'its zone')}: {words}"
    if is_quotation(outcome, text):
        words = AS_WRITTEN
    elif "note" in outcome:
        words = f"{words}; " if words else ""
        words += f"you are reminded: {outcome['note']}"
    if save := outcome.get("save"):
        results = [each.replace("-", " ") for each in outcome.get("results", ())]
        is_basic = "damage" in outcome and not results
        when = "with" if is_basic else f"on a {listing(results or ['failure'])} of"
        words = f"{words or 'nothing'} {when} a {roll(save, outcome.get('dc'), is_basic)}"
    if proviso := outcome.get("if"):
        words = f"if {proviso} (you are asked), {words}"
    elif outcome.get("unless") and "use" not in outcome:
        words = f"unless {outcome['unless']}, {words}"
    elif outcome.get("unless"):
        words = f"if that is not so, {words}"
    return f"{_WHEN[outcome['when']]}, {words}" if outcome.get("when") in _WHEN else words


def _results(outcome: Outcome, scale: str) -> Iterator[str]:
    rule = outcome.get("rule")
    if rule == "shove":
        yield f"pushed {outcome.get('value', 5)} feet"
    elif rule:
        yield _RULES.get(rule, f"the rule {named(rule)}")
    for key, text in _SIMPLE.items():
        if key in outcome:
            yield text.format("all" if outcome[key] == str(ALL_THE_WAY) else outcome[key])
    if "condition" in outcome:
        only = {"me": " to the user", "target": " from the target"}.get(outcome.get("vs", ""), "")
        if "extra" in outcome:
            whose = "the user" if outcome.get("vs") == "me" else "the user's side"
            hits = "the next Strike" if outcome.get("once") else "hits"
            only = f" (a mark: {outcome['extra']} more from {hits} by {whose})"
        if allowed := outcome.get("only"):
            only += f" (only to {listing(map(named, allowed))})"
        if most := outcome.get("stacks_to"):
            only += " more" if most == ALL_THE_WAY else f" more, up to {most}"
        yield f"{outcome['condition']} {outcome.get('value', '')}".strip() + only
    if steps := outcome.get("save_degrees"):
        yield f"its save is {counted(abs(steps), 'degree')} {'better' if steps > 0 else 'worse'}"
    if share := outcome.get("leech"):
        pool = {"temp-hp": "temporary HP", "shields": "SP"}.get(outcome.get("leech_as", ""), "HP")
        yield f"gains {'half the' if share == 'half' else 'the'} damage dealt as {pool}"
    if how_far := outcome.get("move"):
        yield _MOVES.get(how_far) or f"moves up to {distance(how_far, scale)}"
    for statistic, amount in outcome.get("bonus", {}).items():
        once = ", once" if outcome.get("once") else ""
        once += " against the user" if outcome.get("vs") == "me" else ""
        yield f"{amount:+} {outcome.get('type', 'circumstance')} to {title(statistic)}{once}"
    for key, verb in (("break", "malfunctions"), ("fix", "is fixed")):
        if which := outcome.get(key):
            repair = f" (repair DC {outcome['repair_dc']})" if "repair_dc" in outcome else ""
            yield f"{_STATIONS.get(which, f'the {which} station')} {verb}{repair}"
    for key, verb in (("push", "pushed"), ("pull", "pulled"), ("approach", "the user closes")):
        if outcome.get(key) == ALL_THE_WAY:
            yield f"{verb} all the way"
        elif outcome.get(key):
            yield f"{verb} {distance(outcome[key], scale)}"
    if used := outcome.get("use"):
        names = [used] if isinstance(used, str) else used
        listed = ", ".join(map(named, names))
        if len(names) > 1 and len(set(names)) == 1:
            listed = f"{named(names[0])} {'twice' if len(names) == 2 else f'{len(names)} times'}"
        yield ", ".join((f"uses {listed}", *_strike_terms(outcome)))
    if "allows" in outcome:
        yield f"it may follow with {named(outcome['allows'])}"


def _strike_terms(outcome: Outcome) -> Iterator[str]:
    if bonus := outcome.get("attack_bonus"):
        yield f"at {bonus:+}"
    if "strike_dice" in outcome:
        yield f"for {outcome['strike_dice']}"
    if "extra" in outcome:
        yield f"with {outcome['extra']} more"
    if outcome.get("off_guard"):
        yield "with the target off-guard"
    if outcome.get("same_penalty"):
        yield "at the same multiple attack penalty"


def _duration(outcome: Outcome) -> str:
    if "rounds_dice" in outcome:
        return f"for {outcome['rounds_dice']} rounds"
    if rounds := outcome.get("rounds"):
        period = next(name for name in reversed(ROUNDS) if rounds % ROUNDS[name] == 0)
        return f"for {counted(rounds // ROUNDS[period], period)}"
    return _UNTIL.get(outcome.get("until", ""), "")
