"""Actions and Strides as a player is offered them: with their ranges, and the squares to pick."""

from collections.abc import Mapping, Sequence

from tacship.core.commands.player_options import Choices, PlayerChoice, RulesOption
from tacship.core.names import counted
from tacship.core.state.statistics import Stat, title
from tacship.kits.decks.plan import FEET
from tacship.kits.decks.player_options import PlayerWalk, direction_choice, square_choice
from tacship.kits.decks.spaces import feet_apart, has_line_of_effect
from tacship.kits.grid.geometry import Block, Square, around
from tacship.kits.sf2e.action_costs import action_glyphs
from tacship.rules.tactical.actions import damage, deck_areas, legality, odds, targeting
from tacship.rules.tactical.actions.adjustments import adjust
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.multipliers import multiplier
from tacship.rules.tactical.actions.options import ActionOption, Stride
from tacship.rules.tactical.content import GENERAL_ACTIONS
from tacship.rules.tactical.content.notation import read_area
from tacship.rules.tactical.mechanics import hiding, routes
from tacship.rules.tactical.mechanics.devices import devices_aboard
from tacship.rules.tactical.mechanics.position import distance
from tacship.rules.tactical.mechanics.statistics import speed

#: The choice that names where an action moves its user, or puts a device.
_TO = "to"
#: How many buttons a flight gets, when the ship has no Speed on file.
_MOST_ZONES = 20


class PlayerStride(PlayerWalk):
    def __init__(self, option: Stride) -> None:
        super().__init__(option)
        self._fight, self._unit = option.fight, option.fight[option.who]
        self.summary = "Stride across the deck. To helm a station, stand on it."

    @property
    def range(self) -> str:
        return f"{routes.pace(self._fight, self._unit)} ft an action"

    def costs(self) -> Mapping[Square, str]:
        actions = routes.actions_to_each(self._fight, self._unit)
        return {at: action_glyphs(actions[at]) for at in sorted(actions, key=actions.__getitem__)}


def _own_side(attempt: Attempt, contest: tuple[Stat, Stat] | None) -> str:
    if contest is None:
        return ""
    modifier, dc = contest
    if attempt.action.save:
        save = f"{title(attempt.action.save)} save"
        return save if dc.total is None else f"DC {dc.total} {save}"
    label = modifier.label[:1].upper() + modifier.label[1:]
    return label if modifier.total is None else f"{label} {modifier.total:+}"


class PlayerAction(RulesOption[ActionOption]):
    def __init__(self, option: ActionOption) -> None:
        super().__init__(option)
        self._fight, self._attempt = option.fight, option.adjusted
        self._unit = option.fight[option.who]
        # What a hazard can be disabled with is not in the players' copy.
        self.can_be_tried = option.key != "disable"
        if option.action is GENERAL_ACTIONS["strike"]:
            self.summary = "Attack with a weapon of your own. You are asked for its numbers."
            self.name, _ = option.listed_as

    @property
    def why_not(self) -> str | None:
        """If no one is in reach, name the nearest, whoever was last aimed at."""
        reason = super().why_not
        reasons = super().targets() if reason else {}
        if reason not in reasons.values() or not all(reasons.values()):
            return reason
        return reasons[min(reasons, key=self._remoteness)]

    def _remoteness(self, who: str) -> tuple[bool, bool, int]:
        """Anyone on the deck is nearer than anything in space, whose distance is in zones."""
        away = distance(self._fight, self._unit, self._fight[who])
        return away is None, self._fight[who].in_space, away or 0

    def targets(self) -> Mapping[str, str | None]:
        """Leave out the player's own ship if the action cannot be used on it."""
        found = super().targets().items()
        return {who: reason for who, reason in found if not (reason and who == self._unit.aboard)}

    def where(self, target: str) -> str:
        unit = self._fight[target]
        away = distance(self._fight, self._unit, unit)
        if away is None or target in (self.who, self._unit.aboard):
            return ""
        if unit.zone is not None and away:
            return f"zone {unit.zone}, {away} away"
        return targeting.how_far_off(away, in_space=unit.in_space)

    def detail(self, target: str | None = None) -> str:
        """Against a foe there are no odds, so give the player's own side of the roll."""
        fight, aimed_at = self._fight, target or next(iter(self.option.candidates), None)
        if aimed_at is None or not fight[aimed_at].looks or self.option.action.trigger:
            return super().detail(target)
        attempt, foe = self.option.attempt_for(aimed_at, {}), fight[aimed_at]
        adjust(fight, attempt)
        parts = [_own_side(attempt, odds.roll_of(fight, attempt, foe))] if self.can_be_tried else []
        if attempt.action.damage and (times := multiplier(fight, attempt)):
            parts.append(" plus ".join(map(str, damage.damage_parts(fight, attempt, foe, times))))
        if target and (flat := odds.targeting_check(fight, attempt, foe)):
            parts.append(f"{flat[0]}: DC {flat[1]} flat check")
        return ", ".join(filter(None, parts))

    @property
    def range(self) -> str:
        fight, attempt, action = self._fight, self._attempt, self._attempt.action
        in_space = attempt.is_starship_scale(fight)

        def span(size: int) -> str:
            return counted(size, "zone") if in_space else f"{size} ft"

        parts, most = [], targeting.reach(fight, attempt, in_space)
        area = read_area(action.area) if action.area else None
        if area:
            parts.append(f"{area.size}-{'zone' if in_space else 'foot'} {area.shape}")
        is_aimed = area.shape == "burst" if area else action.aim != "self"
        if is_aimed and action.increment:
            parts.append(f"increment {span(action.increment)}")
        elif is_aimed and most is not None:
            parts.append("same zone" if in_space and not most else span(most))
        return ", ".join(parts)

    @property
    def _is_aimed_at_square(self) -> bool:
        return deck_areas.is_aimed_on_deck(self._fight, self._attempt)

    @property
    def needs_target(self) -> bool:
        # An area that is given names and no square would spare the friends who are in it.
        return self.option.needs_target and not self._is_aimed_at_square

    def find_choices(self) -> Sequence[PlayerChoice]:
        found = [choice for choice in super().find_choices() if choice.name != "zones"]
        if zones := self.option.choices.get("zones"):
            found.append(self._zones(zones.values or ()))
        if self._is_aimed_at_square:
            aims = dict.fromkeys(deck_areas.legal_aims(self._fight, self._attempt), "")
            at_foes = deck_areas.aims_at_foes(self._fight, self._attempt)
            found.append(square_choice(deck_areas.AT, "Aim at", aims, at_foes))
        if _TO in self.option.choices and (destination := self._destination()):
            found.append(destination)
        return found

    def can_afford(self, name: str, value: int | str) -> bool:
        fight, unit = self._fight, self._unit
        if name != "actions" or not fight.table.actions or fight.order.active != unit.id:
            return True
        return int(value) <= unit.actions

    def caught(self, target: str | None, choices: Choices) -> Sequence[str]:
        attempt = self.option.attempt_for(target, choices)
        adjust(self._fight, attempt)
        if not attempt.action.area:
            return ()
        targeting.cover_area(self._fight, attempt)
        return attempt.targets

    def _zones(self, distances: Sequence[int | str]) -> PlayerChoice:
        ship = self._attempt.source(self._fight)
        labels: dict[int | str, str] = {
            zones: f"{zones}, to zone {(ship.zone or 0) + int(zones) * ship.forward}"
            for zones in distances[1 : _MOST_ZONES + 1]
        }
        return PlayerChoice("zones", "Zones", True, labels)

    def _destination(self) -> PlayerChoice | None:
        """None where the rules can pick the square themselves."""
        fight, unit, action = self._fight, self._unit, self._attempt.action
        if action.key == "push-off":
            # There are no squares outside the hull under these rules.
            ship, near = fight.vessel(unit), around(unit.square or (0, 0))
            outside = (at for at in near if at not in ship.deck.floor)
            return direction_choice(_TO, ship, unit, {*routes.no_room(fight, unit), *outside})
        if action.key in ("deploy-mine", "deploy-turret"):
            return square_choice(_TO, "Where", dict.fromkeys(self._device_squares(), ""))
        stride = speed(fight, unit) or 0
        feet = {"step": FEET, "crawl": FEET, "sneak": stride // 2, "mobile-aim": stride}
        if action.key not in feet:
            return None
        squares = routes.squares_within(fight, unit, feet[action.key])
        if action.key == "sneak":
            squares = [at for at in squares if not hiding.seen_at(fight, unit, at)]
        costs = dict.fromkeys(squares, "")
        return square_choice(_TO, "Where to", costs, required=action.aim == "self")

    def _device_squares(self) -> list[Square]:
        fight, most = self._fight, self._attempt.action.range
        ship, space = fight.vessel(self._unit), fight.space(self._unit)
        feet, taken = most if isinstance(most, int) else FEET, dict(devices_aboard(ship))
        return [
            at
            for at in space.grown(feet // FEET).squares()
            if at in ship.deck.floor and at not in taken
            if feet_apart(space, Block.at(at)) <= feet
            if has_line_of_effect(ship.deck, space, Block.at(at))
        ]


class PlayerSeek(PlayerAction):
    """It is offered whether or not anything is hidden, which the players cannot know."""

    def __init__(self, option: ActionOption) -> None:
        super().__init__(option)
        self.group, self.can_be_tried = "other", False

    @property
    def is_listed(self) -> bool:
        return True

    @property
    def why_not(self) -> str | None:
        attempt = self.option.attempt
        hopeful = Attempt(attempt.actor, attempt.action.but(needs=()))
        return legality.why_not(self._fight, hopeful)

    def line(self, target: str | None, choices: Choices) -> str:
        """With nothing to find, the rules would refuse it, and that would tell the player so."""
        line = super().line(target, choices)
        return f"{line} !" if self.option.why_unavailable and not self.why_not else line
