"""The lines under a form's fields: what is wrong, how to type the value, and the known words."""

from collections.abc import Sequence

from tacship.core.names import listing
from tacship.ui.board.rows import MARGIN, Row, fit, wrap
from tacship.ui.board.scrolling import Size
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


def problem_of(field: Field | None) -> Row:
    """Say what is wrong with a field, unless it is being mended."""
    if field is None or not field.problem or field.text != field.refused:
        return ()
    return ((f"{field.label}: {field.problem}", "danger bold"),)


def about_refused(fields: Sequence[Field]) -> Row:
    return ((f"Still to mend: {_labels(fields)}.", "warning"),)


def about_leaving(refused: Sequence[Field]) -> Row:
    return ((f"Escape again leaves without what you typed in {_labels(refused)}.", "strong"),)


def _labels(fields: Sequence[Field]) -> str:
    return listing((field.label for field in fields), "and", most=len(fields))


def paint(problem: Row, about: Row, last: Row, size: Size) -> list[Row]:
    """`last` gets its rows first. Under a problem, `about` is shown whole or not at all."""
    width, height = size
    foot = list(wrap(last, width - 2))[:height] if last else []
    room = height - len(foot)
    rows = list(wrap(problem, width - 2)) if problem else []
    told = wrap(about, width - 2)
    if not rows or len(rows) + len(told) <= room:
        rows += told
    return [(MARGIN, *row) for row in (*_first(rows, room, width), *foot)]


def _first(rows: list[Row], count: int, width: int) -> list[Row]:
    """Return exactly `count` rows, ending in an ellipsis if there were more."""
    if len(rows) > count > 0:
        return [*rows[: count - 1], fit((*rows[count - 1], (" ", ""), *rows[count]), width - 2)]
    return [*rows, *[()] * count][:count]
