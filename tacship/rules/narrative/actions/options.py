"""What a combatant can do now: an enemy's tactics, or the crew actions of anyone else."""

from collections.abc import Iterator, Mapping, Sequence

from tacship.core.commands.options import Choice, Pick, by_key
from tacship.core.commands.targets import usual_target
from tacship.core.names import slug
from tacship.core.state.fight import ENEMY, PARTY
from tacship.core.state.statistics import shown
from tacship.kits.choosing import ask_target
from tacship.kits.d20.rolls import D20Option
from tacship.rules.narrative.actions import legality, tactics
from tacship.rules.narrative.actions.attempt import (
    Attempt,
    allowed_skills,
    check_for,
    default_skill,
    ranked_skills,
)
from tacship.rules.narrative.actions.perform import perform
from tacship.rules.narrative.content.actions import Action, Tactic
from tacship.rules.narrative.mechanics.checks import ShipCheck, percent
from tacship.rules.narrative.mechanics.effect_wording import describe_outcomes
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.state.fight import NarrativeFight
from tacship.rules.narrative.state.sheet import SKILLS

NarrativeOption = D20Option[NarrativeFight, NarrativePlay]


def options(fight: NarrativeFight, who: str) -> dict[str, NarrativeOption]:
    found = tactic_options(fight, who) if fight[who].is_foe else action_options(fight, who)
    return by_key(found)


def tactic_options(fight: NarrativeFight, who: str) -> Iterator["TacticOption"]:
    """An enemy's tactics. Its special abilities, if any, replace Use a Special Ability."""
    foe = fight[who]
    for key, tactic in legality.tactics_of(fight, foe).items():
        if key != legality.SPECIAL or not foe.sheet.abilities:
            yield TacticOption(fight, who, tactic)


def action_options(fight: NarrativeFight, who: str) -> Iterator["ActionOption"]:
    for action in legality.actions_of(fight, fight[who]).values():
        yield ActionOption(fight, who, action)


def _odds(check: ShipCheck, rolls: int = 1) -> str:
    odds = check.chance()
    return f"DC {shown(check.dc.total)} {percent(odds and odds**rolls)}".strip()


class TacticOption(NarrativeOption):
    def __init__(self, fight: NarrativeFight, who: str, tactic: Tactic) -> None:
        super().__init__(fight, who)
        self.tactic, self.key, self.name = tactic, tactic.key, tactic.name
        self._foe, self.summary = fight[who], tactic.summary
        self.cost = "★" if tactic in self._foe.sheet.abilities else ""

    @property
    def why_unavailable(self) -> str | None:
        return self.fight.halted or self.why_not_on_turn

    @property
    def why_not_on_turn(self) -> str | None:
        return legality.why_cannot_take(self.fight, self._foe, self.tactic)

    @property
    def needs_target(self) -> bool:
        return self.tactic.targeted

    @property
    def candidates(self) -> list[str]:
        ships = self.fight.our_ships() if self.needs_target else []
        return [ship.id for ship in ships if not ship.hidden or ship.id == self._drawn_to]

    @property
    def _drawn_to(self) -> str | None:
        return legality.drawn_to(self.fight, self._foe)

    def out_of_reach(self, target: str) -> str | None:
        return legality.why_cannot_aim(self.fight, self._foe, self.fight[target])

    @property
    def default_target(self) -> str | None:
        if not self.needs_target:
            return None
        return self._drawn_to or usual_target(self.fight, ENEMY, self.candidates)

    @property
    def choices(self) -> Mapping[str, Choice]:
        return {"dc": Choice(("average", "hard"))} if self.tactic.check == "either" else {}

    def step_label(self, name: str, value: int | str | None) -> str:
        return f"{value or 'average'} DC"

    def odds(self, target: str | None = None) -> str:
        fight, tactic, does = self.fight, self.tactic, describe_outcomes(self.tactic.success)
        ships = [ship.id for ship in fight.our_ships()] if tactic.check else []
        if not ships:
            return does
        ship = fight[target or self._drawn_to or usual_target(fight, ENEMY, ships) or ships[0]]
        check = tactics.tactic_check(fight, self._foe, ship, hard=tactic.check == "hard")
        return f"{_odds(check, tactic.checks)} {does}"

    @property
    def is_listed(self) -> bool:
        return self.key != legality.SPECIAL

    @property
    def opening(self) -> str:
        return f"tactic {slug(self._foe.name)} {self.key}"

    def target_or_default(self, play: NarrativePlay, named: str | None) -> str | None:
        """The ship to aim at, or None if the tactic takes no target. It asks if in doubt."""
        if named or not self.needs_target:
            return named
        return self._drawn_to or ask_target(play, ENEMY, self.candidates, "PC ship")

    def perform(self, play: NarrativePlay, pick: Pick) -> None:
        ship = self.target_or_default(play, pick.target)
        tactics.take(play, self.who, self.tactic, ship, hard=pick.choices.get("dc") == "hard")


class ActionOption(NarrativeOption):
    def __init__(self, fight: NarrativeFight, who: str, action: Action) -> None:
        super().__init__(fight, who)
        self.action, self.key, self.name = action, action.key, action.name
        self._actor, self.summary = fight[who], action.summary
        # Each takes the one action, so the symbol says whether it grants successes or helps.
        self.cost = "●" if action.scores else "+"

    @property
    def why_unavailable(self) -> str | None:
        return self.fight.halted or self._unable or self._no_ally

    @property
    def why_not_on_turn(self) -> str | None:
        if reason := self._unable:
            return reason
        if self.needs_target and not self.targets:
            return "no enemy can be targeted"
        return self._no_ally

    @property
    def _unable(self) -> str | None:
        return legality.why_cannot_act(self.fight, self._actor, self.action)

    @property
    def _no_ally(self) -> str | None:
        return legality.why_no_ally(self.fight, self._actor, self.action.ally)

    @property
    def needs_target(self) -> bool:
        return self.action.against == "target"

    @property
    def candidates(self) -> list[str]:
        foes = self.fight.foes() if self.needs_target else []
        return [foe.id for foe in foes if not foe.hidden]

    def out_of_reach(self, target: str) -> str | None:
        ship = self.fight.vessel(self._actor)
        return legality.why_cannot_target(ship, self.action, self.fight[target])

    @property
    def default_target(self) -> str | None:
        return usual_target(self.fight, PARTY, self.targets)

    @property
    def choices(self) -> Mapping[str, Choice]:
        fight, actor, action, found = self.fight, self._actor, self.action, {}
        if action.names_action:
            scoring = legality.scoring_actions(fight.vessel(actor))
            found["action"] = Choice(tuple(scoring), required=True)
        if action.ally:
            found["ally"] = Choice(legality.allies(fight, actor, action.ally))
        if not actor.is_ship:
            skills = dict.fromkeys((*action.skills, *actor.sheet.skills, *SKILLS))
            allowed = [each for each in skills if not legality.why_cannot_use(actor, action, each)]
            found["skill"] = Choice(allowed)
        return found

    def steps(self, target: str | None) -> Mapping[str, Sequence[int | str]]:
        """The skills go down the menu, from the likeliest to succeed."""
        choice = self.choices.get("skill")
        if choice is None or not choice.values:
            return {}
        attempt = Attempt(self.who, self.action, target)
        default, ranked = default_skill(self.fight, attempt), ranked_skills(self.fight, attempt)
        others = [skill for skill in ranked if skill != default and skill in choice.values]
        return {"skill": others} if others else {}

    def odds(self, target: str | None = None) -> str:
        foe = target or self.default_target or next(iter(self.targets), None)
        attempt = Attempt(self.who, self.action, foe)
        check = check_for(self.fight, attempt, allowed_skills(self.fight, attempt)[0])
        return percent(check.chance()) or _odds(check)

    @property
    def is_listed(self) -> bool:
        """An action that ends cover or a hold is listed only while there is one to end."""
        if self._actor.is_ship and self._unable:
            return False
        return not self.action.ends or bool(legality.targets(self.fight, self._actor, self.action))

    @property
    def opening(self) -> str:
        return f"{slug(self._actor.name)}: use {self.key}"

    def line(self, pick: Pick) -> str:
        named, ally, skill = (pick.choices.get(name) for name in ("action", "ally", "skill"))
        names = (self.typed_name(str(who)) for who in (pick.target, ally) if who)
        return " ".join(str(word) for word in (self.opening, named, *names, skill) if word)

    def perform(self, play: NarrativePlay, pick: Pick) -> None:
        chosen = {name: str(value) for name, value in pick.choices.items()}
        play.forbid(self.fight.halted or self._unable)
        foe = pick.target
        if foe is None and self.needs_target:
            foe = ask_target(play, PARTY, self.targets, "enemy")
        attempt = Attempt(self.who, self.action, foe, chosen.get("ally"), chosen.get("action"))
        perform(play, attempt, chosen.get("skill"))
