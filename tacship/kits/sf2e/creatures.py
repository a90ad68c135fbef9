"""The stat block and the state of anything that fights by Starfinder 2e's rules."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field, ValidationInfo, field_validator

from tacship.core.models import ANY_CASE, ONE_OR_MANY, Count, Keyword, Keywords, Name, Number, reads
from tacship.core.state.effects import Effect, Modifier
from tacship.core.state.fight import PARTY
from tacship.kits.resources import left
from tacship.kits.sf2e.class_slots import class_slots
from tacship.kits.sf2e.content import CONDITIONS, Condition
from tacship.kits.sf2e.elite_weak import MODIFIER, Adjustment, adjusted_hp, adjusted_level
from tacship.kits.shields import ShieldedCombatant, ShieldedStatBlock
from tacship.kits.spell_slots import Slots, as_resources

Level = Annotated[Number, Field(ge=-1, le=25)]
Size = Annotated[Literal["tiny", "small", "medium", "large", "huge", "gargantuan"], ANY_CASE]

#: For each size: the side of its space in squares, and its reach in feet if tall and if long.
SPACES = {
    "tiny": (1, 0, 0),
    "small": (1, 5, 5),
    "medium": (1, 5, 5),
    "large": (2, 10, 5),
    "huge": (3, 15, 10),
    "gargantuan": (4, 20, 15),
}

#: What is immune to mental effects is immune to these.
MENTAL_CONDITIONS = frozenset({"confused", "controlled", "fascinated", "fleeing", "frightened"})
_STONE_HARDNESS = 8
#: The key under which Focus Points are counted.
FOCUS = "focus-points"


class Sf2eStatBlock(ShieldedStatBlock, defer_build=True):
    level: Level | None = None
    #: The other keys hold the printed numbers, without it.
    adjustment: Annotated[Adjustment, ANY_CASE] = "none"
    size: Size | None = None
    #: In feet, if it is not the usual one for its size.
    reach: Count | None = None
    traits: Keywords = ()
    ac: Number | None = None
    speed: Count | None = None
    fortitude: Number | None = None
    reflex: Number | None = None
    will: Number | None = None
    perception: Number | None = None
    hardness: Count = 0
    immunities: Keywords = ()
    weaknesses: dict[Keyword, Count] = {}
    resistances: dict[Keyword, Count] = {}
    #: At 0 it is dying, as the party would be, instead of being out at once.
    important: bool = False
    #: Once in the fight, damage that would leave it at 0 leaves it at 1.
    last_stand: bool = False

    # Characters.
    character_class: Keyword | None = Field(None, alias="class")
    #: The choice that its class makes at level 1, such as a fighting style or a paradox.
    subclass: Keyword | None = None
    feats: Keywords = ()
    strength: Number | None = None
    intelligence: Number | None = None
    charisma: Number | None = None
    #: How many dice a solarian's weapon and flare have.
    solar_dice: Annotated[Count, Field(ge=1, le=10)] = 1
    class_dc: Number | None = None
    spell_attack: Number | None = None
    spell_dc: Number | None = None
    hero_points: Annotated[Count, Field(le=3)] = 1
    #: Its Constitution modifier, for holding its breath.
    con: Number | None = None
    #: Free hands.
    hands: Count = 2
    #: The bonus to AC of the shield that it carries, once raised.
    shield_bonus: Count | None = None
    #: The conditions that it starts the fight with.
    doomed: Annotated[Count, Field(le=3)] = 0
    drained: Count = 0
    fatigued: Annotated[Count, Field(le=1)] = 0
    #: How many it has of each consumable.
    items: dict[Keyword, Count] = {}
    #: The names of library spells, of its own actions, or of spells that the app does not know.
    spells: Annotated[tuple[Name, ...], ONE_OR_MANY] = ()
    slots: Slots = ()
    focus: Count | None = None
    #: How many of each of its `resources` were spent before the fight.
    spent: dict[Keyword, Count] = {}

    # Hazards.
    complex: bool = False
    stealth: Number | None = None
    stealth_dc: Number | None = None
    #: At this many Hit Points or fewer it stops working.
    broken_threshold: Count = 0
    counteract_dc: Number | None = None
    counteract_rank: Count | None = None

    @field_validator("slots", mode="before", json_schema_input_type=Slots | Literal["class"])
    @classmethod
    def _slots_of_class(cls, typed: object, earlier: ValidationInfo) -> object:
        if typed not in ("class", ["class"]):
            return typed
        name, level = earlier.data.get("character_class"), earlier.data.get("level")
        if level is None or not (slots := class_slots(name, level)):
            raise ValueError(
                "can be 'class' only for a mystic, technomancer or witchwarper with a level"
            )
        return slots

    def on_file(self, field: str) -> int | None:
        """Its Hit Points include any adjustment. For other numbers that is a modifier."""
        typed = super().on_file(field)
        if field == "hp" and self.adjustment != "none" and typed and self.level is not None:
            return adjusted_hp(typed, self.level, self.adjustment)
        return typed

    @property
    def adjusted_level(self) -> int | None:
        """The level that it counts as, for XP and for effects that compare levels."""
        return None if self.level is None else adjusted_level(self.level, self.adjustment)

    @property
    def adjustment_modifiers(self) -> tuple[Modifier, ...]:
        """What being elite or weak adds to each of its checks and DCs."""
        if self.adjustment == "none":
            return ()
        return (Modifier(MODIFIER[self.adjustment], self.adjustment),)

    def adjusted_dc(self, printed: int) -> int:
        return printed + MODIFIER[self.adjustment]

    @property
    def resources(self) -> Mapping[str, int]:
        """How many it starts with of each thing that `kits.resources` counts, by slug."""
        if not self.spell_slots and self.focus is None:
            return self.items
        focus = {} if self.focus is None else {FOCUS: self.focus}
        return {**self.items, **as_resources(self.spell_slots), **focus}

    @property
    def spell_slots(self) -> tuple[int, ...]:
        """How many slots it has of each rank, from rank 1."""
        return self.slots


class DyingTrack(NamedTuple):
    """The names and the limit that the dying rules use for one kind of combatant."""

    name: str
    #: The condition that it is in at 0 Hit Points.
    helpless: str
    #: The condition that rises each time it stops dying.
    wound: str
    #: At this value it is out of the fight, with `fate` as the reason.
    fatal: int
    fate: str
    check: str


DYING = DyingTrack("dying", "unconscious", "wounded", 4, "dead", "Recovery Check")


class Sf2eCombatant(ShieldedCombatant, defer_build=True):
    #: The rulebook's conditions. A rule set may extend them.
    CONDITIONS: ClassVar[Mapping[str, Condition]] = CONDITIONS
    #: The names of effects that are bookkeeping, and would only crowd the log and the sheets.
    QUIET: ClassVar[frozenset[str]] = frozenset()

    sheet: Sf2eStatBlock
    actions: int = 3
    #: While one of its actions is quickened's limited one: the keys of what that can be.
    quickened_for: tuple[str, ...] = ()
    reaction: bool = True
    #: For each limited action: the uses so far, and the round in which they lapse.
    uses: dict[str, tuple[int, int]] = {}
    hero_points: int = 0
    #: How many are left of each of its sheet's `resources`, once that has changed.
    remaining: dict[str, int] = {}
    #: Since it was last safe from vacuum: the rounds of breath that it has used, and its turns.
    breath_used: int = 0
    turns_exposed: int = 0

    @cached_property
    @reads("effects")
    def condition_effects(self) -> list[Effect]:
        """Those of its effects that are the rulebook's conditions."""
        return [effect for effect in self.effects if effect.name in self.CONDITIONS]

    @cached_property
    @reads("effects", "hp", "kind", "sheet", "side")
    def conditions_against_all(self) -> Mapping[str, int]:
        """The conditions that it is under whomever a roll involves."""
        if not self.condition_effects and self.hp != 0:
            return {}
        return self.conditions_from([each for each in self.condition_effects if each.vs is None])

    @cached_property
    @reads("effects", "hp", "kind", "out", "sheet", "side")
    def why_helpless(self) -> str | None:
        """The condition or fate that stops it from acting at all, if any."""
        if self.out or not (held := self.conditions_against_all):
            return self.out
        causes = ("unconscious", "petrified", "paralyzed", "stunned", self.dying_track.helpless)
        return next((name for name in causes if name in held), None)

    def conditions_from(self, effects: Iterable[Effect]) -> Mapping[str, int]:
        """Return what these `condition_effects`, and being at 0 Hit Points, put it under."""
        pending = [(effect.name, effect.value or 1) for effect in effects if effect.part is None]
        if self.hp == 0 and (self.is_ship or self.is_creature):
            pending.append((self.dying_track.helpless, 1))
        found: dict[str, int] = {}
        overridden: list[str] = []
        while pending:
            name, value = pending.pop()
            found[name] = max(found.get(name, 0), value)
            condition = self.CONDITIONS[name]
            pending += [(each, 1) for each in condition.implies if each not in self.immunities]
            overridden += condition.overrides
        for name in overridden:
            found.pop(name, None)
        return found

    def immunities_of_its_kind(self) -> frozenset[str]:
        """Those that follow from what it is."""
        return frozenset()

    @cached_property
    @reads("kind", "sheet")
    def lasting_immunities(self) -> frozenset[str]:
        immune = self.immunities_of_its_kind().union(self.sheet.immunities)
        return immune | MENTAL_CONDITIONS if "mental" in immune else immune

    @cached_property
    @reads("effects", "kind", "sheet")
    def immunities(self) -> frozenset[str]:
        immune = self.lasting_immunities
        for effect in self.condition_effects:
            if more := self.CONDITIONS[effect.name].immune:
                immune = immune.union(more)
        return immune

    def immunities_against(self, traits: Collection[str]) -> frozenset[str]:
        """Its immunities, less any that an effect with these traits gets past."""
        return self.immunities

    @property
    def hardness(self) -> int:
        return _STONE_HARDNESS if self.has("petrified") else self.sheet.hardness

    @property
    def reach(self) -> int:
        """Its natural reach in feet. It is tall unless it has the trait `long`."""
        if self.sheet.reach is not None:
            return self.sheet.reach
        _, tall, long = SPACES[self.sheet.size or "medium"]
        return long if "long" in self.sheet.traits else tall

    @property
    def items_left(self) -> dict[str, int]:
        """Map the name of each of its items to how many are left."""
        return {key.replace("-", " "): left(self, key) or 0 for key in self.sheet.items}

    @property
    def dying_track(self) -> DyingTrack:
        return DYING

    @property
    def dying_value(self) -> int:
        """The value of its dying condition, or 0 if it is out of the fight."""
        return 0 if self.out else self.value(self.dying_track.name)

    @property
    def can_be_dying(self) -> bool:
        """Whether it is dying at 0 Hit Points, instead of being out at once."""
        return self.is_creature and (self.side == PARTY or self.sheet.important)

    def tie_rank(self) -> int:
        """The lower goes first on equal initiative: an enemy beats the party."""
        return 2 if self.side == PARTY else 1
