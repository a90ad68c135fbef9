"""Trying a proposal out on the players' copy of the fight."""

from tacship.core.commands.answers import Answers, Mode, Question
from tacship.core.commands.player_options import Choices, PlayerOption
from tacship.core.library import Library
from tacship.core.ruleset import AnyRuleSet
from tacship.core.runner import Result, apply
from tacship.kits.decks.plan import square_name
from tacship.kits.decks.views import LitSquare
from tacship.kits.grid.views import LitBlock
from tacship.session.players.offers import without_unknowns
from tacship.session.players.proposal import Proposal
from tacship.session.players.snapshot import Preview, Span

#: Where a refusal starts to tell the GM what to type.
_ADVICE = " (end with !", ". You can still", ". Type "


def refused(reason: str) -> Preview:
    for advice in _ADVICE:
        reason = reason.partition(advice)[0]
    reason = reason[:1].upper() + reason[1:]
    return Preview(refusal=reason, title="", lines=[], die="", caught=[], map="", squares=[])


def preview_of(
    rules: AnyRuleSet, option: PlayerOption, proposal: Proposal, choices: Choices
) -> Preview:
    preview, target = refused(""), proposal.target
    preview["title"] = _title(option, target, choices)
    if not option.can_be_tried:
        preview["lines"], preview["die"] = [Span(text=option.summary, tone="dim")], option.die
        return preview
    line, answers = option.line(target, choices), Answers(Mode.PREVIEW, {})
    result = apply(rules, option.fight, line, answers, Library(tuple))
    if result.refusal:
        return refused(result.refusal)
    told = (line for line in result.lines if line.players)
    preview["lines"] = [Span(text=line.players, tone=line.tone) for line in told]
    preview["die"] = _own_d20(result.question, proposal.seat)
    preview["caught"] = [
        option.fight.combatants[who].name for who in option.caught(target, choices)
    ]
    preview["map"], preview["squares"] = _lit_squares(result)
    return preview


def _title(option: PlayerOption, target: str | None, choices: Choices) -> str:
    parts = [option.fight.combatants[target].name] if target else []
    for choice in option.choices:
        if choice.name in choices:
            parts.append(choice.values.get(choices[choice.name], str(choices[choice.name])))
    return f"{option.name}: {', '.join(parts)}" if parts else option.name


def _own_d20(question: Question | None, seat: str) -> str:
    """Name the roll that a question asks for, if it is this player's d20 and not a secret one."""
    asked = question.players if question else ()
    if not (question and any(q.kind == "roll" and q.wording and seat in q.who for q in asked)):
        return ""
    roll, versus, against = question.prompt.rpartition(" vs ")
    terms = without_unknowns(roll.rpartition(", ")[2] + versus + against)
    return terms[:1].upper() + terms[1:] or "d20"


def _lit_squares(result: Result) -> tuple[str, list[str]]:
    squares, kind = [], ""
    for lit in result.lit:
        if isinstance(lit, LitSquare):
            squares.append(lit.square)
            kind = lit.map_kind
        elif isinstance(lit, LitBlock) and lit.kind in ("path", "goal"):
            squares += lit.block.squares()
            kind = lit.map_kind
    return kind, [square_name(square) for square in dict.fromkeys(squares)]
