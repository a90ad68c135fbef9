"""What a soldier adds to an area attack: Primary Target before it, and Suppressing Fire."""

from dataclasses import replace

from tacship.core.errors import Refusal
from tacship.core.secrets import GM_ONLY
from tacship.core.state.effects import Effect
from tacship.kits.sf2e.checks import Degree
from tacship.rules.tactical.actions import gear
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content import station_actions
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: The choice that adds Primary Target to an area attack.
WITH = "with"
#: The effect that a hit leaves on the primary target.
PRIMARY_TARGET = "primary target"


def is_soldier(unit: Unit) -> bool:
    return unit.sheet.character_class == "soldier"


def is_weapon_area(action: Action) -> bool:
    """Say whether it is Area Fire or Auto-Fire with a gunnery's weapon or a personal one."""
    return action.fires_area or gear.is_area_fire(action)


def primary_strike(play: TacticalPlay, area: Attempt) -> Attempt | None:
    """Return the Strike that goes before an area attack, if the line asks for one."""
    if WITH not in area.words:
        return None
    fight, actor = play.fight, play[area.actor]
    play.forbid(None if is_soldier(actor) else "Primary Target: it takes a soldier")
    if any(key.endswith("/primary-target") for key in fight.turn.taken):
        play.forbid("Primary Target: used this turn")
    nearest = _nearest_foes(fight, area)
    if not nearest:
        play.log(f"{GM_ONLY}No Primary Target: no foe is seen in the area", "dim")
        return None
    action = next(each for each in station_actions("gunnery") if each.key == "primary-target")
    if area.station:
        action = action.but(needs=())
    else:
        names = (area.action.name, area.action.name.removeprefix("Auto-Fire "))
        weapon = next((each for each in actor.sheet.strikes if each.name in names), None)
        if weapon is None:
            raise Refusal(f"Primary Target takes a weapon, and {area.action.name} is not one")
        action = weapon.but(
            name=action.name,
            traits=weapon.traits + action.traits,
            success=weapon.success + action.success,
            critical_success=weapon.by_degree[Degree.CRITICAL_SUCCESS] + action.success,
        )
    return Attempt(actor.id, action, area.station, [nearest[0].id], free=True)


def _nearest_foes(fight: TacticalFight, area: Attempt) -> list[Unit]:
    """Return the foes nearest a burst's centre, or else the soldier. Those named come first."""
    side = fight[area.actor].side
    foes = [who for who in area.targets if fight[who].side != side and not fight[who].hidden]
    if not area.is_starship_scale(fight):
        return gear.nearest_to_origin(fight, replace(area, targets=foes))
    origin: float = area.source(fight).zone or 0
    if (area.action.area or "").startswith("burst"):
        origin = (area.zones[0] + area.zones[-1]) / 2
    return sorted((fight[who] for who in foes), key=lambda foe: abs((foe.zone or 0) - origin))[:1]


def after_primary_hit(attempt: Attempt, target: Unit, degree: Degree) -> Degree:
    """Turn a success into a failure, for one whom the attacker's Primary Target has just hit."""
    if degree is not Degree.SUCCESS or not target.effects or not is_weapon_area(attempt.action):
        return degree
    was_hit = any(e.name == PRIMARY_TARGET and e.source == attempt.actor for e in target.effects)
    return Degree.FAILURE if was_hit else degree


def suppress(play: TacticalPlay, attempt: Attempt, who: str, degree: Degree) -> None:
    """Apply Suppressing Fire to one who has saved against an action."""
    actor, target = play[attempt.actor], play[who]
    is_area = attempt.action.area or attempt.action.fires_area
    if not (is_soldier(actor) and is_area and attempt.is_attack):
        return
    best = Degree.SUCCESS if actor.sheet.subclass == "bombard" else Degree.FAILURE
    is_foe = target.side != actor.side and (target.is_creature or target.is_ship)
    if is_foe and degree <= best and not target.out:
        ends = play.after_rounds(1, actor.id)
        effect = Effect(name="suppressed", source=actor.id, ends=ends)
        # The weapon itself may just have done the same.
        if effect not in target.effects:
            play.give(who, effect)
