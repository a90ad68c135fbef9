"""What the home screen lists: saved fights and encounters, each with its file and a preview."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from tacship.core.errors import Refusal
from tacship.core.models import printable
from tacship.core.views.models import Span, View
from tacship.files.encounters import encounter_file
from tacship.files.saves.finding import saved_fights
from tacship.files.saves.save import Heading, Save, continuation, read_heading
from tacship.session import opening
from tacship.session.session import Session
from tacship.ui.board import layout
from tacship.ui.board.panes import roster
from tacship.ui.board.rows import Row, wrap
from tacship.ui.widgets.item_list import Item, Page, paragraphs

IN_PROGRESS, FINISHED, BUNDLED = "In progress", "Finished fights", "Encounters: bundled"


def _heading_of(path: Path) -> Heading | None:
    try:
        return read_heading(path)
    except Refusal:
        return None


def fights(resume: Callable[[Path], None]) -> dict[Item, Path]:
    headings: dict[Path, Heading | None] = {}
    for path in saved_fights():
        heading = _heading_of(path)
        if heading and heading.moved:
            later = continuation(path)
            headings[later] = _heading_of(later)
        else:
            headings[path] = heading
    items = {}
    for path, heading in headings.items():
        if heading is None:
            title, note, section = printable(path.stem), "unreadable", FINISHED
        elif not heading.played:
            continue
        elif heading.ended:
            title, note, section = heading.title, "ended", FINISHED
        else:
            title, section = heading.title, IN_PROGRESS
            note = f"round {heading.round}" if heading.round else "set-up"
        page = _page(partial(_saved_view, path), path)
        items[Item(title, note, page, partial(resume, path), section)] = path
    return items


def encounters(begin: Callable[[Path], None]) -> dict[Item, Path]:
    items = {}
    for where, paths in encounter_file.available_encounters().items():
        section = f"Encounters: {where}"
        for path in paths:
            if (named := encounter_file.title_and_note(path)) is not None:
                page = _page(partial(_opening_view, path), None if section == BUNDLED else path)
                item = Item(*named, page, partial(begin, path), section, printable(path.stem))
                items[item] = path
    return items


def _saved_view(path: Path) -> View:
    with closing(Session(Save.open(path, glance=True))) as session:
        last = " · ".join(line.gm for line in session.log(3))
        when = time.strftime("%d %b %Y, %H:%M", time.localtime(path.stat().st_mtime))
        return session.view()._replace(briefing=f"Last played {when}. {last}")


def _opening_view(path: Path) -> View:
    encounter = encounter_file.EncounterFile(path)
    view = encounter.rules.view(encounter.begin(seed=0), None)
    if resuming := _what_enter_resumes(encounter):
        return view._replace(status=(Span(resuming, "warning"),))
    return view


def _what_enter_resumes(encounter: encounter_file.EncounterFile) -> str:
    """Return an empty string if the encounter has no unfinished fight that has been played."""
    try:
        waiting = opening.unfinished(encounter)
    except Refusal:
        # Enter says what is wrong with the save.
        return ""
    heading = _heading_of(waiting.path) if waiting else None
    if waiting is None or heading is None or not heading.played:
        return ""
    resumes = "offers to resume" if waiting.changed else "resumes"
    stage = f"round {heading.round}" if heading.round else "set-up"
    return f"Enter {resumes} your fight “{heading.title}”, in {stage}. n starts afresh."


def _page(read: Callable[[], View], path: Path | None) -> Page:
    @cache
    def page(width: int, height: int) -> Sequence[Row]:
        try:
            view = read()
        except (Refusal, OSError) as problem:
            lines = ((line, "danger") for line in str(problem).split("\n"))
            return paragraphs(width, *lines)
        rows: list[Row] = [*wrap(view.status, width), ()]
        rows += paragraphs(width, (view.briefing, ""))
        plain = [unit._replace(notes="", initiative="") for unit in view.roster]
        listed = roster.column(plain, view.active, None, (min(width, 44), len(plain)), (0, 0))
        rows += listed.rows[:40]
        if (room := height - len(rows) - 3) >= 8:
            size = (width, min(room, 16))
            rows += [(), *layout.paint_panel(view.stage[0], None, (), size, (0, 0)).rows]
        return [*rows, (), *wrap(((printable(str(path)), "dim"),), width)] if path else rows

    return page
