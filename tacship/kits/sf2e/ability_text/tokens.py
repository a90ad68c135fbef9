"""Cutting a sentence into tokens: the phrases that the reader knows, names, and other words."""

import re
import string
from functools import cache, lru_cache
from typing import NamedTuple

from tacship.core.names import slug
from tacship.kits.sf2e.ability_text.nicknames import nicknames
from tacship.kits.sf2e.ability_text.phrases import PHRASES
from tacship.kits.sf2e.ability_text.reading import Context

# One character for one, so that a place in the result is the same place in the text.
_PLAIN = str.maketrans(string.ascii_uppercase + "’‘–−‑—", string.ascii_lowercase + "''---,")
_GROUP_NAME = re.compile(r"\(\?P<\w+>")
_WORD = re.compile(r"[\w'-]+|\S")
_ARTICLES = ("the", "this", "a", "an")
#: These are in some names, but do not stand for their owner.
_COMMON = frozenset(("the", "of", "a", "an", "and", "creature", "starship", "ship", "target"))
#: No other phrase starts with these, so the patterns need not be tried.
_ONLY_JOINERS = frozenset((*",;:()", "or", "but"))
_ENDINGS = ("", "s", "'s", "s'", "s's")
_MOST_WORDS_IN_A_NAME = 8


@lru_cache(maxsize=64)
def plain(text: str) -> str:
    """Return the text as patterns see it: in lower case, with plain quotes and hyphens."""
    return text.lower() if text.isascii() else text.translate(_PLAIN)


def unnamed(pattern: str) -> str:
    """Take the names off a pattern's groups, so that it can be used twice in a larger one."""
    return _GROUP_NAME.sub("(?:", pattern)


@cache
def _any_phrase() -> re.Pattern[str]:
    # An empty group after each phrase tells its kind. One around it would be opened at every try.
    kinds = "|".join(f"(?:{unnamed(each)})(?P<{kind}>)" for kind, each in PHRASES.items())
    return re.compile(rf"(?:{kinds})(?:(?<!\w)|(?![\w'-]))", re.ASCII)


@cache
def _phrase(kind: str) -> re.Pattern[str]:
    named: set[str] = set()

    def first_only(group: re.Match[str]) -> str:
        is_repeat = group[0] in named
        named.add(group[0])
        return "(?:" if is_repeat else group[0]

    return re.compile(_GROUP_NAME.sub(first_only, PHRASES[kind]), re.ASCII)


@lru_cache(maxsize=4096)
def _parts_of(kind: str, text: str) -> dict[str, str] | None:
    match = _phrase(kind).fullmatch(text)
    return match.groupdict("") if match else None


class Token(NamedTuple):
    #: A key of PHRASES, or "self", "ability" or "word".
    kind: str
    #: Its words or, for an ability, that ability's key.
    text: str
    start: int
    end: int
    #: The whole text, for the patterns that look ahead.
    source: str = ""

    @property
    def parts(self) -> dict[str, str]:
        """The named groups of its pattern, with "" for those that are absent."""
        if (parts := _parts_of(self.kind, self.text)) is not None:
            return parts.copy()
        match = _phrase(self.kind).match(self.source, self.start)
        return match.groupdict("") if match else {}


class Lexer:
    """Finds the tokens of one ability's text."""

    def __init__(self, text: str, context: Context) -> None:
        self._text, self.plain = text, plain(text)
        words = _words_of(context.owner.partition("(")[0])
        self._owner = {word for word in words if word not in _COMMON and word[0].isalnum()}
        self._owner = {_stem(word) for word in self._owner}
        self._owner |= {part for word in self._owner for part in word.split("-")[:1]}
        self._has_of = "of" in words
        self._last_name = _stem(words[-1]) if words else ""
        if context.hazard:
            self._owner |= {"hazard", "trap", "haunt"}
        if not any(f" {word}" in f" {self.plain}" for word in self._owner):
            self._owner |= {_stem(noun) for noun in nicknames(self.plain, context)}
        self._starts_owner = {*_ARTICLES, "you", "itself"}
        self._starts_owner |= {word + end for word in self._owner for end in _ENDINGS}
        #: The owner's other abilities, in words, by each form of their first word.
        self._abilities: dict[str, list[tuple[str, ...]]] = {}
        self._names: dict[str, str] = {}
        for name in context.abilities:
            if (words := _words_of(name)) and name != context.name:
                for first in (words[0], f"{words[0]}s", f"{words[0]}es"):
                    self._abilities.setdefault(first, []).append(words)
                self._names[" ".join(words)] = name

    def is_owner(self, words: str) -> bool:
        """Say whether words such as "the dragon's" name the ability's owner."""
        named = [word for word in words.split() if word not in _ARTICLES]
        return bool(named) and _stem(named[-1]) in self._owner

    def tokens(self, start: int, end: int) -> list[Token]:
        found: list[Token] = []
        phrase, source, at = _any_phrase(), self.plain, start
        while word := _WORD.search(source, at, end):
            text, at = word[0], word.start()
            if text in _ONLY_JOINERS:
                found.append(Token("joiner", text, at, word.end(), source))
                at = word.end()
                continue
            token = self._owner_at(word, end) if text in self._starts_owner else None
            if text in self._abilities and (ability := self._ability_at(word, end, found)):
                # An ability's name may start with its owner's, as in "Drake Venom".
                token = token if token and token.end >= ability.end else ability
            if token is None and (match := phrase.match(source, at, end)):
                token = Token(match.lastgroup or "", match[0], at, match.end(), source)
            found.append(token := token or Token("word", text, at, word.end(), source))
            at = token.end
            if token.kind == "degree" and len(found) > 1 and found[-2].kind == "damage":
                found[-2:-1] = _with_last_part_apart(found[-2])
        return found

    def _words_from(self, at: int, end: int) -> list[re.Match[str]]:
        words: list[re.Match[str]] = []
        while len(words) < _MOST_WORDS_IN_A_NAME and (word := _WORD.search(self.plain, at, end)):
            words.append(word)
            at = word.end()
        return words

    def _owner_at(self, first: re.Match[str], end: int) -> Token | None:
        """Match "the dragon", "a host dragon's" or "you"."""
        if first[0] in ("you", "itself"):
            return Token("self", first[0], *first.span())
        has_article = first[0] in _ARTICLES
        run: list[re.Match[str]] = []
        at = first.end() if has_article else first.start()
        while len(run) < _MOST_WORDS_IN_A_NAME and (word := _WORD.search(self.plain, at, end)):
            if run and word[0] == "of" and self._has_of:
                at = word.end()
                continue
            if _stem(word[0]) not in self._owner:
                break
            run.append(word)
            at = word.end()
            if word[0].endswith("'s"):
                break
        if not run:
            return None
        word = _WORD.search(self.plain, run[-1].end(), end)
        if word and _stem(word[0]) == self._last_name in _COMMON:
            # As in "the Prison Ship".
            run.append(word)
        at, last = run[-1].end(), _stem(run[-1][0])
        is_whole = last in (self._last_name, self._last_name.partition("-")[0])
        if first[0] not in ("the", "this") and not (
            is_whole or (has_article and last != run[-1][0])
        ):
            return None
        return Token("self", self.plain[first.start() : at], first.start(), at)

    def _ability_at(self, first: re.Match[str], end: int, before: list[Token]) -> Token | None:
        """Match another ability's name, which may be a verb: "Scorches", "Jet Propels"."""
        names = self._abilities[first[0]]
        words = self._words_from(first.start(), end)
        is_capital = self._text[first.start()].isupper()
        is_named = not before or before[-1].text in ("to", "plus", "and", ",", "uses")
        is_named = is_named or _follows_a_save(before)
        for name in names if is_capital or is_named else ():
            pairs = list(zip(name, words, strict=False))
            if len(pairs) == len(name) and all(w[0] in (n, f"{n}s", f"{n}es") for n, w in pairs):
                key = slug(self._names[" ".join(name)])
                return Token("ability", key, first.start(), pairs[-1][1].end(), self.plain)
        return None


def _follows_a_save(before: list[Token]) -> bool:
    """Say whether the tokens end with "a Will save against", and perhaps "the drake's"."""
    words = [token for token in before[-3:] if token.kind != "self" and token.text != "its"]
    return len(words) > 1 and (words[-2].kind, words[-1].text) == ("save", "against")


def owner_as_seen_in(text: str, owner: str) -> str:
    """Return an owner's name with a stand-in for each word that the text cannot be using."""
    said = plain(text)
    words = _words_of(owner.partition("(")[0])
    kept = [w if w == "of" or _stem(w).partition("-")[0] in said else "_" for w in words]
    return " ".join([word for word in kept[:-1] if word != "_"] + kept[-1:])


def _with_last_part_apart(damage: Token) -> list[Token]:
    """Split "1d8 fire plus 1d4 bleed", since an "on a critical hit" may be for the last alone."""
    joiners = list(re.finditer(r",? (plus|and) ", damage.text))
    if not joiners or damage.parts["choice"]:
        return [damage]
    last, start = joiners[-1], damage.start
    return [
        damage._replace(text=damage.text[: last.start()], end=start + last.start()),
        Token("joiner", last[1], start + last.start(1), start + last.end(1)),
        damage._replace(text=damage.text[last.end() :], start=start + last.end()),
    ]


@lru_cache(maxsize=512)
def _words_of(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(plain(name)))


def _stem(word: str) -> str:
    return word.removesuffix("'s").removesuffix("'").removesuffix("s")
