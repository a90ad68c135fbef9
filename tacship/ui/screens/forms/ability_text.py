"""An ability that is typed in words: reading it, and showing its rule as it is typed."""

from tacship.core.editing import TypedAbility
from tacship.files.encounter_editor.previews import split_at_entry
from tacship.ui.board.rows import Row, wrap
from tacship.ui.screens.forms.place import Place
from tacship.ui.widgets.canvas import Painter

EXAMPLE = "2-zone cone, 6d6 fire, DC 25 basic Reflex, failure: off-guard for 1 round"


def takes_text(entry: Place) -> bool:
    """Say whether a table is a combatant's action, under rules that can read one from words."""
    is_action = entry.path[1:] == ["actions"] and isinstance(entry.location[-1], int)
    return is_action and entry.subject.editing.read_ability is not None


def read_text(entry: Place, text: str) -> TypedAbility | None:
    """Read words as the action at this place, or return None if that takes no text."""
    read = entry.subject.editing.read_ability
    if read is None or not takes_text(entry):
        return None
    sheet = entry.subject.get(split_at_entry(entry.location)[0])
    return read(text, sheet or {}, entry.path[0], entry.value or {})


def rule_of(entry: Place) -> str:
    """Return the rule of the action at this place in plain words, if it has one."""
    word = entry.subject.editing.word_ability
    if word is None or not takes_text(entry) or not isinstance(entry.value, dict):
        return ""
    sheet = entry.subject.get(split_at_entry(entry.location)[0])
    return "; ".join(word(entry.value, sheet or {}, entry.path[0]))


def rule_line(typed: TypedAbility) -> Row:
    warnings = ((f" {each[:1].upper()}{each[1:]}.", "warning") for each in typed.warnings)
    return ((typed.keys["name"], "strong"), (f": {typed.worded}.", "good"), *warnings)


def rule_page(typed: TypedAbility) -> Painter:
    def page(width: int, height: int) -> list[Row]:
        lines = [f"▸ {line}" for line in typed.rule]
        rows: list[Row] = [((typed.keys["name"], "strong"),)]
        rows += (row for line in lines for row in wrap(((line, "good"),), width, 2))
        warnings = [row for each in typed.warnings for row in wrap(((each, "warning"),), width)]
        if len(rows) + len(warnings) > height:
            rows = list(wrap((*rows[0], (f": {typed.worded}", "good")), width))
        return rows + warnings

    return page
