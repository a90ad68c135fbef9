"""`use`: reading an action, its target and its options."""

from dataclasses import replace

from tacship.core.commands.line_edits import Chosen, chosen_since, offer_steps
from tacship.core.commands.targets import maybe_who, mover, refuse_list
from tacship.core.commands.words import Word, Words, whole_name_length
from tacship.core.errors import Refusal, unknown
from tacship.core.names import begins, listing, matching, slug, spelled
from tacship.kits.d20.rolls import ROLL_MODES, is_d20_result, refuse_name_or_total
from tacship.kits.decks.positions import find_place
from tacship.rules.void.actions.attempt import Attempt, granted, station_attempts, targets
from tacship.rules.void.actions.legality import why_not
from tacship.rules.void.actions.options import ActionOption
from tacship.rules.void.actions.perform import perform
from tacship.rules.void.actions.repairs import EASED_BY_MINUTES
from tacship.rules.void.content.actions import Cost
from tacship.rules.void.mechanics.action_costs import COST_NAMES, pay
from tacship.rules.void.mechanics.critical_effects import CHOICES, refuse_named_effect, take_answers
from tacship.rules.void.mechanics.play import VoidPlay
from tacship.rules.void.state.fight import Unit, is_tangible

COSTS: dict[str | None, Cost] = {"bonus": "bonus", "reaction": "reaction", "free": "free"}


def read_cost(words: Words) -> Cost:
    return COSTS.get(words.keyword("action", "bonus", "reaction", "free"), "action")


def acting(play: VoidPlay, example: str) -> Unit:
    if play.who is None and play.fight.in_phase:
        raise Refusal("Ships only move in the Starship Phase. Actions come on the crew's turns")
    return mover(play, example)


def use(play: VoidPlay, words: Words) -> None:
    actor, word = acting(play, "use fly"), words.peek()
    own = granted(play.fight, actor)
    every = [*own, *station_attempts(play.fight, actor, play.fight.vessel(actor).stations)]
    if word and word.quoted and all(attempt.key != slug(word.text) for attempt in every):
        name, cost = words.take("the action").text, read_cost(words)
        pay(play, actor.id, cost)
        play.log(f"{play.called(actor.id)}: {name} ({COST_NAMES.get(cost, cost)})")
        return
    attempt = _read_action(play, words, own, every)
    chosen: dict[str, Chosen] = {}
    while _read_term(play, words, attempt, chosen):
        continue
    offer_steps(play, words, ActionOption(play.fight, attempt), chosen, attempt.target)
    rest = words.rest()
    effect = next((at for at, each in enumerate(rest) if each.keyword in CHOICES), len(rest))
    attempt.roll_modes += [(w.keyword, "") for w in rest[:effect] if w.keyword in ROLL_MODES]
    take_answers(play, [*(w for w in rest[:effect] if w.keyword not in ROLL_MODES), *rest[effect:]])
    _refuse_unused(play, attempt)
    perform(play, attempt)


def _refuse_unused(play: VoidPlay, attempt: Attempt) -> None:
    """Refuse the options that this action has no use for."""
    weapon, action = attempt.weapon, attempt.action
    if attempt.roll_modes and not action.check and (weapon is None or weapon.focusing):
        raise Refusal(f"{attempt.name} rolls no d20, so it takes no {attempt.roll_modes[0][0]}")
    if action.rule != "fire":
        refuse_named_effect(play, f"{attempt.name} cannot bring one")


def _read_action(play: VoidPlay, words: Words, own: list[Attempt], every: list[Attempt]) -> Attempt:
    """Read an action's name. If it fits several, the next word may name a weapon or station."""
    # In `use fire drake`, the action comes before a ship called Fire Drake.
    words.separate()
    keys = [attempt.key for attempt in every]
    words.join(whole_name_length(words.ahead(), keys))
    refuse_name_or_total(play, words, keys)
    words.offer(attempt.key for attempt in own)
    typed = slug(words.take("the action").text)
    exact = [each for each in every if spelled(typed, (each.key, each.action.key))]
    found = [each for each in exact if each in own] or exact
    found = found or [each for each in own if begins(typed, each.key)]
    found = found or [each for each in every if begins(typed, each.key)]
    if not found or not typed:
        raise unknown(typed, "action", [attempt.key for attempt in own])
    word = words.peek()
    if word and not is_d20_result(word) and not matching(slug(word.text), play.names(is_tangible)):
        picked = [each for each in found if matching(slug(word.text), _weapon_and_station(each))]
        if picked:
            found, words.index = picked, words.index + 1
    usable = [each for each in found if not why_not(play.fight, replace(each))] or found[:1]
    if len({each.action.key for each in usable}) > 1:
        raise Refusal(f"'{typed}' could be {listing(dict.fromkeys(each.key for each in usable))}")
    return usable[0]


def _weapon_and_station(attempt: Attempt) -> list[str]:
    weapon, station = attempt.weapon, attempt.station
    return [*([weapon.key] if weapon else ()), *([station.id] if station else ())]


def _read_term(play: VoidPlay, words: Words, attempt: Attempt, chosen: dict[str, Chosen]) -> bool:
    """Read one target or option into the attempt. Say whether there was one."""
    action, word, start = attempt.action, words.peek(), words.index
    if roll_mode := words.keyword(*ROLL_MODES):
        attempt.roll_modes.append((roll_mode, ""))
        return True
    if action.rule in ("repair", "patch") and words.option("minutes"):
        attempt.minutes = words.number("minutes")
        if attempt.minutes not in EASED_BY_MINUTES:
            raise Refusal("A repair takes an action, or minutes 1, 10 or 60")
        chosen["minutes"] = chosen_since(words, start, attempt.minutes)
        return True
    # With no roll to make, n3 is a square.
    rolled = word and is_d20_result(word) and action.rule != "extinguish"
    if word and (rolled or word.keyword in CHOICES or _is_number(play, word)):
        return False
    if action.target != "self" and attempt.target is None:
        legal = {unit.id for unit in targets(play.fight, attempt)}
        if attempt.weapon or action.check:
            refuse_name_or_total(play, words, play.names(lambda unit: unit.id in legal))
        attempt.target = maybe_who(play, words, lambda unit: unit.id in legal)
        if word and attempt.target is None:
            raise unknown(word.text, "target", sorted(legal))
        if attempt.target:
            refuse_list(play, words, attempt.target, attempt.name)
        return attempt.target is not None
    if word and action.rule in ("extinguish", "patch", "reactivate") and attempt.square is None:
        attempt.square = find_place(play[attempt.ship], words.take("the place").text)
        return True
    return False


def _is_number(play: VoidPlay, word: Word) -> bool:
    return word.text[:1].isdecimal() and not spelled(slug(word.text), play.names())
