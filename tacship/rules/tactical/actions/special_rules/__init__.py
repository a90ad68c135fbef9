"""The rules that content cannot declare. An outcome names one with `rule`."""

from collections.abc import Callable
from importlib import import_module

from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.special_rules import (
    compound,
    drones,
    hazards,
    piloting,
    preparing,
    recovering,
    sensors,
    smoke,
    sustain,
    systems,
)
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay

#: Takes the outcome that named it, whose other keys are its settings, and the recipient's id.
Rule = Callable[[TacticalPlay, Attempt, Outcome, str], None]

#: The rules of the basic actions, classes and spells, by module, which is imported on first use.
_BASIC = {
    "envoy": ("get_em", "into_position"),
    "footwork": (
        *("step", "crawl", "plan_tumble", "tumble", "stumble", "raise_shield"),
        *("hide", "stay_hidden", "sneak", "go_undetected", "be_seen"),
    ),
    "knowledge": ("stabilize", "botch_first_aid", "ask_level"),
    "magic": ("heal_all", "share_missiles", "widen_bless", "block_with_shield"),
    "mechanic": ("modify", "deploy_mine", "spend_deck_mine", "deploy_turret"),
    "mystic": ("transfer_vitality", "transmute_vitality"),
    "operative": ("drop_mark", "stride_first"),
    "solarian": ("attune", "weigh_down", "free_trip", "fortitude_or", "drag_zone"),
    "technomancer": ("overclock",),
    "witchwarper": ("warp", "sustain_field", "spend_insight"),
    "wrestling": (
        *("grapple", "let_go", "grapple_reversed", "escape", "slip_away", "shove"),
        *("loosen_grip", "knock_away", "regrip", "feint_backfires"),
    ),
    "zero_gravity": ("push_off", "trip", "trip_critically"),
}


def _imported_on_use(module: str, name: str) -> Rule:
    def rule(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
        getattr(import_module(f"{__name__}.{module}"), name)(play, attempt, outcome, who)

    return rule


RULES: dict[str, Rule] = {
    rule.__name__.replace("_", "-"): rule
    for module in (
        compound,
        drones,
        hazards,
        piloting,
        recovering,
        preparing,
        sensors,
        smoke,
        sustain,
        systems,
    )
    for rule in module.RULES
}
RULES |= {
    name.replace("_", "-"): _imported_on_use(module, name)
    for module, names in _BASIC.items()
    for name in names
}
