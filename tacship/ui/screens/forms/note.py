"""The lines under a form's fields: what is wrong, how to type the value, and the known words."""

from collections.abc import Sequence

from tacship.ui.board.rows import MARGIN, Row, fit, wrap
from tacship.ui.screens.forms.fields import Field
from tacship.ui.screens.forms.place import label_of


def about_field(field: Field) -> Row:
    words = field.words()
    style = "accent" if len(words) == 1 else "plain"
    hint: Row = ((f"{field.hint()} ", "dim"),) if field.hint() else ()
    return (*hint, (", ".join(words), style))


def about_search(found: Sequence[str], at: int) -> Row:
    """List the keys that were found, from the one that Enter would lead to."""
    if not found:
        return (("There is no key by that name.", "warning"),)
    first, *rest = (label_of(key) for key in (*found[at:], *found[:at]))
    return (first, "accent bold"), ("".join(f", {label}" for label in rest), "dim")


def about_form(unshown: int) -> Row:
    text = "Tab goes through the fields. Or type the name of a key, and Enter."
    if unshown:
        text += f" That also finds the {unshown} less usual keys, which ctrl+o lists."
    return ((text, "dim"),)


def problem_of(field: Field, advice: str) -> Row:
    return (f"{field.label}: {field.problem} ", "danger bold"), (advice, "strong")


def paint(paragraphs: Sequence[Row], scope: str, width: int, height: int) -> list[Row]:
    """The last row says which file the key is kept in, unless a problem needs the room."""
    rows = [row for each in paragraphs for row in wrap(each, width - 2)]
    if scope and len(paragraphs) == 1:
        rows = [*_first(rows, height - 1, width), ((scope, "dim"),)]
    return [(MARGIN, *row) for row in _first(rows, height, width)]


def _first(rows: list[Row], count: int, width: int) -> list[Row]:
    """Return exactly `count` rows, ending in an ellipsis if there were more."""
    if len(rows) > count > 0:
        return [*rows[: count - 1], fit((*rows[count - 1], (" ", ""), *rows[count]), width - 2)]
    return [*rows, *[()] * count][:count]
