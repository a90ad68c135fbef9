"""The end of one round, the start of the next, and the end of the fight."""

from tacship.core.caching import by_identity
from tacship.core.commands.answers import Mode
from tacship.core.gm_commands.roster import close_fight, evident_outcome, with_goals
from tacship.core.names import listing
from tacship.core.secrets import GM_ONLY
from tacship.rules.narrative.mechanics.checks import check_against, roll
from tacship.rules.narrative.mechanics.play import NarrativePlay, as_cause
from tacship.rules.narrative.mechanics.statistics import skill_bonus
from tacship.rules.narrative.mechanics.xp import rating, share
from tacship.rules.narrative.state.fight import NarrativeFight, Unit

#: The outcomes in which the party has overcome nothing.
_UNREWARDED = ("defeated", "escaped", "ended", "draw")


def next_round(play: NarrativePlay) -> None:
    if play.fight.paused:
        play.update(paused=False)
        play.log("The ship fight resumes", "accent")
    elif play.answers.mode is Mode.SCRIPT or not play.fight.decided:
        if not _may_end_round(play):
            play.log(f"{GM_ONLY}Round {play.fight.round} goes on", "dim")
            return
        _end_round(play)
        # The fight may be about to end, and an event may yet bring in more enemies.
        play.follow_goals(play)
    fight = play.fight
    boarded = [ship for ship in fight.present() if ship.effects and ship.marked("boarded")]
    if fight.decided and play.answers.mode is Mode.SCRIPT:
        finish(play, with_goals(fight, outcome_so_far(fight)))
    elif fight.decided:
        # The session goes on to offer `end`.
        play.log(f"{GM_ONLY}One side has no ship left", "accent")
    elif boarded:
        _pause(play, boarded)
    elif fight.round_limit and fight.round >= fight.round_limit:
        play.log(f"Round {fight.round} was the last", "accent")
        _meet_limit(play)
        finish(play, "defeated" if fight.limit_is_defeat else "held out")
    else:
        _start_round(play)


def _meet_limit(play: NarrativePlay) -> None:
    """Mark the goal that stands for the round limit, and let anything that waits for it follow."""
    goals = play.fight.goals.items()
    play.update(goals={key: g.but(met=True) if g.from_rules else g for key, g in goals})
    play.follow_goals(play)


def _may_end_round(play: NarrativePlay) -> bool:
    """Ask before ending a round that the crew has not played, or with no crew the enemies."""
    fight = play.fight
    if fight.crew():
        is_unplayed = not fight.crew_has_begun and fight.yet_to_act()
    else:
        is_unplayed = not any(foe.tactic for foe in fight.all_foes()) and fight.awaiting_tactic()
    if not is_unplayed or play.answers.mode in (Mode.SCRIPT, Mode.PREVIEW):
        return True
    occasion = f"No {'PC' if fight.crew() else 'one'} has acted in round {fight.round}"
    return play.offer(occasion, ["End it"], expected=True) is not None


def _end_round(play: NarrativePlay) -> None:
    fight = play.fight
    if not fight.decided and (idle := fight.awaiting_tactic() + fight.yet_to_act()):
        play.log(f"{GM_ONLY}{listing((unit.name for unit in idle), 'and')} did not act", "warning")
    for foe in fight.foes():
        if foe.successes:
            play.convert_successes(foe.id)
        if foe.effects and play[foe.id].marked("fleeing") and _gets_away(play, foe.id):
            play.take_out(foe.id, "fled")
    play.settle()


def _withstands(play: NarrativePlay, foe: str, ship: Unit, upgrade: str, *, hard: bool) -> bool:
    check = check_against(play.fight, skill_bonus(play.fight, play[foe]), ship, hard=hard)
    return roll(play, f"{play.called(foe)} against the {upgrade}", check) >= 0


def _gets_away(play: NarrativePlay, foe: str) -> bool:
    beams = (ship for ship in play.fight.our_ships() if "tractor-beam" in ship.sheet.upgrades)
    if all(_withstands(play, foe, ship, "Tractor Beam", hard=True) for ship in beams):
        return True
    play.log(f"{play.called(foe)} cannot get away", "good")
    return False


def _pause(play: NarrativePlay, boarded: list[Unit]) -> None:
    for ship in boarded:
        play.unmark(ship.id, "boarded")
    play.update(paused=True)
    names = listing((play.called(ship.id) for ship in boarded), "and")
    play.log(f"The ship fight pauses for the boarding of {names}", "round")
    ships = (unit for unit in play.fight.present() if unit.is_ship)
    damage = ", ".join(f"{ship.name} {ship.hp}/{ship.sheet.hp}" for ship in ships)
    play.log(f"{GM_ONLY}HP as it stands: {damage}")


@by_identity
def _reset(unit: Unit) -> Unit:
    """Reset a combatant for a new round. An unchanged one is returned, not copied and resaved."""
    fresh = {"acted": 0, "allowed": 1, "tactic": None, "hits_this_round": 0, "pending": ()}
    reset = unit.but(**fresh, skills_used=(), barred=tuple(dict.fromkeys(unit.skills_used)))
    return unit if reset == unit else reset


def _start_round(play: NarrativePlay) -> None:
    play.update(order=play.fight.order.new_round(), last_to_act=None)
    play.log(f"Round {play.fight.round}", "round")
    play.tick(None, "start")
    for unit in play.everyone():
        if (reset := _reset(unit)) is not unit:
            play.put(reset)
        for effect in unit.pending:
            play.attach(unit.id, effect)
    for ship in play.fight.our_ships():
        for hold in ship.marked("held"):
            play.hit(ship.id, 1, as_cause(hold))
    for foe in (foe for foe in play.fight.foes() if foe.effects):
        for mines in play.unmark(foe.id, "mined"):
            layer = play.fight.combatants.get(mines.vs or "", play[play.fight.us])
            if not _withstands(play, foe.id, layer, "mines", hard=False):
                play.hit(foe.id, 1, "the mines")


def outcome_so_far(fight: NarrativeFight) -> str:
    foes, ours = fight.all_foes(), fight.our_ships()
    if foes and not ours and all(foe.hp == 0 for foe in foes):
        return "draw"
    # The party is not beaten while any of its ships is in the fight.
    return evident_outcome(fight.but(us=ours[0].id) if ours else fight, foes)


def finish(play: NarrativePlay, outcome: str) -> None:
    rated = rating(play.fight)
    earned = outcome not in _UNREWARDED
    xp = rated.xp if rated and earned else 0
    close_fight(play, outcome, xp if rated else None)
    play.update(paused=False)
    lapsing = [unit.name for unit in play.fight.crew() if unit.bonus_resolve]
    for unit in play.fight.crew():
        play.change(unit.id, bonus_resolve=0)
    if lapsing:
        play.log(f"Bonus RP lapse for {listing(lapsing, 'and')}", "dim")
    if outcome == "draw":
        play.log(f"{GM_ONLY}Both sides are out: what comes of that is the GM's to say", "accent")
    elif earned and rated is None:
        play.log(f"{GM_ONLY}XP needs the tier of every ship", "dim")
    if play.fight.xp:
        play.log(f"The party earns {play.fight.xp:,} XP, {share(play.fight):,} each", "good")
