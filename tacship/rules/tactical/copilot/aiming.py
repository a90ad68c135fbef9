"""Aiming each use of an option, from wherever its user might stand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tacship.core.caching import by_identity
from tacship.core.commands.options import Pick
from tacship.core.commands.prospects import DAMAGE, OFFENCE, Consequence, Prospect, scaled
from tacship.core.names import slug
from tacship.rules.tactical.actions import deck_areas, targeting
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.classes import soldier
from tacship.rules.tactical.actions.requirements import unmet_by
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.copilot.appraisal import Appraisal
from tacship.rules.tactical.copilot.kept_appraisals import appraised
from tacship.rules.tactical.copilot.scene import Scene, follow_ups
from tacship.rules.tactical.copilot.uses import Use
from tacship.rules.tactical.mechanics.hiding import TAKING_COVER
from tacship.rules.tactical.mechanics.holds import holder_of
from tacship.rules.tactical.mechanics.position import distance
from tacship.rules.tactical.state.fight import Unit

#: One target of a use: what it is likely to do there, how far off that is, and if from behind.
_Shot = tuple[Appraisal, int, bool]
#: A soldier's free Strike adds about this share to what an area does to one foe.
_PRIMARY_TARGET = 0.8
#: In rounds of its damage, for each action.
_FLAIR = 0.22


@by_identity
def approach_of(action: Action) -> int:
    """How many zones it closes on its target before it does anything else."""
    outcomes = (*action.first, *action.effect)
    if any(each.rule == "close-in" for each in outcomes):
        return 99
    return max((each.approach for each in outcomes), default=0)


def _flair(scene: Scene, use: Use, target: Unit) -> list[Consequence]:
    """Against the PCs a foe leans to what is special about it, since a GM wants that seen."""
    unit, action = scene.unit, use.attempt.action
    if unit.side == target.side or target.kind not in ("ship", "crew") or action.attack is not None:
        return []
    is_its_own = any(each.name == action.name for each in unit.sheet.actions)
    is_occasional = action.recharge or action.limit or not action.damage
    # Grab, and what needs a hold, are on offer only now and then.
    is_follow_up = action.requires and unit.is_creature
    if not (is_follow_up or (is_its_own and is_occasional)):
        return []
    return [Consequence(OFFENCE, unit.id, _FLAIR * use.cost)]


def _opens_options(action: Action, unit: Unit) -> bool:
    """Say whether it may change what else its user can do, or where anyone is."""
    if _changes_the_board(action):
        return True
    wanted = follow_ups(unit.sheet)
    return bool(wanted) and any(slug(each.condition or "") in wanted for each in action.outcomes)


@by_identity
def _changes_the_board(action: Action) -> bool:
    return any(
        (each.rule and each.rule != "fortify") or each.clear or each.fix or each.allows or each.heal
        or each.push or each.pull or each.approach or each.condition == TAKING_COVER
        for each in action.outcomes
    )  # fmt: skip


class Aimer:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._appraisals: dict[tuple[int, str], Appraisal] = {}

    def _appraise(self, use: Use, target: Unit) -> Appraisal:
        key = id(use), target.id
        if key not in self._appraisals:
            self._appraisals[key] = appraised(self._scene, use, target)
        return self._appraisals[key]

    def _prospect(
        self, use: Use, target: str | None, shots: Sequence[_Shot], **choices: str
    ) -> list[Prospect]:
        """Return it in a list, which is empty if it needs a number that its user does not have."""
        known, others = shots[0][0].prospects, (*shots[1:], *choices.items())
        key = use.times, use.limit_key, use.spending, target, shots[0][1:], others
        if key not in known:
            known[key] = self._new_prospect(use, target, shots, choices)
        return known[key]

    def _new_prospect(
        self, use: Use, target: str | None, shots: Sequence[_Shot], choices: dict[str, str]
    ) -> list[Prospect]:
        attempt, first = use.attempt, shots[0][0]
        action, unit = attempt.action, self._scene.unit
        is_weapon = action.attack is not None or action.fires_area
        # The GM is asked for the numbers of a foe's weapon or a ship's gun. Nothing else is tried.
        is_asked = is_weapon and (unit.kind != "crew" or action.attack != "spell-attack")
        is_asked = is_asked and (unit.kind != "crew" or attempt.station is not None)
        if not first.is_on_file and not is_asked:
            return []
        by_attacks, flair = [], _flair(self._scene, use, first.target)
        for earlier in range(3 if first.attacks else 1):
            found: list[Consequence] = [*first.own, *use.spending]
            for appraisal, away, behind in shots:
                found += appraisal.at(away, behind, earlier)
            if first.sets_up or first.at(*shots[0][1:], earlier):
                found += flair
            if soldier.WITH in use.choices:
                on_one = [each for each in first.at(*shots[0][1:], 0) if each.kind == DAMAGE]
                found += scaled(on_one, _PRIMARY_TARGET / (1 + earlier))
            by_attacks.append(tuple(found))
        chosen = {**use.choices, **choices}
        if "station" in chosen and len(unit.down_stations) == 1:
            del chosen["station"]
        prospect = Prospect(
            Pick(unit.id, use.key, target, chosen),
            tuple(by_attacks),
            use.cost,
            first.attacks,
            use.times,
            use.limit_key,
            sets_up=first.sets_up,
            is_uncertain=_opens_options(action, unit),
            ends_turn=any(each.out and each.on == "self" for each in action.effect),
        )
        return [prospect] if any(by_attacks) or prospect.sets_up else []

    def in_space(self, use: Use, zone: int, forward: int) -> Iterator[Prospect]:
        """Yield its prospects with the ship in a zone, heading up (1) or down (-1)."""
        scene, attempt = self._scene, use.attempt
        fight, action = scene.fight, attempt.action
        if action.area:
            yield from self._areas_in_space(use, zone, forward)
            return
        if action.aim == "self":
            yield from self._prospect(use, None, [(self._appraise(use, scene.ship), 0, False)])
            return
        is_here = zone == scene.ship.zone and forward == scene.ship.forward
        if "run-ahead" in action.needs and not is_here:
            return
        for target in scene.friends_in_space if action.aim == "ally" else scene.foes_in_space:
            offset = 0 if target is scene.ship else (target.zone or 0) - zone
            if offset * forward < 0 and targeting.is_fixed_forward(fight, attempt):
                continue
            if (action.needs or action.requires) and unmet_by(fight, attempt, target):
                continue
            appraisal = self._appraise(use, target)
            if appraisal.farthest is None or abs(offset) <= appraisal.farthest:
                away = max(abs(offset) - approach_of(action), 0) if appraisal.minds_distance else 0
                behind = away > 0 and offset * target.forward > 0
                yield from self._prospect(use, target.id, [(appraisal, away, behind)])

    def _areas_in_space(self, use: Use, zone: int, forward: int) -> Iterator[Prospect]:
        scene = self._scene
        fight, ship = scene.fight, scene.ship
        is_aimed = targeting.needs_target(use.attempt)
        most = targeting.farthest(fight, use.attempt, True)
        near = [f for f in scene.foes_in_space if most is None or abs((f.zone or 0) - zone) <= most]
        if use.attempt.action.aim == "ally":
            near = [ship]
        if near and (zone, forward) != (ship.zone, ship.forward):
            moved = ship.but(zone=zone, heading="up" if forward > 0 else "down")
            fight = fight.but(combatants={**fight.combatants, ship.id: moved})
        for target in {foe.zone: foe for foe in reversed(near if is_aimed else near[:1])}.values():
            named = [target.id] if is_aimed else []
            aimed = replace(use.attempt, targets=list(named))
            if is_aimed and unmet_by(fight, aimed, target):
                continue
            if not targeting.cover_area(fight, aimed):
                yield from self._caught(use, next(iter(named), None), aimed)

    def _caught(self, use: Use, target: str | None, aimed: Attempt, **at: str) -> list[Prospect]:
        units = (self._scene.fight[who] for who in aimed.targets)
        side = self._scene.unit.side
        caught = [
            u for u in units if u.kind != "hazard" and (u.hp != 0 or u.side == side or u.is_ship)
        ]
        caught.sort(key=lambda unit: unit.side == side)
        shots = [(self._appraise(use, unit), 0, False) for unit in caught]
        return self._prospect(use, target, shots, **at) if shots else []

    def on_deck(self, use: Use) -> Iterator[Prospect]:
        scene, attempt = self._scene, use.attempt
        fight, action, unit = scene.fight, attempt.action, scene.unit
        if action.area:
            aimed = replace(attempt, targets=[], words={})
            deck_areas.aim_if_unaimed(fight, aimed)
            is_unaimed = deck_areas.is_aimed_on_deck(fight, aimed) and not aimed.words
            if not is_unaimed and not deck_areas.place(fight, aimed):
                yield from self._caught(use, None, aimed, **aimed.words)
            return
        if action.aim == "self":
            yield from self._prospect(use, None, [(self._appraise(use, unit), 0, False)])
            return
        targets = scene.friends_on_deck if action.aim == "ally" else scene.foes_on_deck
        if action.adjust == "escape":
            targets = list(filter(None, [holder_of(fight, unit)]))
        for target in targets:
            if not targeting.out_of_reach(fight, attempt, target):
                appraisal = self._appraise(use, target)
                away = distance(fight, unit, target) if appraisal.minds_distance else 0
                yield from self._prospect(use, target.id, [(appraisal, away or 0, False)])
