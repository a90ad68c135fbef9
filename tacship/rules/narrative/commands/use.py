"""Parsing the `tactic` and `use` commands."""

from collections.abc import Collection

from tacship.core.commands.line_edits import chosen_since, offer_steps
from tacship.core.commands.targets import Fits, maybe_who, refuse_list, usual_target
from tacship.core.commands.words import Word, Words, whole_name_length
from tacship.core.errors import Refusal
from tacship.core.names import matching, slug, spelled
from tacship.core.state.fight import PARTY
from tacship.kits.choosing import ask_target
from tacship.kits.d20.rolls import ADV, is_d20_result, refuse_name_or_total
from tacship.rules.narrative.actions import legality, perform, tactics, upgrades
from tacship.rules.narrative.actions.attempt import Attempt, ranked_skills
from tacship.rules.narrative.actions.options import ActionOption, TacticOption
from tacship.rules.narrative.content import UPGRADES
from tacship.rules.narrative.content.actions import Action, Tactic
from tacship.rules.narrative.mechanics.play import NarrativePlay
from tacship.rules.narrative.state.fight import Unit
from tacship.rules.narrative.state.sheet import SKILLS
from tacship.rules.narrative.views.cards import sheet_of
from tacship.rules.narrative.views.skill_menu import skill_menu


def _starts(word: Word | None, names: Collection[str]) -> bool:
    return word is not None and not is_d20_result(word) and bool(matching(slug(word.text), names))


def _optional_who(
    play: NarrativePlay, words: Words, fits: Fits[Unit], following: Collection[str]
) -> str | None:
    """Read an optional combatant's name. Leave a word that is meant as one of `following`."""
    refuse_name_or_total(play, words, play.names(fits))
    if whole := words.whole_name(play.names(fits)):
        return whole
    word = words.peek()
    if word and (is_d20_result(word) or slug(word.text) in following):
        return None
    if _starts(word, following) and not _starts(words.peek(1), following):
        return None
    return maybe_who(play, words, fits)


def tactic(play: NarrativePlay, words: Words) -> None:
    fight = play.fight
    usual = next(iter(fight.awaiting_tactic() + fight.foes()), None)
    following = legality.tactics_of(fight, usual) if usual else {}
    words.offer(following)
    named = _optional_who(play, words, lambda unit: unit.is_foe, following)
    foe = play[named] if named else usual
    if foe is None:
        raise Refusal("There is no enemy in the fight")
    play.menu = sheet_of(fight, foe)
    chosen = _read_tactic(play, words, foe)
    option, ship = TacticOption(fight, foe.id, chosen), None
    if chosen.targeted:
        ship = _optional_who(play, words, lambda unit: unit.is_ours, ("average", "hard"))
        ship = option.target_or_default(play, ship)
    start = words.index
    dc = words.keyword("average", "hard") if chosen.check == "either" else None
    offer_steps(play, words, option, {"dc": chosen_since(words, start, dc)} if dc else {}, ship)
    play.answers.typed.extend(words.rest())
    tactics.take(play, foe.id, chosen, ship, hard=dc == "hard")


def _read_tactic(play: NarrativePlay, words: Words, foe: Unit) -> Tactic:
    chosen = words.name("tactic", legality.tactics_of(play.fight, foe))
    abilities = {ability.key: ability for ability in foe.sheet.abilities}
    if chosen.key != legality.SPECIAL or not abilities:
        return chosen
    if len(abilities) > 1 or _starts(words.peek(), abilities):
        return words.name("special ability", abilities)
    return foe.sheet.abilities[0]


def use(play: NarrativePlay, words: Words) -> None:
    actor = play[play.who] if play.who else next(iter(play.fight.yet_to_act()), None)
    if actor is None:
        raise Refusal("No PC has an action left. Say who does it, as in vex: use provide-aid")
    if actor.is_foe:
        raise Refusal(f"An enemy takes a tactic: tactic {actor.id} open-fire")
    word, known = words.peek(), legality.actions_aboard(play.fight.vessel(actor))
    is_improvised = word is not None and word.quoted and not spelled(slug(word.text), known)
    if is_improvised:
        attempt = Attempt(actor.id, Action(name=words.take("the action").text))
    else:
        own = legality.actions_of(play.fight, actor)
        attempt = Attempt(actor.id, _read_action(words, own, known))
    play.forbid(play.fight.halted)
    play.forbid(legality.why_cannot_act(play.fight, actor, attempt.action))
    if is_improvised:
        perform.spend_action(play, actor.id)
        play.log(f"{play.called(actor.id)}: {attempt.action.name}")
        return
    _read_targets(play, words, attempt)
    skill = None
    if actor.is_ship:
        _default_foe(play, attempt)
    else:
        skill = _read_skill_and_foe(play, words, attempt)
    attempt.upgrades = _read_rest(play, words, attempt)
    perform.perform(play, attempt, skill)


def _read_action(words: Words, own: dict[str, Action], known: dict[str, Action]) -> Action:
    """Read an action's name. The actor's `own` are tried first, so a short word will do."""
    # In `use scan probe`, the action comes before a ship called Scan Probe.
    words.separate()
    words.join(whole_name_length(words.ahead(), known))
    word = words.peek()
    return words.name("action", own if word is None or _starts(word, own) else known)


def _read_targets(play: NarrativePlay, words: Words, attempt: Attempt) -> None:
    fight, action = play.fight, attempt.action
    actor = fight[attempt.actor]
    if action.names_action:
        scoring = legality.scoring_actions(fight.vessel(actor))
        attempt.named = words.name("action to double", {key: key for key in scoring})

    def fits(unit: Unit) -> bool:
        if unit.is_foe:
            return action.against == "target" and attempt.foe is None
        return not unit.is_ship and action.ally is not None and attempt.ally is None

    while named := _optional_who(play, words, fits, (*action.skills, *actor.sheet.skills)):
        refuse_list(play, words, named, action.name)
        if fight[named].is_foe:
            attempt.foe = named
        else:
            attempt.ally = named


def _read_skill_and_foe(play: NarrativePlay, words: Words, attempt: Attempt) -> str | None:
    """Read the skill, show the menu of skills, and settle which enemy it is used against."""
    fight, action, start = play.fight, attempt.action, words.index
    likely = Attempt(attempt.actor, action, attempt.foe or _likeliest_foe(play, attempt))
    play.menu = skill_menu(fight, likely, None)
    skill = _read_skill(play, words, likely)
    chosen = {"skill": chosen_since(words, start, skill)} if skill else {}
    # A skill that was picked by its key may be on the line before the enemy is named.
    if skill and action.against == "target" and not (attempt.foe or _starts_the_rest(words.peek())):
        attempt.foe = maybe_who(play, words, lambda unit: unit.is_foe)
        likely.foe = attempt.foe or likely.foe
    play.menu = skill_menu(fight, likely, skill)
    offer_steps(play, words, ActionOption(fight, attempt.actor, action), chosen, likely.foe)
    _default_foe(play, attempt)
    return skill


def _possible_foes(play: NarrativePlay, attempt: Attempt) -> list[str]:
    """With no legal target it gives any, so that the refusal says what is in the way."""
    fight = play.fight
    legal = legality.targets(fight, fight[attempt.actor], attempt.action)
    return legal or [foe.id for foe in fight.foes()[:1]]


def _likeliest_foe(play: NarrativePlay, attempt: Attempt) -> str | None:
    foes = _possible_foes(play, attempt) if attempt.action.against == "target" else []
    return usual_target(play.fight, PARTY, foes) or next(iter(foes), None)


def _default_foe(play: NarrativePlay, attempt: Attempt) -> None:
    if attempt.action.against == "target" and attempt.foe is None:
        attempt.foe = ask_target(play, PARTY, _possible_foes(play, attempt), "enemy")


def _starts_the_rest(word: Word | None) -> bool:
    return word is not None and (
        is_d20_result(word) or word.keyword in ("with", perform.RESOLVE, ADV)
    )


def _read_skill(play: NarrativePlay, words: Words, attempt: Attempt) -> str | None:
    words.offer([*ranked_skills(play.fight, attempt), *SKILLS])
    if not words or _starts_the_rest(words.peek()):
        return None
    return perform.read_skill(words, attempt.action, "target or skill")


def _refuse_late_target(play: NarrativePlay, word: Word, attempt: Attempt) -> None:
    """Refuse a target typed after the roll, where a failed check would silently drop it."""
    typed = play.answers.typed
    if attempt.foe is None or not all(map(is_d20_result, typed)) or word.keyword == perform.RESOLVE:
        return
    others = play.names(lambda unit: unit.is_foe and unit.id != attempt.foe)
    if not is_d20_result(word) and spelled(slug(word.text), others):
        raise Refusal(f"The target goes before the roll: use {attempt.action.key} {word.text}")


def _read_rest(play: NarrativePlay, words: Words, attempt: Attempt) -> tuple[str, ...]:
    """Queue the rest of the line as answers, and return the upgrades that `with` names."""
    ship = play.fight.vessel(play[attempt.actor])
    added: list[str] = []
    completions = [perform.RESOLVE] if attempt.action.resolve else []
    words.offer(completions)
    while word := words.peek():
        if word.keyword != "with":
            _refuse_late_target(play, word, attempt)
            play.answers.typed.append(words.take("an answer"))
            words.offer(completions)
            continue
        words.take("with")
        key = words.one_of("upgrade", upgrades.ADD_ONS)
        if attempt.foe is None:
            raise Refusal(f"The {UPGRADES[key].name} goes with an action against an enemy")
        if not ship.has_ready(key) or key in added:
            play.forbid(f"{ship.name} has no unused {UPGRADES[key].name}")
        added.append(key)
    return tuple(added)
