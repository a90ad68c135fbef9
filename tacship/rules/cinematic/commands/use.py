"""Reading the `use`, `routine` and `role` commands."""

from collections.abc import Callable, Mapping

from tacship.core.commands.line_edits import Chosen, chosen_since, offer_steps
from tacship.core.commands.targets import maybe_who, mover, refuse_list, who
from tacship.core.commands.words import Words, whole_name_length
from tacship.core.errors import Refusal, unknown
from tacship.core.names import slug, spelled
from tacship.kits.d20.rolls import refuse_name_or_total
from tacship.rules.cinematic.actions.attempt import actions_of
from tacship.rules.cinematic.actions.options import ActionOption, CinematicOption, RoutineOption
from tacship.rules.cinematic.content.actions import Action
from tacship.rules.cinematic.mechanics.play import CinematicPlay
from tacship.rules.cinematic.mechanics.seats import role_name, why_no_seat
from tacship.rules.cinematic.state.fight import Unit
from tacship.rules.cinematic.views.action_menu import action_menu

_NO_ROLE = "none"
_Reader = Callable[[Mapping[str, str]], str | None]


def use(play: CinematicPlay, words: Words) -> None:
    actor = mover(play, "use aid")
    known = actions_of(play.fight, actor)
    # In `use scan probe`, the action comes before a threat called Scan Probe.
    words.separate()
    words.join(whole_name_length(words.ahead(), known))
    word = words.peek()
    if word and word.quoted and not spelled(slug(word.text), known):
        action = Action(name=words.take("the action").text, cost=1)
        if words.option("actions"):
            action = action.but(cost=words.number("the actions", 0, 3))
    else:
        action = words.name(f"action of {actor.name}'s", known)
    _read_and_perform(play, words, ActionOption(play.fight, actor.id, action))


def routine(play: CinematicPlay, words: Words) -> None:
    threat = mover(play, "routine")
    if not threat.is_threat:
        raise Refusal(f"{threat.name} is no threat, and has no routine")
    _read_and_perform(play, words, RoutineOption(play.fight, threat.id))


def _read_and_perform(play: CinematicPlay, words: Words, option: CinematicOption) -> None:
    """Read a target and choices in any order. What follows them answers the rolls."""
    target: str | None = None
    chosen: dict[str, Chosen] = {}
    while word := words.peek():
        # A skill in full comes before the start of a name, and that before the start of a skill.
        if _read_choice(words, option, chosen, words.whole_name):
            continue
        if option.is_answer(word):
            break
        if target is None and (target := _read_target(play, words, option)):
            continue
        if not _read_choice(words, option, chosen, words.maybe_name):
            skills = [str(v) for choice in option.choices.values() for v in choice.values or ()]
            raise unknown(word.text, "target or skill", [*option.candidates, *skills])
    _read_choice(words, option, chosen, words.whole_name)
    words.offer(slug(play[each].name) for each in option.targets if target is None)
    if isinstance(option, ActionOption):
        play.menu = action_menu(
            option, target, str(chosen["skill"].value) if "skill" in chosen else ""
        )
    offer_steps(play, words, option, chosen, target)
    play.answers.typed.extend(words.rest())
    option.perform(play, option.pick(target, **{name: each.value for name, each in chosen.items()}))


def _read_target(play: CinematicPlay, words: Words, option: CinematicOption) -> str | None:
    def fits(unit: Unit) -> bool:
        return unit.id in option.candidates or (option.needs_target and unit.is_threat)

    refuse_name_or_total(play, words, play.names(fits))
    target = maybe_who(play, words, fits)
    if target:
        refuse_list(play, words, target, option.name)
    return target


def _read_choice(
    words: Words, option: CinematicOption, chosen: dict[str, Chosen], read: _Reader
) -> bool:
    for name, choice in option.choices.items():
        start, values = words.index, {str(value): str(value) for value in choice.values or ()}
        if name not in chosen and (value := read(values)):
            chosen[name] = chosen_since(words, start, value)
            return True
    return False


def role(play: CinematicPlay, words: Words) -> None:
    while True:
        unit = play[who(play, words, "PC", lambda each: each.is_creature)]
        take_role(play, words, unit, by_the_rules=True)
        if not words:
            return


def take_role(play: CinematicPlay, words: Words, unit: Unit, *, by_the_rules: bool = False) -> None:
    if not unit.is_creature:
        raise Refusal(f"{unit.name} has no role")
    named = words.one_of("role", (*play.fight.ship.sheet.roles, _NO_ROLE))
    seat = None if named == _NO_ROLE else named
    if seat and by_the_rules:
        play.forbid(why_no_seat(play.fight, unit, seat))
    play.change(unit.id, role=seat)
    play.log(f"{play.called(unit.id)} is {f'the {role_name(seat)}' if seat else 'in no seat'}")
