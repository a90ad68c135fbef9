"""Carrying out what a tactic or action does when it succeeds."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from tacship.core.commands.ticks import apply_ticks, preview_ticks
from tacship.core.names import listing, slug
from tacship.core.secrets import GM_ONLY, redact
from tacship.core.state.effects import Effect, Ending
from tacship.rules.narrative.actions.legality import allies
from tacship.rules.narrative.content.actions import Ally, Move, Outcome
from tacship.rules.narrative.mechanics.effect_wording import describe_effects
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.state.fight import Marked


@dataclass
class SuccessfulMove:
    """A tactic or action that has succeeded: who took it, on whom, and by what margin."""

    move: Move
    actor: str
    target: str | None = None
    ally: str | None = None
    #: The key of the only action that its effects count for.
    named: str | None = None
    margin: int = 0
    hard: bool = False
    #: What its successes are multiplied by.
    times: int = 1
    #: The functions that its outcomes name with `rule`.
    rules: Mapping[str, "Rule"] = field(default_factory=dict)

    def choose(self, play: NarrativePlay, what: str, ids: Iterable[str]) -> str:
        """Ask which of some combatants is meant, and return its id."""
        options = {slug(play[who].name): who for who in ids}
        return play.choose(f"{self.move.name}: which {what}", what, options, by=self.actor)

    def enemy(self, play: NarrativePlay) -> str:
        """The enemy that was targeted. If there was none, ask for one."""
        return self.target or self.choose(play, "enemy", play.fight.targetable())


Rule = Callable[[NarrativePlay, SuccessfulMove], None]


def preview_stakes(play: NarrativePlay, move: Move) -> None:
    """Say above a preview how a success would move the clocks."""
    if not play.answers.keeps_log:
        return
    ticks: dict[str, list[str]] = {}
    for outcome in move.success:
        result = f"more if {outcome.margin} over the DC" if outcome.margin else "success"
        if outcome.if_hard:
            result += " at the Hard DC"
        ticks.setdefault(result, []).extend(outcome.tick)
    preview_ticks(play, ticks)


def carry_out(play: NarrativePlay, result: SuccessfulMove, outcomes: Iterable[Outcome]) -> None:
    earned = [o for o in outcomes if result.margin >= o.margin and (result.hard or not o.if_hard)]
    if successes := sum(outcome.successes for outcome in earned):
        result.target = result.enemy(play)
        play.score(result.target, successes * result.times)
    given: dict[tuple[tuple[str, ...], bool], list[Effect]] = {}
    for outcome in earned:
        recipients = _recipients(play, result, outcome)
        for who in recipients:
            _change_points(play, who, outcome)
        for effect in _effects(play, result, outcome):
            # A greater result, further down the list, takes the place of the lesser.
            others = given.get((recipients, outcome.next_round), [])
            kept = [other for other in others if not effect.replaces(other)]
            given[recipients, outcome.next_round] = [*kept, effect]
        apply_ticks(play, outcome.tick)
        if outcome.note:
            audience = GM_ONLY if play[result.actor].secret else ""
            play.log(audience + outcome.note, "accent")
        if outcome.rule:
            result.rules[outcome.rule](play, result)
    for (recipients, next_round), effects in given.items():
        give(play, recipients, effects, next_round=next_round)


def give(
    play: NarrativePlay, recipients: Iterable[str], effects: list[Effect], *, next_round: bool
) -> None:
    """Put effects on those who are not out, from now or from the next round, and log it."""
    present = [who for who in recipients if not play[who].out]
    for who in present:
        for effect in effects:
            (play.postpone if next_round else play.attach)(who, effect)
    if present and play.answers.keeps_log:
        names = listing((play.called(who) for who in present), "and")
        when = ", next round" if next_round else ""
        known = ", ".join(
            describe_effects(effect.as_players_know for effect in effects if not effect.log_prefix)
        )
        news = redact(", ".join(describe_effects(effects)), known)
        play.log(f"{'' if known else GM_ONLY}{names}{when}: {news}", "warning")


def _recipients(play: NarrativePlay, result: SuccessfulMove, outcome: Outcome) -> tuple[str, ...]:
    fight, actor = play.fight, play[result.actor]
    ship = fight.vessel(actor)
    if outcome.to == "crew":
        aboard = result.target if actor.is_foe else ship.id
        waiting = allies(fight, actor, Ally(acted=False))
        return tuple(who for who in waiting if fight[who].aboard == aboard)
    who = {"self": ship.id, "ally": result.ally, "target": result.target}[outcome.to]
    return (who,) if who else ()


def _change_points(play: NarrativePlay, who: str, outcome: Outcome) -> None:
    if play[who].is_ship:
        if outcome.heal:
            play.repair(who, outcome.heal)
        play.hit(who, outcome.hits)
    elif outcome.resolve:
        _regain_resolve(play, who, outcome.resolve)


def _regain_resolve(play: NarrativePlay, who: str, points: int) -> None:
    before, most = play[who].resolve, play[who].sheet.resolve
    if before is None:
        play.log(f"{play.called(who)} regains {points} RP", "good")
        return
    after = before + points if most is None else min(before + points, most)
    play.change(who, resolve=after)
    news = f"RP {before} → {after}" if after > before else "RP already full"
    play.log(f"{play.called(who)}: {news}", "good")


def _effects(play: NarrativePlay, result: SuccessfulMove, outcome: Outcome) -> Iterator[Effect]:
    if not (outcome.bonus or outcome.mark or outcome.hard):
        return
    ships = {"self": play.fight.vessel(play[result.actor]).id, "target": result.target}
    effect = Effect(
        name=result.move.name,
        ends=Ending(left=outcome.rounds) if outcome.rounds else None,
        vs=ships.get(outcome.versus or ""),
        value=outcome.uses,
        once=outcome.uses is not None,
    )
    effect = play.caused_by(result.actor, effect)
    if outcome.bonus or outcome.mark:
        marked = Marked(mark=outcome.mark) if outcome.mark else None
        yield effect.but(bonus=outcome.bonus, payload=marked, part=result.named)
    yield from (effect.but(payload=Marked(mark="hard"), part=skill) for skill in outcome.hard)
