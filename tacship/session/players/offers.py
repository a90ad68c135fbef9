"""The options that a player is offered, and each as a snapshot has it."""

import re

from tacship.core.commands.player_options import Choices, PlayerChoice, PlayerOption
from tacship.core.errors import Refusal
from tacship.core.secrets import for_players
from tacship.session.players.proposal import Proposal
from tacship.session.players.snapshot import Action, Band, Choice, Target, Value

CANNOT = "That cannot be done now"
#: A number that the players' copy lacks, with the words that lead up to it.
_UNKNOWN = re.compile(r"(?:\? )?\bvs (?:[A-Z]\w* )*\?|(?:DC )?(?<!\S)\?(?=[\s,]|$)")


def without_unknowns(text: str) -> str:
    """Turn "+12 vs AC ?" into "+12"."""
    return " ".join(_UNKNOWN.sub("", text).split()).replace(" ,", ",").strip(", ")


def action_of(option: PlayerOption) -> Action:
    why_not = for_players(option.why_not or "")
    targets = {} if why_not else option.targets()
    return Action(
        key=option.key,
        name=option.name,
        group=option.group,
        cost=option.cost,
        range=option.range,
        summary=option.summary,
        detail=without_unknowns(option.detail()),
        why_not=why_not,
        needs_target=option.needs_target,
        targets=[_target(option, who, reason) for who, reason in targets.items()],
        choices=[] if why_not else [_choice(choice) for choice in option.choices],
    )


def _target(option: PlayerOption, who: str, why_not: str | None) -> Target:
    name = option.fight.combatants[who].name
    detail = "" if why_not else without_unknowns(option.detail(who).replace(f" on {name}", ""))
    return Target(id=who, name=name, where=option.where(who), why_not=why_not or "", detail=detail)


def _choice(choice: PlayerChoice) -> Choice:
    return Choice(
        name=choice.name,
        label=choice.label,
        required=choice.required,
        values=[Value(value=value, label=label) for value, label in choice.values.items()],
        usual=choice.usual,
        map=choice.map,
        bands=[Band(cost=cost, squares=list(names)) for cost, names in choice.bands.items()],
    )


def checked_choices(option: PlayerOption, proposal: Proposal) -> Choices:
    """Refuse a proposal that the option does not offer. Return its choices, with the usual ones.

    No refusal repeats what the device sent.
    """
    if option.why_not:
        raise Refusal(for_players(option.why_not))
    targets = option.targets()
    if proposal.target is None and option.needs_target:
        raise Refusal("Pick a target")
    if proposal.target is not None and (reason := targets.get(proposal.target, CANNOT)):
        raise Refusal(reason)
    if not proposal.choices.keys() <= {choice.name for choice in option.choices}:
        raise Refusal(CANNOT)
    chosen = dict(option.usual_choices(proposal.target))
    for choice in option.choices:
        value = proposal.choices.get(choice.name)
        if value is None and choice.required:
            raise Refusal(f"Pick one: {choice.label}")
        if value is not None and not choice.takes(value):
            raise Refusal(CANNOT)
        if value is not None:
            chosen[choice.name] = value
    return chosen
