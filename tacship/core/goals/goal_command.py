"""`goal`."""

from collections.abc import Sequence

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.words import Word, Words, whole_name_length
from tacship.core.errors import Refusal, unknown
from tacship.core.goals.events import Verbs
from tacship.core.goals.following import goal_called, meet, put_goal
from tacship.core.goals.reading import make_room, read_name, read_when
from tacship.core.names import slug
from tacship.core.secrets import redact
from tacship.core.state.goals import BONUS, DEFEAT, VICTORY, Goal

_RESULTS = (VICTORY, DEFEAT, BONUS)
_OPTIONS = ("met", "unmet", "when", *_RESULTS, "xp", "hidden", "reveal")
_FIXED = "{name} comes from the encounter's own settings. Change them in its file, and reload"


def goal(verbs: Verbs, play: AnyPlay, words: Words) -> None:
    """A name alone marks the goal. With anything after it, it is set up or changed."""
    goals, ahead = play.fight.goals, words.ahead()
    known = whole_name_length(ahead, goals)
    length = max(_name_length(ahead), known)
    if known and known == len(ahead) - 1 and not ahead[-1].quoted:
        # One more word may be an option that is still being typed.
        words.index += known
        words.offer((*_OPTIONS, "remove"))
        words.index -= known
    name = read_name(words, length, goals, whole=False)
    key, old = slug(name), goals.get(name)
    if words.keyword("remove"):
        _remove(play, name)
        return
    if old is None:
        make_room(len(goals), "goals")
    new = old or Goal(name=name)
    if not words:
        words.offer(_OPTIONS)
        if new.met:
            raise Refusal(f"{new.name} is met already. To take that back: goal {key} unmet")
        put_goal(play, key, new)
        meet(play, key)
        return
    new = _read_options(play, words, new, verbs)
    if old and old.from_rules and (old.when, old.result) != (new.when, new.result):
        raise Refusal(_FIXED.format(name=old.name))
    put_goal(play, key, new)
    if new.met and not (old and old.met):
        meet(play, key)
    else:
        play.log(_described(new), "accent")


def _name_length(words: Sequence[Word]) -> int:
    """Count the words before the options. `Find the hidden base` has none, as base is no option."""
    if words and words[0].quoted:
        return 1
    keywords = [word.keyword for word in words]
    end = keywords.index("when", 1) if "when" in keywords[1:] else len(words)
    while end > 1:
        if keywords[end - 1] in (*_OPTIONS, "remove"):
            end -= 1
        elif end > 2 and keywords[end - 2] == "xp":
            end -= 2
        else:
            break
    return end


def _read_options(play: AnyPlay, words: Words, new: Goal, verbs: Verbs) -> Goal:
    while option := words.keyword(*_OPTIONS):
        if option in _RESULTS:
            new = new.but(result=option)
        elif option == "xp":
            new = new.but(xp=words.number("the XP", 0))
        elif option == "met":
            new = new.but(met=True)
        elif option == "unmet":
            new = new.but(met=False, overruled=new.met and bool(new.when), latched=())
        elif option == "when":
            when = () if words.keyword("none") else read_when(play, words, verbs, _OPTIONS)
            new = new.but(when=when, overruled=False, latched=())
        else:
            new = new.but(hidden=option == "hidden")
    return new


def _described(new: Goal) -> str:
    private = [f"{new.xp:,} XP"] if new.xp else []
    if new.when:
        private.append(f"when {' and '.join(new.when)}")
    if new.hidden:
        private.append("hidden")
    terms = redact("".join(f", {term}" for term in private))
    return f"Goal: {goal_called(new)} ({new.result}{terms}), {'met' if new.met else 'not met'}"


def _remove(play: AnyPlay, key: str) -> None:
    goals = play.fight.goals
    if key not in goals:
        raise unknown(key, "goal", goals)
    if goals[key].from_rules:
        raise Refusal(_FIXED.format(name=goals[key].name))
    play.update(goals={other: each for other, each in goals.items() if other != key})
    play.log(f"The goal {goal_called(goals[key])} is removed", "dim")
