"""The rules that content cannot declare. An outcome names one with `rule`."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType

from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.content.actions import Outcome
from tacship.rules.tactical.mechanics.play import TacticalPlay

#: Takes the outcome that named it, whose other keys are its settings, and the recipient's id.
Rule = Callable[[TacticalPlay, Attempt, Outcome, str], None]

#: The functions of each module. A module is imported when one of its rules is first used.
BY_MODULE = {
    "compound": ("routine", "redirect", "clear_a_path"),
    "drones": (
        *("deploy_drone", "retrieve_drone", "spend_drone", "fetch_drone", "spend_intercept"),
        *("harry", "lay_mine", "spend_mine", "move_mine"),
    ),
    "envoy": ("get_em", "into_position"),
    "footwork": (
        *("step", "crawl", "plan_tumble", "tumble", "stumble", "raise_shield", "hide"),
        *("stay_hidden", "sneak", "go_undetected", "be_seen"),
    ),
    "hazards": ("disable", "set_off", "counteract", "snare"),
    "knowledge": ("stabilize", "botch_first_aid", "ask_level", "recall"),
    "magic": ("heal_all", "share_missiles", "widen_bless", "block_with_shield"),
    "mechanic": ("modify", "deploy_mine", "spend_deck_mine", "deploy_turret"),
    "mystic": ("transfer_vitality", "transmute_vitality"),
    "operative": ("drop_mark", "stride_first"),
    "piloting": ("boost", "afterburn", "nova_dash", "close_in", "brace", "stick_to_cover"),
    "preparing": ("aid", "ready"),
    "recovering": ("learn_sickness_dc", "ease_condition", "assist_recovery", "refocus", "rest"),
    "sensors": ("seek", "security_scan", "identify_all", "identify_one", "sense_magic"),
    "smoke": ("smoke",),
    "solarian": ("attune", "weigh_down", "free_trip", "fortitude_or", "drag_zone"),
    "sustain": ("sustain",),
    "systems": (
        *("cancel_damage", "skip_shields", "foliage", "spend_shields", "fortify", "repair_self"),
        *("jump_start", "emergency_repairs", "swap_weapons", "toggle", "survival_check"),
        "heroic_recovery",
    ),
    "technomancer": ("overclock",),
    "witchwarper": ("warp", "sustain_field", "spend_insight"),
    "wrestling": (
        *("grapple", "let_go", "grapple_reversed", "escape", "slip_away", "shove", "loosen_grip"),
        *("knock_away", "regrip", "feint_backfires"),
    ),
    "zero_gravity": ("push_off", "trip", "trip_critically"),
}


@cache
def _imported(module: str) -> ModuleType:
    return import_module(f"{__name__}.{module}")


def _imported_on_use(module: str, name: str) -> Rule:
    def rule(play: TacticalPlay, attempt: Attempt, outcome: Outcome, who: str) -> None:
        getattr(_imported(module), name)(play, attempt, outcome, who)

    return rule


RULES: dict[str, Rule] = {
    name.replace("_", "-"): _imported_on_use(module, name)
    for module, names in BY_MODULE.items()
    for name in names
}
