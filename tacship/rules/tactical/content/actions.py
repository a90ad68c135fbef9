"""The keys of an action, Strike or reaction in a TOML file, and of its outcomes."""

from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from tacship.core import limits
from tacship.core.dice.damage_notation import DiceText
from tacship.core.loading.content import Described
from tacship.core.models import (
    ANY_CASE,
    ONE_OR_MANY,
    Count,
    Form,
    Keyword,
    Keywords,
    Number,
    Positive,
    Text,
)
from tacship.core.names import slug
from tacship.kits.sf2e.checks import BASIC_SAVE
from tacship.kits.sf2e.content import DamageText
from tacship.kits.sf2e.outcomes import Sf2eOutcome, with_criticals
from tacship.rules.tactical.content.notation import AreaText, LimitText

Trigger = Literal[
    "targeted", "hit", "missed", "damaged", "ally-hit", "boosts", "boards", "provokes",
    "enters", "leaves", "passes", "starts-turn", "ends-turn", "own-turn-starts", "own-turn-ends",
    "enters-or-starts-turn", "enters-or-ends-turn", "destroyed", "critically-hit",
    "drops-to-zero", "fails-save", "critically-fails-save",
]  # fmt: skip
#: A skill is rolled as a save is, by the target or by the best of its crew. So is a flat check.
Save = Literal[
    "fortitude", "reflex", "will", "perception", "acrobatics", "arcana", "athletics", "computers",
    "crafting", "deception", "diplomacy", "intimidation", "medicine", "nature", "occultism",
    "performance", "piloting", "religion", "society", "stealth", "survival", "thievery", "flat",
]  # fmt: skip
#: Those on the target ship who can save or suffer in its place.
#: A kind of station stands for whoever helms one.
Aboard = Literal[
    "crew", "helmers", "one-aboard",
    "pilot", "generator", "gunnery", "scanners", "conduit", "drones",
]  # fmt: skip
DegreeName = Annotated[
    Literal["critical-failure", "failure", "success", "critical-success"], ANY_CASE
]
DEGREE_NAMES = ("critical-failure", "failure", "success", "critical-success")
#: What `use` can name in place of one Strike.
STRIKES_BY_KIND = ("melee-strike", "ranged-strike")
#: What `move` can name in place of a distance, as multiples of the mover's Speed.
SPEEDS = {"half-speed": 0.5, "speed": 1, "double-speed": 2, "triple-speed": 3}
#: And these: a Step, and what is left of the move before.
OTHER_MOVES = ("step", "rest")
_SHARES = {"none": 0, "half": 0.5, "full": 1, "double": 2}


def _number_or_name(typed: object) -> int | str:
    text = str(typed).strip()
    if type(typed) not in (int, str) or not 0 < len(text) <= 40 or not text.isprintable():
        raise ValueError("should be a whole number or a name")
    if not text.lstrip("+-").isdecimal():
        return slug(text)
    if text[1:2] in ("+", "-"):
        raise ValueError("should be a whole number or a name")
    if abs(int(text)) > limits.NUMBER:
        raise ValueError(limits.TOO_LARGE)
    return int(text)


#: A number, or the name of the statistic that supplies it.
NumberOrName = Annotated[Any, BeforeValidator(_number_or_name, json_schema_input_type=int | str)]


class Outcome(Sf2eOutcome):
    #: "helmer" is whoever was at a station that this action has just made malfunction.
    #: "allies" and "foes" are those of the user's in its area or its aura.
    #: "chosen" is one foe, `within` so far of the user, who need not be a target.
    on: Annotated[
        Literal[
            "target", "self", "ship", "their-ship", "helmer", "allies", "foes", "chosen", Aboard
        ],
        ANY_CASE,
    ] = "target"
    within: Count | None = None
    #: With "hull" it applies only if the action's damage got past the shields.
    #: With "off-guard", only if the target was off-guard to this attack roll.
    #: With a kind of hit, only if a Strike that the action has made was that.
    #: With "missed", in a reaction to being targeted, it waits for that Strike to miss.
    when: Annotated[
        Literal["always", "hull", "off-guard", "hit", "ordinary-hit", "critical-hit", "missed"],
        ANY_CASE,
    ] = "always"
    #: It applies only if the GM says that this is so, or for `unless` that it is not.
    proviso: Text = Field("", alias="if")
    unless: Text = ""
    #: A save of the recipient's. With no `results`, damage is basic and the rest needs a failure.
    save: Annotated[Save, ANY_CASE] | None = None
    dc: NumberOrName = None
    results: Annotated[tuple[DegreeName, ...], ONE_OR_MANY] = ()
    #: A bonus or penalty, of this outcome's `type`, to the recipient's saves against this action.
    save_bonus: Number = 0
    #: The recipient's saves against this action come out this many degrees better, or worse.
    save_degrees: Annotated[Number, Field(ge=-3, le=3)] = 0
    #: The recipient takes this much of the action's own damage, or this damage in its place.
    damage_share: Annotated[Literal["half", "double"], ANY_CASE] | None = None
    damage_instead: DamageText | None = None
    #: The condition's `value` is added to what the recipient has, up to this much in all.
    stacks_to: Positive | None = None

    #: Its damage skips Shield Points, whatever the action's own does.
    bypassing: bool = False
    ignores_resistances: bool = False
    temp_hp: DiceText | None = None
    #: The recipient gains this much of the damage that the action has dealt, in `leech_as`.
    leech: Annotated[Literal["half", "full"], ANY_CASE] | None = None
    leech_as: Annotated[Literal["heal", "temp-hp", "shields"], ANY_CASE] = "heal"
    #: Among an affliction's `stages`: the one that it belongs to.
    stage: Positive = 1
    #: Rolled for `rounds`.
    rounds_dice: DiceText | None = None
    #: What heightening a spell adds to its dice, or else to `value`.
    heighten: DiceText | None = None

    #: With quickened: the actions that its extra action can be, such as "strike" and "stride".
    only: Keywords = ()
    vs: Annotated[Literal["me", "ship", "side", "target"], ANY_CASE] | None = None
    #: Puts the condition or bonus on a station: a named one, "chosen" or "this".
    station: Keyword | None = None
    #: Its maker can Sustain it. With no `rounds`, it lasts to the end of their next turn.
    sustained: bool = False

    breaks: Keyword | None = Field(None, alias="break")
    repair_dc: Count | None = None
    fix: Keyword | None = None

    push: Count = 0
    pull: Count = 0
    #: Moves the user up to this far toward the target, whatever its heading.
    approach: Count = 0
    flip: bool = False
    #: The user moves up to this far, to where the GM says.
    move: NumberOrName = None

    #: In a reaction to a Strike: a penalty to its roll, and resistance to its damage.
    deflect: Count = 0
    resist: Count = 0
    #: Or it misses, whatever its roll.
    misses: bool = False
    #: Rolled for `resist`.
    resist_dice: DiceText | None = None
    #: In a reaction to a hit on an ally: the Strike lands on the user instead.
    intercept: bool = False
    #: In a reaction to a manipulate action: that action does nothing.
    disrupt: bool = False

    #: Other actions that are taken as part of this one, for free.
    use: Keywords = ()
    #: More damage for the Strikes in `use`. With a `condition`, for hits on whoever has that mark.
    extra: DamageText | None = None
    #: Dice in place of those Strikes' own.
    strike_dice: DiceText | None = None
    #: A circumstance bonus or penalty to those Strikes, and whether they find it off-guard.
    attack_bonus: Number = 0
    off_guard: bool = False
    #: The multiple attack penalty rises only once the action has made all its Strikes.
    same_penalty: bool = False
    #: Lets the user follow the hit with Grab, Knockdown or Push, or an improved one.
    allows: Keyword | None = None
    #: The recipient is immune to this action of this user's, for `rounds` or `until`.
    immune: bool = False
    #: Names a function in `actions.special_rules`, for what the keys above cannot express.
    rule: Keyword | None = None


Outcomes = Annotated[tuple[Outcome, ...], ONE_OR_MANY]


class Harder(Form):
    """A higher DC that better training may attempt, for a larger repair."""

    dc: Count
    extra: Count


class Action(Described):
    #: The ability in words. It is read into the other keys as its owner joins a fight.
    text: Text = ""
    #: A number of actions, or "reaction", "free" or "passive".
    cost: NumberOrName = 1
    #: The most actions that it may take, when the user chooses.
    max_cost: Count | None = None
    trigger: Annotated[Trigger, ANY_CASE] | None = None
    #: What must also be so for its trigger to count. The GM is shown it, and decides.
    trigger_if: Text = ""
    #: For a passive: the Strikes whose hits, or critical hits, set it off. "any" is all of them.
    after_hit: Keywords = ()
    after_critical_hit: Keywords = ()
    #: It needs every one of these working.
    station: Keywords = ()
    #: The lowest grade of station that grants it, from 0 for commercial.
    grade: Count = 0
    traits: Keywords = ()
    #: A spell's lowest rank. It spends a slot, unless it has the trait `cantrip` or `focus`.
    rank: Annotated[Positive, Field(le=10)] | None = None
    limit: LimitText | None = None
    recharge: DiceText | None = None
    #: The user's other actions that cannot be used until it has recharged.
    locks: Keywords = ()
    #: Names requirements in `actions.requirements`.
    needs: Keywords = ()
    #: A condition or effect that its target must have, or its user if it has no target.
    requires: Keyword | None = None
    #: The action that must have come just before it this turn.
    after: Keyword | None = None
    #: It is listed only while its requirements are met.
    situational: bool = False
    options: Keywords = ()
    #: Names a function in `actions.adjustments`, which alters the action before it is taken.
    adjust: Keyword | None = None

    target: Annotated[Literal["foe", "ally", "any", "self"], ANY_CASE] | None = None
    #: Zones, or feet on a deck, or "sensors".
    range: NumberOrName = None
    #: How near its target must be once `first` has moved the user, as for a ram.
    range_after_move: Count | None = None
    increment: Positive | None = None
    #: Its `range` is "any" only because that is not known, so the GM is asked once.
    ask_range: bool = False
    area: AreaText | None = None
    catches: Annotated[Literal["all", "foes"], ANY_CASE] = "all"
    #: It affects only the targets of which the GM says that this is so.
    proviso: Text = Field("", alias="if")
    #: How many a spell can be aimed at, from each rank on.
    targets: dict[int, Positive] = {}

    attack: NumberOrName = None
    check: Keywords = ()
    #: The target's statistic whose DC the check has to meet.
    against: Keyword | None = None
    save: Annotated[Save, ANY_CASE] | None = None
    #: Who makes the save and suffers the outcomes, when it is aimed at a ship.
    saved_by: Annotated[Literal["target", Aboard], ANY_CASE] = "target"
    dc: NumberOrName = None
    harder: dict[Keyword, Harder] = {}

    damage: DamageText | None = None
    #: Or the Strike whose damage it deals.
    damage_of: Keyword | None = None
    #: How much of it each degree of a save takes, where that is not as for a basic save.
    shares: dict[DegreeName, Annotated[Literal["none", "half", "full", "double"], ANY_CASE]] = {}
    #: Names a quantity in `actions.multipliers` that multiplies its dice and bonuses.
    times: Keyword | None = None
    #: Or the multiplier itself, from each ship level on.
    by_level: dict[int, Count] = {}
    #: What a spell adds to its damage for every `heighten_every` ranks above its lowest.
    heighten: DiceText | None = None
    heighten_every: Positive = 1

    first: Outcomes = ()
    critical_success: Outcomes = ()
    success: Outcomes = ()
    failure: Outcomes = ()
    critical_failure: Outcomes = ()
    effect: Outcomes = ()
    #: What happens each time it is Sustained. Its targets are those who hold its effects.
    on_sustain: Outcomes = ()
    #: What befalls each holder of a mark of this action's name, as that holder's turn ends.
    at_turn_end: Outcomes = ()
    #: The conditions and bonuses that others have for as long as they are within `aura`.
    in_aura: Outcomes = ()
    aura: Count = 0
    #: For an affliction: what each stage does, and how many rounds it can last in all.
    stages: Outcomes = ()
    max_rounds: Positive | None = None
    #: How long it takes to start, in words. The GM starts it by using it on its victim again.
    onset: Text = ""
    #: The stages that last a round, and so end with a save as the victim's turn does.
    each_round: Annotated[tuple[Positive, ...], ONE_OR_MANY] = ()

    @cached_property
    def by_degree(self) -> tuple[tuple[Outcome, ...], ...]:
        """The outcomes from critical failure up. The user's best defaults to its second best."""
        listed = (self.critical_failure, self.failure, self.success, self.critical_success)
        return with_criticals(listed, is_save=bool(self.save))

    @cached_property
    def save_shares(self) -> tuple[float, ...]:
        """The share of its damage at each degree of its save, from critical failure up."""
        pairs = zip(DEGREE_NAMES, BASIC_SAVE, strict=True)
        return tuple(_SHARES[self.shares[name]] if name in self.shares else n for name, n in pairs)

    @property
    def happens_unchosen(self) -> bool:
        """Whether its trigger sets it off unless the GM declines, as for an aura or upkeep."""
        if self.trigger is None:
            return False
        return self.cost == "passive" or self.trigger.startswith(("own-turn", "destroyed"))

    def follows(self, strike: "Action", *, critical: bool) -> bool:
        """Say whether a hit with this Strike sets it off."""
        named = self.after_hit + self.after_critical_hit if critical else self.after_hit
        return "any" in named or strike.key in named

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        return sum(self.by_degree, self.first + self.effect + self.stages)

    @property
    def marks_its_user(self) -> bool:
        """Whether it gives its user a mark of its own name, which its `after_hit` then needs."""
        return any(each.on == "self" and each.condition == self.name for each in self.effect)

    @cached_property
    def marks(self) -> tuple[Outcome, ...]:
        """Its outcomes that mark a target, so that hits on it deal `extra` damage."""
        return tuple(each for each in self.outcomes if each.condition and each.extra)

    @cached_property
    def aim(self) -> str:
        """Whom it targets: "foe", "ally", "any" or "self"."""
        hostile = self.attack is not None or self.save or self.against or self.damage
        return self.target or ("foe" if hostile else "self")

    @cached_property
    def fires_area(self) -> bool:
        """Whether it is a gunnery's Area Fire or Auto-Fire, whose area comes from the weapon."""
        return self.adjust in ("weapon-area", "weapon-cone")

    @cached_property
    def is_rolled(self) -> bool:
        return self.attack is not None or bool(self.save or self.check)

    def trait(self, name: str) -> str | None:
        """Return the value of a trait: "2" for "volley", if it has volley 2."""
        return _trait_value(self.traits, name)


@lru_cache(maxsize=1024)
def _trait_value(traits: tuple[str, ...], name: str) -> str | None:
    values = (each.removeprefix(f"{name}-") for each in traits if each.startswith(f"{name}-"))
    return next(values, None)
