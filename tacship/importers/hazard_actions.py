"""The parts of a hazard's ability that are worded regularly enough to be played."""

import re

from tacship.core.names import slug
from tacship.importers.damage import DICE, read_damage
from tacship.importers.entry import EntryBuilder, Fields
from tacship.importers.weapons import AREA, SAVE, area_of

_DAMAGE = re.compile(rf"\b{DICE}(?: persistent)? [a-z]{{1,15}} damage", re.I)
_DEGREE = re.compile(r"\b((?:Critical )?(?:Success|Failure)) ")
_AROUND_IT = re.compile(r"within (\d{1,3}) (?:feet|zones?) of the (?:trap|hazard|haunt)", re.I)
_CLAUSES = re.compile(r"\bTrigger:? (.{1,400}?)[;.]? Effect:? (.*)", re.I)
_TRIGGERS = {
    "starts-turn": re.compile(r"(?:starts|begins) its turn"),
    "ends-turn": re.compile(r"ends its turn"),
    "passes": re.compile(r"moves through"),
    "enters": re.compile(r"\benters\b|(?:moves|comes) (?:within|into)"),
}
_WITHIN = re.compile(r"within (\d{1,3}) (?:feet|zone)")


def bring_to_life(draft: EntryBuilder, action: Fields) -> None:
    if action.get("cost") == "passive":
        return
    before, text = set(action), action.get("summary", "")
    clauses = _CLAUSES.search(text)
    effect = clauses[2] if clauses else text
    _set_save(draft, action, effect)
    _set_strike(draft, action, effect)
    if clauses and action.get("cost") in ("reaction", "free"):
        _set_trigger(draft, action, clauses[1].lower(), effect.lower())
    if read := [key for key in action if key not in before]:
        draft.remarks.append(f"{action['name']}: {', '.join(read)} taken from its text")


def _set_save(draft: EntryBuilder, action: Fields, text: str) -> None:
    saves = list(SAVE.finditer(text))
    if len(saves) != 1 or not saves[0]["dc"]:
        return
    action.update(save=saves[0]["save"].lower(), dc=int(saves[0]["dc"]))
    lead, *degrees = _DEGREE.split(text)
    if saves[0]["basic"] and (damage := _only_damage(lead)):
        action["damage"] = damage
    for degree, outcome in zip(degrees[::2], degrees[1::2], strict=True):
        if "damage" not in action and (damage := _only_damage(outcome)):
            action[degree.lower().replace(" ", "_")] = {"damage": damage}
    if area := AREA.search(lead):
        action["area"] = area_of(area)
    elif around := _AROUND_IT.search(lead):
        action["area"] = f"emanation {int(around[1])}"
    if "aboard" not in draft.fields and re.search(r"\b(?:creatures?|crew)\b", lead, re.I):
        action["saved_by"] = "crew"


def _only_damage(text: str) -> str:
    """With two amounts, there is no telling which one the save is against."""
    found = _DAMAGE.findall(text)
    return read_damage(found[0])[0] if len(found) == 1 else ""


def _set_strike(draft: EntryBuilder, action: Fields, text: str) -> None:
    match = re.search(r"\bmakes an? ([\w ’'-]{0,60}?)Strike\b", text, re.I)
    if match is None or "save" in action:
        return
    named = [strike for strike in draft.strikes if slug(strike["name"]) in slug(match[1])]
    if len(meant := named or draft.strikes) == 1:
        action.update(target="foe", effect={"use": meant[0]["name"]})


def _set_trigger(draft: EntryBuilder, action: Fields, trigger: str, effect: str) -> None:
    kinds = [kind for kind, wording in _TRIGGERS.items() if wording.search(trigger)]
    within = _WITHIN.search(trigger)
    # "Enters the room" gives no distance to watch.
    if len(kinds) != 1 or not (within or "zone" in trigger):
        draft.remarks.append(f"{action['name']}: the GM watches for its trigger")
        return
    action["trigger"] = kinds[0]
    if within:
        action["range"] = int(within[1])
    if "rolls initiative" in effect and draft.fields.get("complex"):
        draft.fields["dormant"] = True
        # Once it has woken, its routine takes over.
        action.setdefault("limit", "1/day")
