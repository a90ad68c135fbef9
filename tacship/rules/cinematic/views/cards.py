"""The cards of the ship, its seats and the threats, and the sheet of whoever is selected."""

from collections.abc import Iterable, Iterator

from tacship.core.caching import per_combatant
from tacship.core.commands.action_list import action_list
from tacship.core.state.fight import PARTY
from tacship.core.state.statistics import shown, signed, title
from tacship.core.views.models import (
    ActionRow,
    Card,
    Foldable,
    Gauge,
    Line,
    SheetView,
    Span,
    Spans,
    Tone,
)
from tacship.core.views.wording import (
    fate_lines,
    health,
    health_tone,
    hidden_notes,
    joined,
    listed,
    side_tone,
)
from tacship.kits.sf2e.content import SAVES
from tacship.kits.sf2e.play import describe, label
from tacship.kits.sf2e.statistics import armor_class
from tacship.kits.shields import brief_shields
from tacship.rules.cinematic.actions.attempt import actions_of, useful_actions
from tacship.rules.cinematic.actions.options import options
from tacship.rules.cinematic.content import COMMON_ACTIONS
from tacship.rules.cinematic.content.actions import Action
from tacship.rules.cinematic.mechanics.seats import holders, role_name
from tacship.rules.cinematic.mechanics.statistics import check_modifier
from tacship.rules.cinematic.state.fight import CinematicFight, Complication, Unit


def tone_of(unit: Unit) -> Tone:
    tone = side_tone(unit)
    return "hazard" if tone == "enemy" and unit.kind == "hazards" else tone


def health_of(unit: Unit) -> Span:
    """Unknown Hit Points are "?" for a ship, and blank for what may never need any."""
    return health(unit, "?" if unit.is_ship else "")


def notes(fight: CinematicFight, unit: Unit, *, brief: bool = False) -> list[str]:
    """List its effects. `brief` leaves out durations and bonuses."""
    found = hidden_notes(unit)
    for effect in unit.effects:
        text = label(effect.but(bonus={})) if brief else describe(fight, effect)
        if isinstance(effect.payload, Complication) and effect.payload.flat_check and not brief:
            text += f" (Strikes: DC {effect.payload.flat_check} flat check)"
        found.append(text)
    return found


def _armor(fight: CinematicFight, unit: Unit) -> Spans:
    if unit.looks or not (unit.is_ship or unit.sheet.ac):
        return ()
    return Span("AC ", "dim"), Span(shown(armor_class(fight, unit).total), "strong")


def _defences(fight: CinematicFight, unit: Unit) -> Spans:
    on_file = (save for save in SAVES if unit.sheet.on_file(save) is not None)
    saves = (f"{title(s)[0]}{signed(check_modifier(fight, unit, s).total)}" for s in on_file)
    return joined([_armor(fight, unit), listed(filter(None, [" ".join(saves)]), "plain")])


def state_lines(fight: CinematicFight, unit: Unit) -> Iterator[Line]:
    if unit.hp is not None and unit.max_hp:
        yield Gauge("HP", unit.hp, unit.max_hp, health_tone(unit.hp, unit.max_hp))
    elif unit.taken:
        yield (health_of(unit),)
    if unit.sheet.sp or unit.sp:
        yield Gauge("SP", unit.sp, unit.sheet.sp or unit.sp, "resource")
    yield from fate_lines(unit)
    yield from filter(None, (listed(notes(fight, unit)), _defences(fight, unit)))


def _details(unit: Unit) -> Iterator[Spans]:
    sheet = unit.sheet
    numbers = [f"{title(skill)} {bonus:+}" for skill, bonus in sheet.skills.items()]
    if sheet.sp and sheet.sp_per_round:
        numbers.insert(0, f"+{sheet.sp_per_round} SP a round")
    if unit.is_creature:
        numbers.insert(0, f"Hero Points {unit.hero_points}")
    yield from filter(None, (listed(numbers, "dim"), listed(filter(None, [sheet.notes]), "dim")))


def ship_card(fight: CinematicFight) -> Card:
    ship = fight.ship
    return Card(ship.name, (*state_lines(fight, ship), *_details(ship)), side_tone(ship), ship.id)


def seats_card(fight: CinematicFight) -> Card:
    """Those that are taken come first, since a small pane cannot show them all."""
    roles = sorted(fight.ship.sheet.roles.items(), key=lambda role: not holders(fight, role[0]))
    lines = (_seat_line(fight, role, seats) for role, seats in roles)
    return Card("Seats" if fight.round else "Opening roles", tuple(lines), "plain")


def _seat_line(fight: CinematicFight, role: str, seats: int) -> Spans | Foldable:
    taken = [Span("AI" if u.is_ship else u.name, "party") for u in holders(fight, role)]
    marks = [*taken, *[Span("○", "dim")] * (seats - len(taken))]
    name = Span(f"{role_name(role).removesuffix(' officer'):9} ")
    line = (name, *joined(((mark,) for mark in marks), Span(" ")))
    return _with_actions(line, (each for each in useful_actions(fight) if role in each.role))


def _with_actions(line: Spans, actions: Iterable[Action]) -> Spans | Foldable:
    """Put the names of some actions under a line, where there is room."""
    names = ", ".join(action.name for action in actions)
    return Foldable(line, (line, (Span(f"└ {names}", "dim"),))) if names else line


def threats_card(fight: CinematicFight) -> Card:
    threats = [unit for unit in fight.combatants.values() if unit.is_threat]
    threats.sort(key=lambda unit: bool(unit.out))
    heading = "Threats and allies" if any(unit.side == PARTY for unit in threats) else "Threats"
    return Card(heading, tuple(_threat_line(fight, unit) for unit in threats), "plain")


@per_combatant
def _threat_line(fight: CinematicFight, unit: Unit) -> Spans | Foldable:
    name, figure = (Span(unit.name, tone_of(unit)),), health_of(unit)
    state = [name, (figure,) if figure.text and figure.text != "detected" else ()]
    if unit.out:
        return joined(state)
    line = joined(
        [*state, brief_shields(unit), _armor(fight, unit), listed(notes(fight, unit, brief=True))]
    )
    return _with_actions(line, unit.sheet.routine_steps)


def _action_rows(fight: CinematicFight, unit: Unit) -> tuple[ActionRow, ...]:
    found = options(fight, unit.id)
    actions = actions_of(fight, unit).items()
    occasional = [key for key, action in actions if key in COMMON_ACTIONS or action.only_clears]
    return action_list(found, (key for key in found if key not in occasional), occasional)


def sheet_of(fight: CinematicFight, unit: Unit, *, with_actions: bool = True) -> SheetView:
    rows = _action_rows(fight, unit) if with_actions else ()
    headline = listed(notes(fight, unit, brief=True))
    # A PC's own Hit Points and defences seldom matter here, so they give way to the actions.
    own = filter(None, [*fate_lines(unit), listed(notes(fight, unit))])
    lines = own if unit.is_creature else state_lines(fight, unit)
    name = f"{unit.name}, {role_name(unit.role)}" if unit.role else unit.name
    return SheetView(
        name, tone_of(unit), headline, tuple(lines), rows, tuple(_details(unit)), unit.id
    )
