"""The whole screen's view, the order of play and the status line."""

from tacship.core.caching import per_combatant
from tacship.core.state.fight import PARTY
from tacship.core.turns import in_order, lineup, unplaced
from tacship.core.views.models import RosterRow, Span, Spans, View
from tacship.core.views.wording import OVER_HINT, health, how_it_ended, side_tone
from tacship.rules.void.actions.options import COST_GLYPHS
from tacship.rules.void.mechanics.conditions import WRECKED, feet_left, has_lost, station_under
from tacship.rules.void.mechanics.flight import grounded, squares_left
from tacship.rules.void.mechanics.geometry import VOID_FEET
from tacship.rules.void.mechanics.play import deck_in_view
from tacship.rules.void.state.fight import Unit, VoidFight
from tacship.rules.void.views.cards import sheet_of, ship_card
from tacship.rules.void.views.maps import deck_map, void_map
from tacship.rules.void.views.wording import notes

_PENCIL = ("damage", "undo", "cond", "ignite", "douse", "heal", "shields", "break", "fix", "add")


def screen(fight: VoidFight, selected: str | None) -> View:
    chosen, active, us = fight.combatants.get(selected or ""), fight.active, fight[fight.us]
    crew = (unit for unit in fight.present() if unit.is_creature and unit.side == PARTY)
    shown = chosen or active or next(crew, us)
    decked = chosen if chosen and chosen.plan else deck_in_view(fight, shown)
    ship = fight.vessel(shown)
    return View(
        title=fight.title,
        status=_status(fight),
        roster=_roster(fight),
        roster_title="Starship Phase" if fight.in_phase else "Initiative",
        active=active.id if active else None,
        stage=(deck_map(fight, decked if decked.plan else us, shown), void_map(fight, ship)),
        card=ship_card(fight, ship if ship.side == PARTY and ship.is_ship else us),
        sheet=sheet_of(fight, shown),
        verbs=_verbs(fight, ship),
        hint=_hint(fight),
        briefing=fight.notes,
        mover="" if active else f"{shown.id}: ",
    )


def _verbs(fight: VoidFight, ship: Unit) -> tuple[str, ...]:
    if fight.outcome:
        return ("use", "heal", "undo")
    if not fight.round:
        return ("init", "next", "ships", "move", "add", "undo")
    if fight.in_phase:
        return ("next", "move", "ships", *_PENCIL)
    return ("next", "use", "push" if has_lost(ship, "life-support") else "move", *_PENCIL)


def _roster(fight: VoidFight) -> tuple[RosterRow, ...]:
    """The ships' order during their phase, and otherwise the creatures'."""
    in_phase, active = fight.in_phase, fight.active

    def is_placed(unit: Unit) -> bool:
        return unit is active or (not unit.out if in_phase else unit.has_turns)

    everyone = lineup(fight, (fight.ships if in_phase else fight.order).slots, is_placed)
    return tuple(
        _standing(
            fight, unit, str(slot.initiative) if slot else "?" * (unit.has_turns and not in_phase)
        )
        for unit, slot in everyone
        if slot or unit.kind != "gunner" or unit.has_turns
    )


@per_combatant
def _standing(fight: VoidFight, unit: Unit, initiative: str) -> RosterRow:
    ship, station = fight.vessel(unit), station_under(fight, unit)
    role = ship.name if unit.aboard not in (None, fight.us) else station.id if station else ""
    return RosterRow(
        unit.id,
        unit.name,
        "dim" if unit.kind == "object" else side_tone(unit),
        initiative,
        role,
        health(unit, "?" * (unit.kind not in ("object", "gunner"))),
        "" if unit.out else ", ".join(notes(fight, unit, brief=True)),
        bool(unit.out),
    )


def _status(fight: VoidFight) -> Spans:
    if fight.outcome:
        return (Span(how_it_ended(fight), "accent"),)
    if not fight.round:
        return (Span("Before the fight", "accent"),)
    spans = [Span(f"Round {fight.round}{' Starship Phase' * fight.in_phase}", "accent")]
    if active := fight.active:
        spans.append(Span(f"  {active.name}", side_tone(active)))
        spans.append(Span("" if active.looks else _economy(fight, active), "strong"))
    ships = fight.ships.waiting() if fight.in_phase else ()
    movers = in_order(fight, ships, lambda ship: not grounded(fight, ship))
    following = next(movers, None) or next(in_order(fight, fight.order.waiting()), None)
    return (*spans, Span(f"  next: {following.name if following else 'the ships'}", "dim"))


def _economy(fight: VoidFight, unit: Unit) -> str:
    if fight.in_phase:
        left = squares_left(fight, unit)
        return "" if left is None else f" {left * VOID_FEET:,} ft"
    if not unit.is_creature:
        return ""
    costs = ["action", "bonus"] * fight.table.actions + ["reaction"] * fight.table.reactions
    marks = "".join("·" if cost in unit.spent else COST_GLYPHS[cost] for cost in costs)
    return f" {marks}" + f" {feet_left(fight, unit)} ft" * fight.table.strides


def _hint(fight: VoidFight) -> str:
    if fight.outcome:
        return OVER_HINT
    if not fight.round:
        return "i asks for initiative. " * bool(unplaced(fight)) + "n begins, and rolls the rest."
    foes = [u for u in fight.combatants.values() if u.side != PARTY and u.kind != "object"]
    ships = (fight.vessel(unit) for unit in foes if not unit.out)
    if foes and all(ship.side != PARTY and (ship.out or ship.has(WRECKED)) for ship in ships):
        return "No foes are left in the fight. :end closes it."
    return "m flies the ship. t types in the ships' initiative." if fight.in_phase else ""
