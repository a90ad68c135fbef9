"""Carrying out what a tactic or action does when it succeeds."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from tacship.core.names import listing, slug
from tacship.core.secrets import GM_ONLY, veil
from tacship.core.state.effects import Effect, Ending
from tacship.rules.narrative.actions.legality import allies
from tacship.rules.narrative.content.actions import Ally, Move, Outcome
from tacship.rules.narrative.mechanics.effects import gists
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.state.fight import Marked


@dataclass
class Deed:
    """A tactic or action that has succeeded."""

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


Rule = Callable[[NarrativePlay, Deed], None]


def pick(play: NarrativePlay, deed: Deed, what: str, ids: Iterable[str]) -> str:
    options = {slug(play[who].name): who for who in ids}
    return play.choose(f"{deed.move.name}: which {what}", what, options)


def targetable(play: NarrativePlay) -> list[str]:
    return [foe.id for foe in play.fight.foes() if not foe.hidden and not foe.marked("cover")]


def carry_out(play: NarrativePlay, deed: Deed, outcomes: Iterable[Outcome]) -> None:
    earned = [o for o in outcomes if deed.margin >= o.margin and (deed.hard or not o.if_hard)]
    if successes := sum(outcome.successes for outcome in earned):
        deed.target = deed.target or pick(play, deed, "enemy", targetable(play))
        play.score(deed.target, successes * deed.times)
    given: dict[tuple[tuple[str, ...], bool], list[Effect]] = {}
    for outcome in earned:
        recipients = _recipients(play, deed, outcome)
        for who in recipients:
            _mend_or_harm(play, who, outcome)
        for effect in _effects(play, deed, outcome):
            # A greater result, further down the list, takes the place of the lesser.
            others = given.get((recipients, outcome.next_round), [])
            kept = [other for other in others if not effect.replaces(other)]
            given[recipients, outcome.next_round] = [*kept, effect]
        if outcome.note:
            play.log(f"{GM_ONLY * play[deed.actor].secret}{outcome.note}", "accent")
        if outcome.rule:
            deed.rules[outcome.rule](play, deed)
    for (recipients, next_round), effects in given.items():
        give(play, recipients, effects, next_round=next_round)


def give(
    play: NarrativePlay, recipients: Iterable[str], effects: list[Effect], *, next_round: bool
) -> None:
    present = [who for who in recipients if not play[who].out]
    for who in present:
        for effect in effects:
            (play.postpone if next_round else play.attach)(who, effect)
    if present:
        names = listing((play.called(who) for who in present), "and")
        when = ", next round" if next_round else ""
        known = ", ".join(gists(effect.as_players_know for effect in effects if not effect.hush))
        news = veil(", ".join(gists(effects)), known)
        play.log(f"{'' if known else GM_ONLY}{names}{when}: {news}", "warning")


def _recipients(play: NarrativePlay, deed: Deed, outcome: Outcome) -> tuple[str, ...]:
    fight, actor = play.fight, play[deed.actor]
    ship = fight.vessel(actor)
    if outcome.to == "crew":
        aboard = deed.target if actor.is_foe else ship.id
        waiting = allies(fight, actor, Ally(acted=False))
        return tuple(who for who in waiting if fight[who].aboard == aboard)
    who = {"self": ship.id, "ally": deed.ally, "target": deed.target}[outcome.to]
    return (who,) if who else ()


def _mend_or_harm(play: NarrativePlay, who: str, outcome: Outcome) -> None:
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


def _effects(play: NarrativePlay, deed: Deed, outcome: Outcome) -> Iterator[Effect]:
    ships = {"self": play.fight.vessel(play[deed.actor]).id, "target": deed.target}
    effect = Effect(
        name=deed.move.name,
        ends=Ending(left=outcome.rounds) if outcome.rounds else None,
        vs=ships.get(outcome.versus or ""),
        value=outcome.uses,
        once=outcome.uses is not None,
    )
    effect = play.caused_by(deed.actor, effect)
    if outcome.bonus or outcome.mark:
        marked = Marked(mark=outcome.mark) if outcome.mark else None
        yield effect.but(bonus=outcome.bonus, payload=marked, part=deed.named)
    yield from (effect.but(payload=Marked(mark="hard"), part=skill) for skill in outcome.hard)
