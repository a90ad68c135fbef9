"""The basic actions on a `use` line: the menu, their names, and the square that one is to."""

from tacship.core.commands.answers import Mode
from tacship.core.commands.line_edits import Chosen, chosen_since
from tacship.core.commands.words import Words
from tacship.core.names import matching, slug
from tacship.core.views.models import ARROWS, LineEdit
from tacship.kits.d20.rolls import is_d20_result
from tacship.kits.decks.destinations import steer_on_deck
from tacship.kits.decks.plan import read_square
from tacship.kits.decks.positions import places
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.classes import class_actions
from tacship.rules.tactical.actions.spells import spell_actions
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.state.fight import TacticalFight, Unit


def show_menu(play: TacticalPlay, words: Words, actor: Unit, own: dict[str, Attempt]) -> None:
    """While the action's name is being typed, show those that it could be in place of the sheet."""
    if play.answers.mode is not Mode.PREVIEW or not actor.is_creature:
        return
    typed = slug(" ".join(word.text for word in words.ahead()))
    if typed and not words.typing.text:
        return
    # Imported here to keep launch short.
    from tacship.rules.tactical.views.action_menu import action_menu

    play.menu = action_menu(play.fight, actor, own, typed)


def own_first(
    fight: TacticalFight,
    actor: Unit,
    typed: str,
    listed: dict[str, Attempt],
    every: dict[str, Attempt],
) -> dict[str, Attempt]:
    """Return the actions among which a name, or the start of one, is to be found.

    The start of a name means a listed action of its station or its sheet first, then one of its
    class or its spells, then a listed basic action, and last any other.
    """
    not_basic = {key: attempt for key, attempt in listed.items() if not attempt.is_basic}
    if typed in every:
        is_unlisted_basic = every[typed].is_basic and typed not in listed
        # With nothing to Escape from, `escape` is short for Escape Pod.
        is_short = is_unlisted_basic and any(key.startswith(f"{typed}-") for key in not_basic)
        return not_basic if is_short else every
    learned = {action.key for action in (*class_actions(fight, actor), *spell_actions(actor))}
    own = {key: each for key, each in not_basic.items() if each.station or key not in learned}
    return next((each for each in (own, not_basic, listed) if matching(typed, each)), every)


def read_destination(
    play: TacticalPlay, words: Words, attempt: Attempt, chosen: dict[str, Chosen]
) -> bool:
    """Read `to PLACE`, for an action that moves its user. The `to` may be left out."""
    if "to" not in attempt.action.options or "to" in attempt.words:
        return False
    known = places(play.fight.vessel(play[attempt.actor]))
    is_bare_place = attempt.action.aim == "self"
    if is_bare_place:
        words.offer(known)
    start, word = words.index, words.peek()
    if word is None:
        return False
    if word.keyword == "to":
        words.take("to")
        words.offer(known)
    elif (
        # With nothing to roll, D4 is a square and not a die.
        (attempt.action.is_rolled and (is_d20_result(word) or word.is_amount))
        or word.keyword in ("dc", "skill")
        or not (is_bare_place or (read_square(word.text) and slug(word.text) not in play.names()))
    ):
        return False
    attempt.words["to"] = words.take("the square").text
    chosen["to"] = chosen_since(words, start, attempt.words["to"])
    return True


def offer_arrows(play: TacticalPlay, words: Words, attempt: Attempt, span: Chosen | None) -> None:
    """Let the arrows move the square that an action is to. `span` is where the line names one."""
    actor = play[attempt.actor]
    if "to" not in attempt.action.options or actor.square is None or play.reactions:
        return
    line, answers = words.line, play.answers.typed
    end = answers[0].start if answers else len(line.rstrip(" !"))
    start, end = (span.start, min(span.end, end)) if span else (end, end)
    for key, (dx, dy) in ARROWS.items():
        square = steer_on_deck(play.fight, actor, attempt.words.get("to", ""), dx, dy)
        moved = f"{line[:start].rstrip()} to {square} {line[end:].lstrip()}"
        play.arrows.append(LineEdit(key, square, moved))
