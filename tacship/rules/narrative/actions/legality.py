"""Which actions, tactics, targets and skills are allowed. Each `why_` gives a reason or None."""

from tacship.core.caching import keyed_by, latest
from tacship.core.names import listing, slug
from tacship.core.state.statistics import title
from tacship.rules.narrative.content import ACTIONS, TACTICS
from tacship.rules.narrative.content.actions import Action, Ally, Move, Tactic
from tacship.rules.narrative.state.fight import NarrativeFight, Unit
from tacship.rules.narrative.state.sheet import RANGED, SEATS

SPECIAL, OPEN_FIRE = "use-a-special-ability", "open-fire"
#: The one action that a ship can take for itself.
SHIPS_ACTION = "provide-aid"
_INTELLIGENCE = "virtual-intelligence"


def role_name(role: str | None) -> str:
    return (role or "passenger").replace("-", " ")


def seat_holder(fight: NarrativeFight, ship: str | None, role: str | None) -> Unit | None:
    holders = (unit for unit in fight.crew() if (unit.aboard, unit.role) == (ship, role))
    return next(holders, None) if role in SEATS else None


def why_no_role(fight: NarrativeFight, unit: Unit, role: str | None) -> str | None:
    holder = seat_holder(fight, unit.aboard, role)
    if holder and holder.id != unit.id and not fight.helpless(holder):
        return f"{holder.name} is the {role}, and can still act"
    begun = fight.crew_has_begun or any(foe.tactic for foe in fight.foes())
    return "Roles change as a round begins, before any tactic" if begun and unit.role else None


@keyed_by(lambda ship: id(ship.sheet))
def actions_aboard(ship: Unit) -> dict[str, Action]:
    return {**ACTIONS, **{action.key: action for action in ship.sheet.actions}}


@keyed_by(lambda fight, actor: (id(fight.vessel(actor).sheet), actor.role))
def actions_of(fight: NarrativeFight, actor: Unit) -> dict[str, Action]:
    """The actions of the actor's role, and those that are for any role."""
    known = actions_aboard(fight.vessel(actor))
    return {key: action for key, action in known.items() if action.role in ("any", actor.role)}


def scoring_actions(ship: Unit) -> list[str]:
    return [key for key, action in actions_aboard(ship).items() if action.scores]


def _used_up(ship: Unit, move: Move) -> str | None:
    spent = move.per_fight and ship.spent.count(move.key) >= move.per_fight
    return f"{move.name} is used up for this fight" if spent else None


def why_cannot_act(fight: NarrativeFight, actor: Unit, action: Action) -> str | None:
    if reason := fight.helpless(actor):
        return f"{actor.name} is {reason}"
    if actor.is_ship and (_INTELLIGENCE not in actor.sheet.upgrades or action.key != SHIPS_ACTION):
        return "A ship itself can only Provide Aid, and needs a Virtual Intelligence for that"
    if fight.table.actions and not actor.has_action:
        return f"{actor.name} has acted this round"
    if action.role not in ("any", actor.role):
        return f"{action.name} is for the {role_name(action.role)}, which {actor.name} is not"
    return _used_up(fight.vessel(actor), action)


def why_cannot_use(actor: Unit, action: Action, skill: str) -> str | None:
    if action.only:
        return None if skill in action.skills else f"{title(skill)} cannot do {action.name}"
    if skill == RANGED and actor.role != "gunner":
        return "Only a gunner can use a ranged attack"
    return f"{actor.name} used {title(skill)} last round" if skill in actor.barred else None


def why_cannot_target(ship: Unit, action: Action, foe: Unit) -> str | None:
    if foe.out or foe.hidden:
        return f"{foe.name} is {foe.out or 'undetected'}"
    if action.ends == "held":
        holds = any(effect.vs in (None, foe.id) for effect in ship.marked("held"))
        return None if holds else f"{foe.name} does not hold {ship.name}"
    if action.ends == "cover":
        return None if foe.marked("cover") else f"{foe.name} is not in cover"
    return f"{foe.name} is in cover" if foe.marked("cover") else None


def targets(fight: NarrativeFight, actor: Unit, action: Action) -> list[str]:
    ship = fight.vessel(actor)
    return [foe.id for foe in fight.foes() if not why_cannot_target(ship, action, foe)]


def why_cannot_help(fight: NarrativeFight, actor: Unit, wanted: Ally, ally: Unit) -> str | None:
    if ally.id == actor.id:
        return f"{actor.name} must pick someone else"
    if reason := fight.helpless(ally):
        return f"{ally.name} is {reason}"
    if wanted.roles and ally.role not in wanted.roles:
        return f"{ally.name} is no {listing(map(role_name, wanted.roles))}"
    if wanted.acted and not ally.acted:
        return f"{ally.name} has not acted yet"
    return f"{ally.name} has acted" if wanted.acted is False and not ally.has_action else None


def allies(fight: NarrativeFight, actor: Unit, wanted: Ally) -> list[str]:
    return [unit.id for unit in fight.crew() if not why_cannot_help(fight, actor, wanted, unit)]


def why_no_ally(fight: NarrativeFight, actor: Unit, wanted: Ally | None) -> str | None:
    if wanted is None or allies(fight, actor, wanted):
        return None
    kind = listing(map(role_name, wanted.roles)) or "ally"
    state = {True: "has acted yet", False: "is yet to act", None: "can be helped"}[wanted.acted]
    return f"No {kind} {state}"


@keyed_by(lambda fight, foe: (id(foe.sheet), id(fight.tactics)))
def tactics_of(fight: NarrativeFight, foe: Unit) -> dict[str, Tactic]:
    """Its special abilities, then the tactics that every enemy has."""
    abilities = {ability.key: ability for ability in foe.sheet.abilities}
    return {**abilities, **TACTICS, **fight.tactics} | abilities


def kind_of(foe: Unit, key: str) -> str:
    """The key that counts for the rule against duplicates. All special abilities share one."""
    return SPECIAL if any(ability.key == key for ability in foe.sheet.abilities) else key


def forced_tactic(foe: Unit) -> tuple[str, str] | None:
    """The key of the tactic that it must take, and the action that forces it."""
    for effect in foe.marked("drawn"):
        return OPEN_FIRE, effect.name
    return next(((e.part, e.name) for e in foe.marked("foreseen") if e.part), None)


def drawn_to(fight: NarrativeFight, foe: Unit) -> str | None:
    """The id of the ship that has drawn an enemy's fire."""
    ships = [ship.id for ship in fight.our_ships()]
    return next((effect.vs for effect in foe.marked("drawn") if effect.vs in ships), None)


def why_cannot_aim(fight: NarrativeFight, foe: Unit, ship: Unit) -> str | None:
    drawn = drawn_to(fight, foe)
    if drawn and drawn != ship.id:
        return f"{fight[drawn].name} has drawn {foe.name}'s fire"
    return f"{ship.name} is {ship.out}" if ship.out else None


def why_cannot_take(fight: NarrativeFight, foe: Unit, tactic: Tactic) -> str | None:
    if reason := fight.helpless(foe):
        return f"{foe.name} is {reason}"
    if foe.tactic and fight.table.actions:
        return f"{foe.name} has had its tactic this round"
    kind, known = kind_of(foe, tactic.key), tactics_of(fight, foe)
    if (forced := forced_tactic(foe)) and forced[0] in known:
        key, cause = forced
        return None if key in (tactic.key, kind) else f"{cause} forces {known[key].name}"
    if fight.lockouts.get(tactic.key, 0) >= fight.round:
        return f"{tactic.name} is barred until round {fight.lockouts[tactic.key] + 1}"
    if reason := _used_up(foe, tactic):
        return reason
    what = "a special ability" if kind == SPECIAL else "it"
    for other, how in _claims(fight).get(kind, ()):
        if other.id != foe.id:
            return f"{other.name} {how} {what} this round"
    return None


@latest
def _claims(fight: NarrativeFight) -> dict[str, list[tuple[Unit, str]]]:
    """For each kind of tactic, who has taken it this round or is bound to."""
    claims: dict[str, list[tuple[Unit, str]]] = {}
    for unit in fight.combatants.values():
        if unit.tactic:
            claims.setdefault(kind_of(unit, slug(unit.tactic)), []).append((unit, "has taken"))
        if unit.effects and (forced := forced_tactic(unit)):
            claims.setdefault(kind_of(unit, forced[0]), []).append((unit, "must take"))
    return claims
