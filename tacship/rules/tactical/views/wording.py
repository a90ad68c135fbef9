"""Short phrases about a combatant that several panes share."""

from tacship.core.state.effects import Effect
from tacship.core.state.fight import TEMP_HP
from tacship.core.views.harm import health_harm
from tacship.core.views.models import Harm, Span, Tone
from tacship.core.views.wording import health, hidden_notes, side_tone
from tacship.kits.decks.drifting import Drift
from tacship.kits.decks.station_harm import station_harm
from tacship.kits.decks.views import stations_down
from tacship.kits.grid.compass import direction_name
from tacship.kits.sf2e.breath import VACUUM, breath_note, is_holding_breath, is_sealed
from tacship.kits.sf2e.play import describe, label
from tacship.kits.shields import shield_harm
from tacship.rules.tactical.content import CONDITIONS
from tacship.rules.tactical.mechanics.environment import BREACH
from tacship.rules.tactical.mechanics.position import STICK_TO_COVER
from tacship.rules.tactical.mechanics.stations import broken
from tacship.rules.tactical.state.fight import MALFUNCTIONING, TacticalFight, Unit


def tone_of(unit: Unit) -> Tone:
    tone = "dim" if unit.kind == "feature" else side_tone(unit)
    return "hazard" if tone == "enemy" and unit.kind == "hazard" else tone


def health_of(unit: Unit) -> Span:
    """Show its Hit Points. Unknown ones are "?", or blank for what may have none at all."""
    return health(unit, "?" if unit.is_ship or unit.is_creature else "")


def contact_label(unit: Unit) -> str:
    """Return the players' name for a ship that they have noticed but not scanned, or else ""."""
    return unit.contact_name if unit.unidentified and unit.contact else ""


def effect_notes(fight: TacticalFight, unit: Unit, *, brief: bool = False) -> list[str]:
    """List its effects, the gravest first. `brief` leaves out durations and bonuses."""

    def worded(effect: Effect) -> str:
        if effect.name == STICK_TO_COVER:
            return f"+{effect.value} cover"
        if brief and effect.name in ("glitching", "broken"):
            # Without its part or its penalty, it would mean something else.
            return describe(fight, effect.but(ends=None))
        if isinstance(effect.payload, Drift):
            return f"drifting {direction_name(effect.payload.toward)}"
        if effect.name == BREACH and effect.part:
            return f"breach at {effect.part}"
        if effect.name == VACUUM and is_holding_breath(unit) and not unit.looks:
            return breath_note(unit) if brief else f"{VACUUM}, {breath_note(unit)}"
        return label(effect.but(bonus={})) if brief else describe(fight, effect)

    shown = [e for e in unit.effects if e.name not in Unit.QUIET and e.name != MALFUNCTIONING]
    if brief:
        # They show beside its Hit Points.
        shown = [effect for effect in shown if effect.name != TEMP_HP]
        if is_sealed(unit):
            shown = [effect for effect in shown if effect.name != VACUUM]
    shown.sort(key=lambda effect: (effect.value is None, effect.name not in CONDITIONS))
    states = hidden_notes(unit)
    if unit.hp == 0 and not unit.out and not unit.dying_value:
        states.append("inoperable" if unit.is_ship else "unconscious")
    return states + list(dict.fromkeys(map(worded, shown)))


def notes(fight: TacticalFight, unit: Unit, *, brief: bool = False) -> list[str]:
    return effect_notes(fight, unit, brief=brief) + stations_down(broken(unit), len(unit.stations))


def harm_of(unit: Unit) -> Harm:
    dying = (unit.dying_track.name.capitalize(), unit.dying_value)
    return *health_harm(unit), *shield_harm(unit), dying, *station_harm(unit, broken(unit))
