"""A card for each ship, and the sheet of whoever is selected."""

from collections.abc import Iterator

from tacship.core.caching import per_combatant
from tacship.core.names import listing
from tacship.core.state.statistics import shown, signed, title
from tacship.core.views.models import Card, Gauge, Line, SheetView, Span, Spans, Tone
from tacship.core.views.wording import fate_lines, health_tone, hidden_notes, joined, side_tone
from tacship.rules.narrative.actions.keys import listed_actions
from tacship.rules.narrative.actions.legality import role_name
from tacship.rules.narrative.content import UPGRADES
from tacship.rules.narrative.mechanics.effect_wording import describe_effects
from tacship.rules.narrative.mechanics.statistics import dc_of, skill_bonus, threshold, tier_of
from tacship.rules.narrative.state.fight import NarrativeFight, Unit


def ship_card(fight: NarrativeFight, ship: Unit, *, chosen: bool) -> Card:
    # A party ship's tier may follow from its crew's levels. An enemy's numbers are all its own.
    return (_enemy_card if ship.is_foe else _card)(fight, ship, chosen)


def _card(fight: NarrativeFight, ship: Unit, chosen: bool) -> Card:
    heading = f"▶{ship.name}" if chosen else ship.name
    return Card(heading, tuple(_state(fight, ship)), side_tone(ship), ship.id)


_enemy_card = per_combatant(_card)


def _hidden_lines(unit: Unit) -> Iterator[Spans]:
    return ((Span(note, "warning"),) for note in hidden_notes(unit))


def _state(fight: NarrativeFight, ship: Unit) -> Iterator[Line]:
    if not ship.looks:
        hp, most = ship.hp or 0, ship.sheet.hp or 1
        yield Gauge("HP", hp, most, health_tone(hp, most), pips=True)
    elif not ship.out:
        yield (Span(ship.looks),)
    if ship.out:
        yield from fate_lines(ship)
        return
    yield from _hidden_lines(ship)
    if not ship.looks:
        if ship.is_foe:
            yield Gauge("Successes", ship.successes, threshold(ship), "accent", pips=True)
        yield _numbers(fight, ship)
    if ship.is_foe and ship.tactic:
        yield (Span(ship.tactic, "enemy"),)
    elif ship.is_foe and not ship.hidden:
        yield (Span("no tactic", "dim"),)
    yield from _effect_lines(ship)
    for phrase in describe_effects(ship.pending):
        yield (Span("next: ", "dim"), Span(phrase, "good"))
    for key in dict.fromkeys(ship.sheet.upgrades):
        name = UPGRADES[key].name
        yield (Span(f"◆ {name}", "resource") if ship.has_ready(key) else Span(f"◇ {name}", "dim"),)
    if not ship.looks:
        yield from _skills(ship)
        yield (Span(f"Tier {ship.sheet.tier or shown(tier_of(fight, ship))}", "dim"),)


def _numbers(fight: NarrativeFight, ship: Unit) -> Spans:
    average, hard = (shown(dc_of(fight, ship, hard=each).total) for each in (False, True))
    spans = [Span("DC ", "dim"), Span(f"{average}/{hard}", "strong")]
    if ship.is_foe:
        spans.append(Span(f" {signed(skill_bonus(fight, ship).total)}"))
    return tuple(spans)


def _skills(unit: Unit) -> Iterator[Spans]:
    if skills := [f"{title(skill)} {bonus:+}" for skill, bonus in unit.sheet.skills.items()]:
        yield (Span(", ".join(skills), "dim"),)


def _effect_lines(unit: Unit) -> Iterator[Spans]:
    tone: Tone = "warning" if unit.is_ship else "good"
    return ((Span(phrase, tone),) for phrase in describe_effects(unit.effects))


def sheet_of(fight: NarrativeFight, unit: Unit, *, with_actions: bool = True) -> SheetView:
    """A ship's numbers are on its card, so its sheet has only what bears on its next action."""
    if unit.is_foe:
        name = f"{unit.name}: tactics"
    else:
        name = unit.name if unit.is_ship else f"{unit.name}, {role_name(unit.role)}"
    lines = tuple(_conditions(unit))
    actions, details = listed_actions(fight, unit) if with_actions else (), tuple(_details(unit))
    if with_actions and not unit.is_ship and unit.role is None:
        details = ((Span("Actions come from a role: m takes one.", "accent"),), *details)
    return SheetView(name, side_tone(unit), joined(lines), lines, actions, details, unit.id)


def _conditions(unit: Unit) -> Iterator[Spans]:
    if not unit.is_ship:
        yield from fate_lines(unit)
    yield from _hidden_lines(unit)
    if unit.barred:
        yield (Span(f"Not {listing(map(title, unit.barred))} this round", "warning"),)
    yield from _effect_lines(unit)


def _details(unit: Unit) -> Iterator[Spans]:
    if not unit.is_foe:
        yield from _skills(unit)
        for upgrade in (UPGRADES[key] for key in dict.fromkeys(unit.sheet.upgrades)):
            yield (Span(f"{upgrade.name} ", "strong"), Span(upgrade.summary, "dim"))
    if unit.sheet.notes:
        yield (Span(unit.sheet.notes, "dim"),)
