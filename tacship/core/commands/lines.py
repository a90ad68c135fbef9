"""Reading the verb of a line, and carrying the line out on a Play."""

from collections.abc import Mapping
from functools import partial

from tacship.core.commands.answers import Mode
from tacship.core.commands.play import AnyPlay
from tacship.core.commands.targets import long_names
from tacship.core.commands.verbs import Verb
from tacship.core.commands.words import Words, joined
from tacship.core.errors import Refusal
from tacship.core.names import matching, slug, spelled, suggest
from tacship.core.secrets import GM_ONLY


def read_verb(verbs: Mapping[str, Verb[AnyPlay]], play: AnyPlay, words: Words) -> Verb[AnyPlay]:
    """Read as far as the verb, noting any `WHO:` before it and any `!` at the end."""
    colon = _colon_after_who(verbs, play, words)
    first = words.peek()
    opening = verbs.get(first.keyword) if first and colon is None else None
    if first and not (opening and opening.verbatim):
        play.anyway = _cut_override(play, words)
    if colon is not None:
        words.join(colon)
        play.who = play.read_who(words)
        words.take("a colon")
    name = words.keyword(*verbs)
    if name is None:
        typed = words.take("a command").text
        raise Refusal(f"No command '{typed:.40}'{suggest(typed.lower(), verbs)}")
    verb = verbs[name]
    if play.who and not verb.move:
        raise Refusal(f"WHO: goes only before a move. Write {verb.usage}")
    return verb


def _colon_after_who(verbs: Mapping[str, Verb[AnyPlay]], play: AnyPlay, words: Words) -> int | None:
    """Return the index of the colon of `WHO:`. A name may hold a colon, or start with a verb."""
    colons = [at for at, word in enumerate(words.words) if at and word.keyword == ":"]
    for at in reversed(colons[:2]):
        if spelled(slug(joined(words.words[:at]).as_name), play.names()):
            return at
    if not colons or words.words[0].keyword not in verbs:
        return colons[0] if colons else None
    # The start of a name may be a verb, as in `breach: use carbine` for a Breach Trooper.
    start = slug(joined(words.words[: colons[0]]).as_name)
    after = [verbs.get(word.keyword) for word in words.words[colons[0] + 1 :]]
    is_move = bool(after) and after[0] is not None and after[0].move
    return colons[0] if is_move and matching(start, play.names()) else None


def _drop_colons(words: Words) -> None:
    """After the verb a colon is only punctuation, as in `rounds: 2`."""
    for at in reversed(range(words.index, len(words.words))):
        if words.words[at].keyword == ":":
            words.replace(at, 1, [])


def run_verb(verb: Verb[AnyPlay], play: AnyPlay, words: Words) -> None:
    """Carry out the rest of the line, for a verb that has a function."""
    assert verb.run is not None
    if not verb.verbatim:
        _drop_colons(words)
    play.answers.names = partial(long_names, play.fight.combatants)
    words.join_names(play.answers.names())
    if not verb.verbatim:
        play.reactions = words.cut_at("react")
    with play.answers.given():
        verb.run(play, words)
    words.finish()
    if play.reactions and play.answers.mode is not Mode.PREVIEW:
        clause = " ".join(word.text for word in play.reactions[0])
        play.log(f"{GM_ONLY}Nothing triggered: react {clause}", "warning")
    play.settle()


def _cut_override(play: AnyPlay, words: Words) -> bool:
    """Remove a final `anyway` or `!`, and say whether there was one."""
    last = words.words[-1]
    if last.keyword in ("anyway", "!"):
        words.words.pop()
    elif last.keyword.endswith("!") and not _ends_in_a_name(play, words.line):
        words.words[-1] = last._replace(text=last.text.rstrip("!"))
    else:
        return False
    return True


def _ends_in_a_name(play: AnyPlay, line: str) -> bool:
    """Say whether the line ends in a name, such as Tally Ho!, whose ! is not an override."""
    return any(line.rstrip().lower().endswith(unit.name.lower()) for unit in play.everyone())
