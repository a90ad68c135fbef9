"""Reading the `text` of a stat block's Strikes and actions into their other keys."""

from collections.abc import Iterator

from tacship.core import limits
from tacship.kits.sf2e.ability_text import Context, Reading, read_ability, read_riders
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.state.fight import Kind
from tacship.rules.tactical.state.sheet import Sheet


def with_text_read(sheet: Sheet, kind: Kind) -> Sheet:
    """Return the sheet with keys in place of each `text`, so that no saved fight holds one."""

    def read(action: Action, *, is_strike: bool) -> Action:
        if not action.text:
            return action
        reading = _reading(sheet, kind, action, is_strike=is_strike)
        written = {key: getattr(action, key) for key in action.model_fields_set - {"text"}}
        keys = {"summary": reading.text[: limits.LINE]} | reading.keys | written
        if "traits" in reading.keys:
            keys["traits"] = reading.keys["traits"]
        return Action.model_validate(keys)

    return sheet.but(
        strikes=tuple(read(each, is_strike=True) for each in sheet.strikes),
        actions=tuple(read(each, is_strike=False) for each in sheet.actions),
    )


def remarks_on_text(sheet: Sheet, kind: Kind) -> Iterator[str]:
    """Yield what was not understood of each `text`, and what is doubtful."""
    for actions, is_strike in ((sheet.strikes, True), (sheet.actions, False)):
        for action in actions:
            if action.text:
                reading = _reading(sheet, kind, action, is_strike=is_strike)
                unread = (f"not understood, and left to you: '{t}'" for t in reading.unread_text)
                doubts = (each for each in reading.doubts if not (action.dc and "no DC" in each))
                for remark in (*unread, *doubts):
                    yield f"{sheet.name}: {action.name}: {remark}"


def context_of(sheet: Sheet, kind: Kind, action: Action) -> Context:
    """Return what the reader should know of an action and its owner."""
    on_deck = kind in ("crew", "creature") or sheet.at or sheet.aboard
    return Context(
        scale="creature" if on_deck and not (kind == "crew" and action.station) else "ship",
        level=sheet.level,
        owner=sheet.name,
        hazard=kind == "hazard",
        strikes=tuple(each.name for each in sheet.strikes),
        melee_strikes=tuple(each.name for each in sheet.strikes if "melee" in each.traits),
        abilities={each.name: each.cost for each in sheet.actions},
        name=action.name,
        cost=action.cost if "cost" in action.model_fields_set else None,
        traits=action.traits,
    )


def _reading(sheet: Sheet, kind: Kind, action: Action, *, is_strike: bool) -> Reading:
    context = context_of(sheet, kind, action)
    if is_strike:
        return read_riders(action.text, context, area=bool(action.save))
    return read_ability(action.text, context)
