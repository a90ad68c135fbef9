"""An action's area on a deck: where it is aimed, whether it may go there, and whom it catches."""

from collections.abc import Iterable
from functools import lru_cache

from tacship.core.commands.answers import Mode
from tacship.core.state.fight import PARTY
from tacship.core.views.models import Span, Spans
from tacship.core.views.wording import joined
from tacship.kits.decks.areas import Template, can_bounce_to, feet_to_corner, has_line_to_corner
from tacship.kits.decks.plan import FEET, read_square, square_name
from tacship.kits.decks.positions import find_place
from tacship.kits.decks.spaces import feet_apart
from tacship.kits.decks.views import LitAim, LitSquare
from tacship.kits.grid.geometry import Block, Square
from tacship.kits.grid.templates import corners_of, steps_from_corner
from tacship.kits.sf2e.gear import GRENADE
from tacship.rules.tactical.actions.attempt import Attempt
from tacship.rules.tactical.actions.classes.tinkering import from_device
from tacship.rules.tactical.content.notation import read_area
from tacship.rules.tactical.mechanics.play import TacticalPlay
from tacship.rules.tactical.mechanics.position import known_to_party
from tacship.rules.tactical.state.fight import TacticalFight, Unit

#: The choice that names the square at which an area is aimed.
AT = "at"
#: The search for an aim is made at every key, so it looks only this far around this many foes.
_SEARCHED_SQUARES, _SEARCHED_FOES = 4, 4
#: A player is offered the aims this far around them, since each has its line of effect checked.
_OFFERED_SQUARES = 8


def is_aimed_on_deck(fight: TacticalFight, attempt: Attempt) -> bool:
    """Say whether it is a burst, cone or line that is measured in feet."""
    area = attempt.action.area
    if not area or fight[attempt.actor].square is None or attempt.is_starship_scale(fight):
        return False
    return read_area(area).shape != "emanation"


def aimed_square(fight: TacticalFight, attempt: Attempt) -> Square | None:
    place = attempt.words.get(AT)
    if place is None:
        return None
    return read_square(place) or find_place(fight.vessel(fight[attempt.actor]), place)


def _template(fight: TacticalFight, attempt: Attempt, aim: Square) -> Template:
    fight = from_device(fight, attempt)
    actor, (shape, feet) = fight[attempt.actor], read_area(attempt.action.area or "")
    return Template(
        fight.vessel(actor).deck, shape, feet, fight.space(actor), aim, fight.table.grid
    )


def place(fight: TacticalFight, attempt: Attempt) -> str | None:
    """Lay the template, and add all in it to the targets. Return why it is illegal, if it is.

    A cone or line that is given names and no square catches just those who are named.
    """
    actor, aim = fight[attempt.actor], aimed_square(fight, attempt)
    shape = read_area(attempt.action.area or "").shape
    if aim is None and shape == "burst" and attempt.targets:
        aim = _aim_at_named(fight, attempt)
    elif aim is None and shape in ("burst", "emanation"):
        aim = actor.square
    if aim is None:
        return None
    template = attempt.template = _template(fight, attempt, aim)
    spaces = _open_to(fight, attempt)
    caught = [unit.id for unit, space in spaces if template.catches(space)]
    attempt.targets += [who for who in caught if who not in attempt.targets]
    return _why_illegal(template, _range(attempt), may_bounce=GRENADE in attempt.action.traits)


def _open_to(fight: TacticalFight, attempt: Attempt) -> list[tuple[Unit, Block]]:
    """Return the creatures that the area would affect if they were in it, with their spaces."""
    actor, helps = fight[attempt.actor], attempt.action.aim == "ally"
    includes_user = helps or read_area(attempt.action.area or "").shape == "burst"
    return [
        (unit, fight.space(unit))
        for unit in fight.aboard(fight.vessel(actor))
        if unit.is_creature and (unit.side == actor.side or not helps)
        if unit.id != actor.id or includes_user
        if unit.side != actor.side or attempt.action.catches != "foes"
    ]


def _why_illegal(template: Template, most: int | None, *, may_bounce: bool = False) -> str | None:
    """`most` is the range in feet."""
    deck, user, aim = template.deck, template.user, template.aim
    if template.shape == "emanation":
        return None
    if template.shape != "burst":
        return f"Point the {template.shape} at another square" if user.nearest(aim) == aim else None
    away = feet_to_corner(user, aim)
    if most is not None and away > most:
        return f"{square_name(aim)} is {away} feet away, and the range is {most}"
    if not template.blocked or has_line_to_corner(deck, user, aim):
        return None
    if may_bounce and can_bounce_to(deck, user, aim, most or 0):
        return None
    return f"{square_name(aim)} is behind a wall"


def _range(attempt: Attempt) -> int | None:
    action = attempt.action
    return action.range if isinstance(action.range, int) else None


def known_foes(fight: TacticalFight, attempt: Attempt) -> list[Unit]:
    """Return the foes on their feet that the actor knows of, the nearest first."""
    actor = fight[attempt.actor]
    foes = [
        unit
        for unit in fight.aboard(fight.vessel(actor))
        if unit.is_creature and unit.side != actor.side and unit.hp != 0
        if not unit.hidden or actor.kind == "hazard"
        if actor.side != PARTY or known_to_party(fight, unit)
    ]
    return sorted(foes, key=lambda foe: feet_apart(fight.space(actor), fight.space(foe)))


def _aims_at(fight: TacticalFight, attempt: Attempt, target: Unit) -> list[Square]:
    """Return the legal aims that catch a creature."""
    space = fight.space(target)
    return _aims_catching(
        space, _template(fight, attempt, (space.left, space.top)), _range(attempt)
    )


@lru_cache(maxsize=4096)
def _aims_catching(space: Block, template: Template, most: int | None) -> list[Square]:
    aims: Iterable[Square]
    if template.shape == "burst":
        aims = corners_of(space.grown(max(min(template.size, _SEARCHED_SQUARES) - 1, 0)))
    elif template.shape == "cone":
        aims = [*space.squares(), *template.user.grown(1).squares()]
    else:
        aims = space.squares()
    laid = (template._replace(aim=aim) for aim in aims if min(aim) >= 0)
    return [each.aim for each in laid if each.catches(space) and not _why_illegal(each, most)]


def _best(
    fight: TacticalFight, attempt: Attempt, aims: list[Square], wanted: list[str], near: Unit
) -> Square | None:
    """Pick an aim by the fewest friends, the most of `wanted`, the most foes, and then `near`."""
    side, foes = fight[attempt.actor].side, {foe.id for foe in known_foes(fight, attempt)}
    spaces = [
        each for each in _open_to(fight, attempt) if each[0].side == side or each[0].id in foes
    ]
    for_each_friend = 1 if attempt.action.aim == "ally" else -1
    centre, template = fight.space(near), _template(fight, attempt, (0, 0))

    def worth(aim: Square) -> tuple[int, ...]:
        laid = template._replace(aim=aim)
        caught = [unit for unit, space in spaces if laid.catches(space)]
        friends = sum(unit.side == side for unit in caught)
        is_burst = laid.shape == "burst"
        off_centre = (
            steps_from_corner(aim, centre) if is_burst else feet_apart(centre, Block.at(aim))
        )
        hit = sum(unit.id in wanted for unit in caught)
        return for_each_friend * friends, hit, len(caught) - friends, -off_centre

    return max(dict.fromkeys(aims), key=worth, default=None)


def _aim_at_named(fight: TacticalFight, attempt: Attempt) -> Square | None:
    """Centre a burst on a corner of the first creature named, or as near to it as it can go."""
    target = fight[attempt.targets[0]]
    if target.square is None or target.aboard != fight[attempt.actor].aboard:
        return None
    space, aims = fight.space(target), _aims_at(fight, attempt, target)
    nearest = min((steps_from_corner(aim, space) for aim in aims), default=0)
    aims = [aim for aim in aims if steps_from_corner(aim, space) == nearest]
    return _best(fight, attempt, aims, attempt.targets, target) or target.square


def best_aim(fight: TacticalFight, attempt: Attempt) -> Square | None:
    """Return where to aim a harmful area so as to spare friends, or None if no foe is in reach."""
    actor, (shape, feet) = fight[attempt.actor], read_area(attempt.action.area or "")
    most = _range(attempt) if shape == "burst" else 0
    last = fight.aimed.get(actor.side, "")
    aims: list[Square] = []
    reached: list[Unit] = []
    for foe in sorted(known_foes(fight, attempt), key=lambda foe: foe.id != last):
        away = feet_apart(fight.space(actor), fight.space(foe))
        if most is not None and away > most + feet + FEET:
            continue
        if found := _aims_at(fight, attempt, foe):
            aims += found
            reached.append(foe)
        if len(reached) == _SEARCHED_FOES:
            break
    return _best(fight, attempt, aims, [last], reached[0]) if reached else None


def legal_aims(fight: TacticalFight, attempt: Attempt) -> list[Square]:
    """Return the squares that it can be aimed at, of those near its user or near a creature."""
    template = _template(fight, attempt, (0, 0))
    near = set(template.user.grown(_OFFERED_SQUARES).squares())
    for unit in fight.aboard(fight.vessel(fight[attempt.actor])):
        near.update(fight.space(unit).grown(2).squares() if unit.square else ())
    on_deck = sorted(near.intersection(template.deck.floor))
    return [at for at in on_deck if not _why_illegal(template._replace(aim=at), _range(attempt))]


def aims_at_foes(fight: TacticalFight, attempt: Attempt) -> dict[Square, str]:
    """Return the best aim at each of the nearest foes, with that foe's name."""
    found: dict[Square, str] = {}
    foes = [] if attempt.action.aim == "ally" else known_foes(fight, attempt)
    for foe in foes[:_SEARCHED_FOES]:
        if aim := _best(fight, attempt, _aims_at(fight, attempt, foe), [foe.id], foe):
            found[aim] = f"{found[aim]}, {foe.name}" if aim in found else foe.name
    return found


def aim_if_unaimed(fight: TacticalFight, attempt: Attempt) -> None:
    """Give the best aim to a harmful area for which no square or target is named."""
    is_unaimed = not attempt.targets and AT not in attempt.words and attempt.action.aim != "ally"
    if is_unaimed and is_aimed_on_deck(fight, attempt) and (aim := best_aim(fight, attempt)):
        attempt.words[AT] = square_name(aim)


def show(play: TacticalPlay, attempt: Attempt) -> None:
    """Have the preview draw an area on a deck, and name those who are in it."""
    if play.answers.mode is Mode.SCRIPT or attempt.is_starship_scale(play.fight):
        return
    play.affected = _who_is_caught(play.fight, attempt)
    if template := attempt.template:
        # With nothing in reach, the aim itself is lit, so that the arrows can bring it back.
        play.lit.extend(map(LitSquare, sorted(template.squares) or [template.aim]))
        if template.shape in ("cone", "line"):
            play.lit.append(LitAim(template.aim))


def _who_is_caught(fight: TacticalFight, attempt: Attempt) -> Spans:
    """Name everyone in the area, for the GM alone. Friends come first, as a warning."""
    side, caught = fight[attempt.actor].side, [fight[who] for who in attempt.targets]
    friends = [unit.name for unit in caught if unit.side == side]
    foes = [f"{u.name} (undetected)" if u.hidden else u.name for u in caught if u.side != side]
    parts: list[Spans] = []
    is_harmless = attempt.action.aim == "ally" or attempt.action.adjust == "warp-reality"
    if friends and is_harmless:
        parts.append((Span(f"Friends: {', '.join(friends)}", "good"),))
    elif friends:
        parts.append((Span(f"FRIENDS CAUGHT: {', '.join(friends)}", "danger"),))
    if foes:
        parts.append((Span("Foes caught: ", "dim"), Span(", ".join(foes), "strong")))
    return joined(parts) or (Span("No one is caught", "dim"),)
