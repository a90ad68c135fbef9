"""Storing what has been typed in a form's fields. A field that is refused keeps its text."""

from collections.abc import Callable, Sequence

from tacship.core.errors import Refusal
from tacship.ui.errors import describe
from tacship.ui.screens.forms.fields import Field
from tacship.ui.screens.forms.place import Place


def store_changes(form: Place, fields: Sequence[Field]) -> bool:
    """Store each changed field, and return whether any was taken.

    One that was refused is tried again, since another's new value may be what it needed.
    """
    for field in fields:
        if not field.is_changed:
            _mark(field, "")
    waiting = [field for field in fields if field.is_changed]
    if waiting and form.value is None:
        return _store_together(form, waiting)
    count = len(waiting)
    while stored := [field for field in waiting if _try(field, field.store)]:
        for field in stored:
            field.load()
            waiting.remove(field)
    return len(waiting) < count


def _store_together(form: Place, fields: Sequence[Field]) -> bool:
    """Make a new table, which may need several of its keys at once."""
    if not all([_try(field, field.read) for field in fields]):  # noqa: C419 - each gets its mark.
        return False
    try:
        form.put({field.place.key: field.read() for field in fields})
    except Refusal as refusal:
        for field in fields:
            _mark(field, describe(refusal, "a key"))
        return False
    for field in fields:
        field.load()
    return True


def _try(field: Field, act: Callable[[], object]) -> bool:
    try:
        act()
    except Refusal as refusal:
        _mark(field, describe(refusal, "a key"))
        return False
    _mark(field, "")
    return True


def _mark(field: Field, problem: str) -> None:
    field.problem = problem.removeprefix(f"{field.place.key}: ")
    field.refused = field.text if problem else ""
    field.widget.set_class(bool(problem), "refused")
