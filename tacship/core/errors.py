"""The exceptions for a refused command and for mistakes in a file, and their wording."""

from collections.abc import Collection, Iterator

from pydantic import ValidationError

from tacship.core.names import listing, slug, suggest

Location = tuple[str | int, ...]


class Refusal(Exception):
    """A command that cannot be carried out. The text says why, and what would work."""


class NotNow(Refusal):
    """A sound command that only the present state of the fight stands in the way of."""


class Mistake(Refusal):
    """Something wrong in an encounter, with the path of keys that leads to it."""

    def __init__(self, location: Location, message: str) -> None:
        super().__init__(message)
        self.location = location


class Mistakes(Refusal):
    """Everything that is wrong in one encounter."""

    def __init__(self, mistakes: list[Mistake]) -> None:
        super().__init__("; ".join(map(str, mistakes)))
        self.mistakes = mistakes


def among(at: Location, word: object, known: Collection[str], what: str) -> Iterator[Mistake]:
    """Yield a Mistake if `word` is text that is not one of the `known` words."""
    if isinstance(word, str) and word not in known:
        yield Mistake(at, f"no {what} '{word}'{suggest(word, known, always=True)}")


_EXPECTED = {
    "int": "a whole number",
    "string": "text in quotes",
    "bool": "true or false",
    "tuple": "a list, like [...]",
    "list": "a list, like [...]",
    "dict": "a table, like { key = value }",
    "model": "a table, like { key = value }",
}


def explain(error: ValidationError) -> Mistakes:
    """Reword pydantic's validation errors for a GM."""
    mistakes = []
    for problem in error.errors(include_url=False):
        location, kind, value = problem["loc"], problem["type"], problem["input"]
        key = next((part for part in reversed(location) if isinstance(part, str)), "")
        context = problem.get("ctx", {})
        shown = f"{value!r:.40}"
        if kind == "unknown_key":
            message = f"unknown key '{key:.80}'{suggest(key, context['known'], always=True)}"
        elif kind == "missing":
            message = f"'{key}' is missing"
        elif kind == "value_error":
            message = f"{key}: {context['error']}" if key else str(context["error"])
        elif kind == "literal_error":
            message = f"{key}: {shown} is not one of {context['expected']}"
        elif len(location) == 1 and kind == "tuple_type":
            message = f"write each one under its own [[{key}]] heading, with double brackets"
        elif len(location) == 1 and isinstance(value, list) and kind == "model_type":
            message = f"there is only one, so write [{key}] with single brackets"
        elif expected := _EXPECTED.get(kind.partition("_")[0]):
            message = f"{key}: {shown} should be {expected}"
        else:
            message = f"{key}: {problem['msg'].replace('Input', shown)}"
        mistakes.append(Mistake(location, message))
    return Mistakes(mistakes)


def unknown(typed: str, what: str, names: Collection[str]) -> Refusal:
    """Return the Refusal for a word that is none of `names`, with a hint."""
    hint = suggest(slug(typed), names) or (f"; try {listing(names)}" if names else "")
    return Refusal(f"No {what} called '{typed:.80}'{hint}")
