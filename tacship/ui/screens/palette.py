"""The palette: everything that can be done right now, found by typing."""

from collections.abc import Callable
from functools import partial

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.views.models import SheetView
from tacship.ui.command_line import CommandLine
from tacship.ui.controls import CONTROLS
from tacship.ui.screens.base import Host
from tacship.ui.screens.picker import Item, Picker, text_page

_Action = Callable[[], None]


def palette(
    host: Host,
    command_line: CommandLine,
    sheet: SheetView,
    start: Callable[[Verb[AnyPlay]], None],
    run_control: Callable[[str], None],
) -> Picker:
    """`start` and `run_control` do what the key of a verb or of a control would do."""
    session, items = command_line.session, []

    def add(name: str, note: str, section: str, usage: str, about: str, act: _Action) -> None:
        def pick() -> None:
            host.back()
            act()

        page = text_page((usage, "strong"), (about, ""))
        items.append(Item(name, note, section, page, pick, f"{usage} {about}"))

    for _, cost, name, detail, line, _ in sheet.actions:
        add(name, cost, sheet.title, line, detail, partial(command_line.open, line))
    for verb in session.rules.verbs.values():
        add(verb.name, verb.key, "Commands", verb.usage, verb.summary, partial(start, verb))
    for action, keys, summary in CONTROLS:
        if action != "open_palette":
            add(summary, keys[0], "Screen", "", "", partial(run_control, action))
    for key, (table, fields) in session.library.entries.items():
        if table in session.rules.tables:
            name, notes = (" ".join(str(fields.get(k, "")).split()) for k in ("name", "notes"))
            act = partial(command_line.open, f"add {key} ")
            add(name, session.rules.rating(fields), f"Library: {table}", f"add {key}", notes, act)
    return Picker(host, "Palette", items)
