"""Giving and ending conditions, bonuses and malfunctions, with the log lines that say so."""

from collections.abc import Callable, Iterable

from tacship.core.names import listing
from tacship.core.secrets import GM_ONLY, veil
from tacship.core.state.effects import Effect, Ending
from tacship.core.state.fight import PARTY
from tacship.core.views.wording import duration, effect_label, effect_terms
from tacship.kits.sf2e.persistent_damage import PersistentDamage
from tacship.rules.tactical.content import CONDITIONS
from tacship.rules.tactical.mechanics.conditions import MALFUNCTIONING, immunities
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import REPAIR_DC, broken
from tacship.rules.tactical.state.fight import TacticalFight

PERSISTENT = "persistent"
#: Bookkeeping that would only crowd the log and the sheets.
QUIET = frozenset({"unshaken", "Lock On (areas)", "disabling", "jump-started"})


def label(effect: Effect) -> str:
    """Such as "frightened 2" or "Evade +2 AC"."""
    if isinstance(effect.payload, PersistentDamage):
        return str(effect.payload)
    return effect_label(effect.but(value=None) if effect.name == MALFUNCTIONING else effect)


def describe(fight: TacticalFight, effect: Effect, name: Callable[[str], str] | None = None) -> str:
    """The label, with its station, whom it counts against and how long it lasts."""
    text = f"{effect.part} {label(effect)}" if effect.part else label(effect)
    return text + effect_terms(fight, effect, name, "next Strike" * effect.once)


def give(play: TacticalPlay, who: str, effect: Effect) -> None:
    unit, name = play[who], effect.name
    if name in immunities(unit):
        play.log(f"{effect.hush}{play.called(who)} is immune to being {name}", "dim")
        return
    if isinstance(effect.payload, PersistentDamage):
        if effect.payload.type in immunities(unit):
            play.log(f"{play.called(who)} is immune to {label(effect)}", "dim")
            return
        if not _is_worst_of_its_type(play, who, effect.payload):
            return
    if name in ("invisible", "undetected"):
        play.detach(who, lambda other: other.name == "hidden")
        play.hide_from_the_start(who)
    maker = play.fight.combatants.get(effect.source or "")
    if unit.side != PARTY and name not in CONDITIONS and maker and maker.side != PARTY:
        effect = effect.but(secret=True)
    stale = any(effect.replaces(old) and not effect.outdoes(old) for old in unit.effects)
    if name != "undetected":
        play.attach(who, effect)
    if name not in QUIET:
        part = effect.part and play.station_called(who, effect.part)
        text = effect.but(part=part).for_log(lambda each: describe(play.fight, each, play.called))
        is_condition = name in CONDITIONS and name != PERSISTENT and not effect.part
        link = " is" if is_condition else ":"
        play.log(f"{play.called(who)}{link} {text}", "warning")
        if stale and effect.bonus:
            play.log(f"{GM_ONLY}It had that already, and the two do not add up", "warning")
    if name in ("invisible", "undetected", "hidden"):
        play.change(who, hidden=name != "hidden")
    if name == "inoperable":
        break_stations(play, who, (station.id for station in unit.stations), ends=effect.ends)


def _is_worst_of_its_type(play: TacticalPlay, who: str, new: PersistentDamage) -> bool:
    """Of two persistent damages of one type, only the larger stays."""
    for other in play[who].effects:
        if isinstance(old := other.payload, PersistentDamage) and old.type == new.type:
            if old.dice.mean >= new.dice.mean:
                return False
            play.detach(who, other.__eq__)
    return True


def end(play: TacticalPlay, who: str, ends: Callable[[Effect], object]) -> bool:
    ended = play.detach(who, ends)
    for effect in ended:
        announce_end(play, who, effect)
    return bool(ended)


def announce_end(play: TacticalPlay, who: str, effect: Effect) -> None:
    if effect.name == "invisible" and not play[who].has("invisible"):
        play.reveal(who)
    elif effect.name == MALFUNCTIONING:
        if effect.part not in broken(play[who]):
            station = play.station_called(who, effect.part or "")
            play.log(f"{play.called(who)}: {station} works again", "good")
    elif effect.name not in QUIET:
        play.log(f"{play.called(who)}: {effect.for_log(label)} ends", "dim")


def set_value(play: TacticalPlay, who: str, name: str, value: int) -> None:
    """Set a valued condition that has no duration. At 0 it is gone."""
    play.detach(who, lambda effect: effect.name == name)
    if value > 0:
        play.attach(who, Effect(name=name, value=value))


def lower(play: TacticalPlay, who: str, name: str, by: int) -> None:
    """Bring a valued condition down, keeping each instance's own duration."""
    for effect in play.detach(who, lambda each: each.name == name):
        if (effect.value or 1) > by:
            play.attach(who, effect.but(value=(effect.value or 1) - by))


def break_stations(
    play: TacticalPlay,
    ship: str,
    stations: Iterable[str],
    repair_dc: int | None = None,
    ends: Ending | None = None,
    bonus: dict[str, int] | None = None,
    *,
    regardless: bool = False,
) -> None:
    hit = []
    for station in stations:
        if play[ship].has("proofed", station) and not regardless:
            named = play.station_called(ship, station)
            play.log(f"{play.called(ship)}: {named} is proof against malfunction", "dim")
            continue
        hit.append(station)
        # A timed malfunction lies beside a lasting one, and does not cut it short.
        effect = Effect(
            name=MALFUNCTIONING,
            part=station,
            value=REPAIR_DC if repair_dc is None else repair_dc,
            ends=ends,
            source=ends.who if ends else None,
            bonus=bonus or {},
            bonus_type="circumstance",
        )
        # Breaking it again leaves it as hard to repair, unless a new DC is named.
        for old in play.detach(ship, effect.replaces):
            dc = old.value if repair_dc is None else repair_dc
            effect = effect.but(value=dc, bonus=old.bonus | effect.bonus)
        play.attach(ship, effect)
    if hit:
        lasting = f" ({duration(play.fight, ends)})" if ends else ""
        play.log(
            f"{play.called(ship)}: {_stations(play, ship, hit)} malfunctioning{lasting}", "danger"
        )


def fix_stations(play: TacticalPlay, ship: str, stations: Iterable[str]) -> None:
    fixed = [station for station in stations if station in broken(play[ship])]
    gone = (MALFUNCTIONING, "jury-rigged")
    play.detach(ship, lambda effect: effect.name in gone and effect.part in fixed)
    if fixed:
        play.log(f"{play.called(ship)}: {_stations(play, ship, fixed)} working again", "good")


def _stations(play: TacticalPlay, ship: str, stations: list[str]) -> str:
    unit = play[ship]
    if len(stations) == len(unit.stations) > 1:
        return "every station is"
    verb = "is" if len(stations) == 1 else "are"
    named = f"{listing(stations, 'and')} {verb}"
    known = set(stations).issubset(play.known_stations(ship))
    return named if known else veil(named, "a station is")
