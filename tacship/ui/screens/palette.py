"""The palette: everything that can be done right now, found by typing."""

from collections.abc import Callable
from functools import partial

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.views.models import SheetView
from tacship.ui.command_line import CommandLine
from tacship.ui.keys import CONTROLS
from tacship.ui.screens.base import Host
from tacship.ui.screens.picker import Item, Picker, prose


def palette(
    host: Host,
    command_line: CommandLine,
    sheet: SheetView,
    start: Callable[[Verb[AnyPlay]], None],
    do: Callable[[str], None],
) -> Picker:
    """`start` does what a verb's key does, and `do` the action of a control."""

    def item(
        name: str, note: str, section: str, about: tuple[str, str], act: Callable[[], None]
    ) -> Item:
        def pick() -> None:
            host.back()
            act()

        page = prose((about[0], "strong"), (about[1], ""))
        return Item(name, note, section, page, pick, " ".join(about))

    def typing(line: str) -> Callable[[], None]:
        return partial(command_line.open, line)

    session = command_line.session
    items = [
        item(
            action.name, action.cost, sheet.title, (action.line, action.detail), typing(action.line)
        )
        for action in sheet.actions
    ]
    items += (
        item(verb.name, verb.key, "Commands", (verb.usage, verb.summary), partial(start, verb))
        for verb in session.rules.verbs.values()
    )
    items += (
        item(control.summary, control.keys[0], "Screen", ("", ""), partial(do, control.action))
        for control in CONTROLS
        if control.action != "open_palette"
    )
    for key, entry in session.library.entries.items():
        table, fields = entry
        if entry.table in session.rules.tables:
            about = (f"add {key}", " ".join(str(fields.get("notes", "")).split()))
            name = " ".join(fields["name"].split())
            items.append(
                item(
                    name,
                    session.rules.rating(entry.fields),
                    f"Library: {table}",
                    about,
                    typing(f"add {key} "),
                )
            )
    return Picker(host, "Palette", items)
