"""`use`: reading an action, its targets, its options and its answers."""

from collections.abc import Callable, Iterable

from tacship.core.commands.line_edits import Chosen, chosen_since, offer_steps
from tacship.core.commands.targets import BEFORE_A_ROLL, is_list, maybe_who, mover
from tacship.core.commands.words import Words, find, whole_name_length
from tacship.core.errors import Refusal, unknown
from tacship.core.names import matching, slug, spelled
from tacship.kits.d20.rolls import is_d20_result, refuse_name_or_total
from tacship.rules.tactical.actions import available, targeting
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.choices import NUMBER_CHOICES, WORD_CHOICES, choice_names
from tacship.rules.tactical.actions.legality import is_listed
from tacship.rules.tactical.actions.options import ActionOption
from tacship.rules.tactical.actions.perform import perform
from tacship.rules.tactical.actions.special_rules.preparing import STRIDE
from tacship.rules.tactical.commands import aiming, basic_actions
from tacship.rules.tactical.commands.grid_rulings import offer_rulings, read_ruling
from tacship.rules.tactical.content import SPELLS
from tacship.rules.tactical.content.actions import Action
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.stations import helmers
from tacship.rules.tactical.state.fight import TacticalFight, Unit

_CHOICES = {*NUMBER_CHOICES, *WORD_CHOICES}
#: Reads a term that only its own verb takes, and says whether there was one.
Reader = Callable[[Words, Attempt, dict[str, Chosen]], bool]


def use(play: TacticalPlay, words: Words) -> None:
    attempt = _read_action(play, words, mover(play))
    if attempt.is_basic and attempt.action.key == "ready":
        attempt.to_ready = _read_readied(play, words, play[attempt.actor])
    take(play, attempt, words)


def _read_readied(play: TacticalPlay, words: Words, actor: Unit) -> Attempt | None:
    """Read the action that follows `ready`, with any target and options."""
    # Only `move` is completed, since `stride` would get in the way of `strike`.
    word = words.peek()
    if actor.is_creature and words.keyword(
        "stride" if word and word.keyword == "stride" else "move"
    ):
        return Attempt(actor.id, STRIDE)
    if not words:
        return None
    attempt = _read_library_spell(play, words, actor) or _read_action(play, words, actor)
    _read_rest(play, words, attempt)
    return attempt


def _read_library_spell(play: TacticalPlay, words: Words, actor: Unit) -> Attempt | None:
    """Take the whole name of a spell that is not on its sheet, which anyone can cast."""
    own = _by_key(available.granted(play.fight, actor))
    length = whole_name_length(words.ahead(), SPELLS)
    if not actor.is_creature or length <= whole_name_length(words.ahead(), own):
        return None
    spell = words.whole_name(SPELLS)
    return Attempt(actor.id, spell) if spell else None


def take(
    play: TacticalPlay,
    attempt: Attempt,
    words: Words,
    usual: str | None = None,
    read_more: Reader | None = None,
) -> None:
    """Read the rest of the line for an action, and take it, at `usual` if it names no target."""
    start = words.ahead()[0].start if words else len(words.line)
    chosen = _read_rest(play, words, attempt, read_more)
    if usual and not attempt.targets:
        attempt.targets.append(usual)
    action = attempt.action
    option = ActionOption(play.fight, Attempt(attempt.actor, action, attempt.station))
    offer_steps(play, words, option, chosen, next(iter(attempt.targets), None))
    offer_rulings(play, words, attempt, chosen)
    basic_actions.offer_arrows(play, words, attempt, chosen.get("to"))
    if isinstance(action.cost, int) and "actions" not in action.options:
        most = action.max_cost or action.cost
        if not action.cost <= attempt.cost <= most:
            span = f"{action.cost} to {most}" if most > action.cost else action.cost
            play.forbid(f"{action.name} takes {span} of your actions")
    with aiming.arrows_offered(play, attempt, words, start, chosen):
        perform(play, attempt)


def _read_rest(
    play: TacticalPlay, words: Words, attempt: Attempt, read_more: Reader | None = None
) -> dict[str, Chosen]:
    """Read its targets, options and answers. Return the options."""
    chosen: dict[str, Chosen] = {}
    while words or not words.typing.text:
        if (word := words.peek()) and slug(word.text) not in play.names():
            words.unglue(NUMBER_CHOICES)
        if read_more and read_more(words, attempt, chosen):
            continue
        if read_ruling(play, words, attempt, chosen):
            continue
        if aiming.read_aim(play, words, attempt, chosen):
            continue
        if basic_actions.read_destination(play, words, attempt, chosen):
            continue
        if not play.answers.typed and _read_target(play, words, attempt):
            continue
        if _read_option(words, attempt, chosen):
            continue
        if not words:
            break
        words.offer(station.id for who in attempt.targets for station in play[who].stations)
        play.answers.typed.append(words.take("an answer"))
    return chosen


def _by_key(attempts: Iterable[Attempt]) -> dict[str, Attempt]:
    found: dict[str, Attempt] = {}
    for attempt in attempts:
        found.setdefault(attempt.action.key, attempt)
    return found


def known_actions(
    fight: TacticalFight, actor: Unit
) -> tuple[dict[str, Attempt], dict[str, Attempt]]:
    """Return by key the actor's listed actions, and every action that a command may name."""
    own = available.granted(fight, actor)
    if actor.kind == "ship":
        # An order to the ship goes to whoever helms the station for it.
        crew = helmers(fight, actor).values()
        own += [a for unit in crew for a in available.granted(fight, unit) if a.station]
    listed = _by_key(attempt for attempt in own if is_listed(fight, attempt))
    every = _by_key([*own, *available.elsewhere(fight, actor)])
    if strike := available.named(fight, actor, "strike"):
        every.setdefault("strike", strike)
    if actor.is_creature:
        # Its own unarmed Strikes come before the fist that everyone has.
        every.setdefault("unarmed", next(each for each in own if "unarmed" in each.action.traits))
    return listed, every


def _read_action(play: TacticalPlay, words: Words, actor: Unit) -> Attempt:
    # In `use fire drake`, the action comes before a ship called Fire Drake.
    words.separate()
    own = _by_key(available.granted(play.fight, actor))
    basic_actions.show_menu(play, words, actor, own)
    words.join(whole_name_length(words.ahead(), own))
    refuse_name_or_total(play, words, own)
    word = words.peek()
    # A whole name needs no search of every station, unless it is still to be completed.
    if word and word is not words.typing and word.keyword != "strike":
        whole = own.get(slug(word.keyword))
        if whole and is_listed(play.fight, whole):
            words.take("the action")
            return whole
    listed, every = known_actions(play.fight, actor)
    if gear := aiming.read_gear(words, actor, listed, every):
        return gear
    words.join(whole_name_length(words.ahead(), every))
    word = words.peek()
    if word is not None and word.quoted and not spelled(slug(word.text), every):
        words.take("the action")
        return Attempt(actor.id, Action(name=word.text, options=("actions",), target="self"))
    likeliest = listed
    if word:
        likeliest = basic_actions.own_first(play.fight, actor, slug(word.text), listed, every)
    if likeliest is not every:
        words.offer(listed)
        attempt = words.name("action", likeliest)
    else:
        attempt = words.name(f"action of {actor.name}'s", every)
    if attempt.action.key == "strike":
        return strike_for(play, words, actor) or attempt
    return attempt


def strike_for(play: TacticalPlay, words: Words, actor: Unit) -> Attempt | None:
    """Return the gunnery's Strike if the next word is a ship, or the actor's for a creature."""
    word, names = words.peek(), play.names()
    if not word or is_d20_result(word) or not actor.is_creature:
        return None
    found = matching(slug(play.real_name(word.text)), names)
    if not found:
        return None
    at_ship = all(play[names[key]].in_space for key in found)
    options = [*available.granted(play.fight, actor), *available.elsewhere(play.fight, actor)]
    strikes = (each for each in options if each.action.attack is not None)
    if at_ship:
        return next((each for each in strikes if each.action.adjust == "weapon"), None)
    return next((each for each in strikes if each.station is None), None)


def _read_option(words: Words, attempt: Attempt, chosen: dict[str, Chosen]) -> bool:
    words.offer(choice_names(attempt.action))
    word = words.peek()
    if word is None or word.keyword not in _CHOICES:
        return False
    start, option = words.index, words.take("an option").keyword
    if option not in choice_names(attempt.action) and option != "actions":
        raise Refusal(f"{attempt.action.name} has no '{option}' option")
    if option in NUMBER_CHOICES:
        attempt.numbers[option] = words.number(option, *NUMBER_CHOICES[option])
    else:
        attempt.words[option] = words.one_of(option, [*WORD_CHOICES[option], *attempt.action.check])
    value = attempt.numbers[option] if option in NUMBER_CHOICES else attempt.words[option]
    chosen[option] = chosen_since(words, start, value)
    return True


def _read_target(play: TacticalPlay, words: Words, attempt: Attempt) -> bool:
    word, action, fight = words.peek(), attempt.action, play.fight
    if word is not None and (word.keyword in _CHOICES or is_d20_result(word) or word.is_amount):
        return False
    if action.aim == "self" and action.outcomes and not action.area:
        return False

    def fits(unit: Unit) -> bool:
        return targeting.fits(fight, attempt, unit) and unit.id not in attempt.targets

    def expected(unit: Unit) -> bool:
        friendly = unit.side == fight[attempt.actor].side
        return fits(unit) and friendly == (action.aim == "ally")

    # After a target, a station's name is an answer even if it could start a ship's.
    stations = [station.id for who in attempt.targets for station in play[who].stations]
    exact = word is not None and spelled(slug(word.text), play.names())
    if word and matching(slug(word.text), stations) and not exact:
        return False
    if action.is_rolled:
        refuse_name_or_total(play, words, play.names(fits))
    found = (not exact and maybe_who(play, words, expected)) or maybe_who(play, words, fits)
    if found:
        attempt.targets.append(found)
        is_list(play, words, found, BEFORE_A_ROLL)
    elif word is not None and not attempt.targets and not _chooses(action):
        if find(word.text, play.names()):
            raise Refusal(f"{action.name} can be aimed only at something on the sensor map")
        raise unknown(word.text, "target", play.names(expected))
    return bool(found)


def _chooses(action: Action) -> bool:
    """Say whether the action asks for a choice, so that a name after it need not be a target."""
    return not action.is_rolled and any(
        o.station or o.breaks or o.fix or o.rule or o.use for o in action.outcomes
    )
