"""The words with which the GM overrules cover and flanking on a line, and the keys for them."""

from tacship.core.commands.line_edits import Chosen, chosen_since, offer_choice
from tacship.core.commands.words import Words
from tacship.core.errors import Refusal
from tacship.core.names import matching, slug
from tacship.rules.tactical.actions.attempt import Attempt, is_melee
from tacship.rules.tactical.actions.cover import flanks
from tacship.rules.tactical.actions.options import ActionOption
from tacship.rules.tactical.mechanics.grid import COVER, deck_cover
from tacship.rules.tactical.mechanics.play import TacticalPlay

_FLANKING = ("flanked", "unflanked")
_COVER_KEY, _FLANKING_KEY = "[", "]"


def read_ruling(
    play: TacticalPlay, words: Words, attempt: Attempt, chosen: dict[str, Chosen]
) -> bool:
    """Read `cover DEGREE`, `flanked` or `unflanked`, if one is next and is no one's name."""
    word, following, start = words.peek(), words.peek(1), words.index
    if word is None or word.keyword not in ("cover", *_FLANKING):
        return False
    has_degree = word.keyword == "cover" and following and following.keyword in COVER
    if not has_degree and matching(slug(word.text), play.names()):
        return False
    words.take("a ruling")
    action = attempt.action
    if word.keyword == "cover":
        name, value = "cover", words.one_of("degree of cover", COVER)
    else:
        name, value = "flanking", word.keyword
    if not (action.attack is not None or (name == "cover" and action.is_rolled) or action.adjust):
        raise Refusal(f"{name.capitalize()} makes no difference to {action.name}")
    attempt.words[name] = value
    chosen[name] = chosen_since(words, start, value)
    return True


def offer_rulings(
    play: TacticalPlay, words: Words, attempt: Attempt, chosen: dict[str, Chosen]
) -> None:
    """For a Strike on deck, offer a key that steps its cover, and one that switches flanking."""
    fight, actor = play.fight, play[attempt.actor]
    if attempt.action.attack is None or attempt.is_starship_scale(fight):
        return
    who = next(iter(attempt.targets), None) or ActionOption(fight, attempt).default_target
    if who is None or play[who].in_space:
        return
    typed = attempt.words.get("cover")
    now = COVER[typed] if typed else deck_cover(fight, play[who], actor)
    degree = next((name for name, bonus in COVER.items() if bonus > now), "none")
    label = "no cover" if degree == "none" else f"{degree} cover"
    offer_choice(play, words, _COVER_KEY, label, f"cover {degree}", chosen.get("cover"))
    if is_melee(attempt):
        ruling = "unflanked" if flanks(fight, attempt, play[who]) else "flanked"
        offer_choice(play, words, _FLANKING_KEY, ruling, ruling, chosen.get("flanking"))
