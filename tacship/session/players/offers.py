"""The options that a player is offered, and each as a snapshot has it."""

from tacship.core.commands.options import AnyOption
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import Fight
from tacship.session.players.snapshot import Action, Band, Choice, Target, Value


def offered(rules: AnyRuleSet, fight: Fight, who: str) -> dict[str, AnyOption]:
    options = rules.players().options(fight, who, rules.options(fight, who).values())
    return {option.key: option for option in options}


def action_of(key: str, option: AnyOption) -> Action:
    why_not = option.why_not or ""
    detail = "" if why_not else option.odds()
    return Action(
        key=key,
        name=option.name,
        group=option.group,
        cost=option.cost,
        range=option.range,
        summary=option.summary,
        detail="" if detail == option.summary else detail,
        why_not=why_not,
        needs_target=option.needs_target,
        targets=[] if why_not else [_target(option, who) for who in option.candidates],
        choices=[] if why_not else _choices(option),
    )


def _target(option: AnyOption, who: str) -> Target:
    why_not = option.out_of_reach(who) or ""
    detail = "" if why_not else option.odds(who)
    return Target(id=who, name=option.fight[who].name, why_not=why_not, detail=detail)


def _choices(option: AnyOption) -> list[Choice]:
    found, steps = [], option.steps(None)
    for name, choice in option.choices.items():
        kind, bands = option.squares(name) or ("", {})
        values = choice.values if choice.required else steps.get(name)
        if values or bands:
            found.append(
                Choice(
                    name=name,
                    label=name.capitalize(),
                    required=choice.required,
                    values=[Value(value=v, label=option.step_label(name, v)) for v in values or ()],
                    map=kind,
                    bands=[Band(cost=cost, squares=list(at)) for cost, at in bands.items()],
                )
            )
    return found
