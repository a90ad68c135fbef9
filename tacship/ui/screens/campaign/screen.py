"""The screen between fights: the party above, and below it a list of what can be done."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from tacship.core.commands.play import AnyPlay
from tacship.core.commands.verbs import Verb
from tacship.core.errors import Location, Refusal
from tacship.core.loading.json_schema import shape_of
from tacship.core.models import printable
from tacship.core.names import slug
from tacship.core.views.models import LogLine
from tacship.files.campaign.survivors import retire_survivor
from tacship.files.encounter_editor.editor import EncounterEditor
from tacship.files.encounter_editor.seating import Member, crew_named
from tacship.files.encounters.encounter_file import PLACING
from tacship.files.library.loading import open_library
from tacship.session import party_summary
from tacship.session.between_fights import BetweenFights
from tacship.session.keeping import fallen_survivors
from tacship.session.session import Session
from tacship.ui.board.panes import cards
from tacship.ui.board.rows import Row, justify, paragraph
from tacship.ui.errors import errors_shown
from tacship.ui.screens.builder import panes
from tacship.ui.screens.builder.adding import ask_for_crew
from tacship.ui.screens.campaign import jobs, party_table, past_fights
from tacship.ui.screens.campaign.next_fight import choose_next_fight
from tacship.ui.screens.dialogs import choose
from tacship.ui.screens.forms import FormScreen, Place, as_text
from tacship.ui.screens.picker import Picker
from tacship.ui.widgets.canvas import Canvas
from tacship.ui.widgets.item_list import Item, paragraphs

_JOBS = "Between fights"
#: The rows that the list and the hints keep, however large the party is.
_ROWS_BELOW = 14
_NEWS_ROWS = 3
_RETIRING = (
    ("Enter takes them out of the party file, with their numbers.", "warning"),
    ("u brings them back, until you leave the screen between fights.", ""),
)


class BetweenFightsScreen(Picker[None]):
    BINDINGS = [
        Binding("enter", "pick", "do it", priority=True),
        Binding("1", "job(1)", "jobs", key_display="1-9"),
        *(Binding(str(number), f"job({number})", show=False) for number in range(2, 10)),
        Binding("n", "next_fight", "next"),
        Binding("u", "undo", "undo"),
        Binding("c", "add_crew", "crew"),
        Binding("x", "retire", "retire"),
        Binding("U", "redo", "redo"),
        Binding("pagedown", "scroll_page(1)", show=False),
        Binding("question_mark", "explain", show=False),
        Binding("q", "app.quit", "quit"),
    ]
    is_between_fights = True

    def __init__(self, path: Path, fight: Session | None = None, *, is_new: bool = False) -> None:
        """`fight` is the one that has just been played, whose survivors can be kept."""
        super().__init__("What now?", (), searching=False)
        self.party, self._fight = BetweenFights(path), fight
        self._table = Canvas(lambda width, _: self._rows(width))
        #: What the last job or undo did.
        self._news = "The party is ready. n starts on its first fight." if is_new else ""
        self._has_just_kept = False
        self._editor: EncounterEditor | None = None
        self.items = self._listed()

    def compose(self) -> ComposeResult:
        _banner, *rest = super().compose()
        yield self._table
        yield from rest

    def on_resize(self) -> None:
        self._fit_table()

    @property
    def unsaved(self) -> bool:
        return self._editor is not None and self._editor.unsaved

    # Showing

    def _rows(self, width: int) -> list[Row]:
        party = self.party
        title = (
            (" ◢◤ BETWEEN FIGHTS", "strong"),
            (" ┃ ", "frame"),
            (printable(party.path.name), "dim"),
        )
        heading = justify(title, ((f" {party.party.xp or 0:,} XP ", "accent bold"),), width)
        news = paragraph((self._news, "accent"), width)[:_NEWS_ROWS] if self._news else []
        room = max(self.app.size.height - _ROWS_BELOW - 1 - len(news), 2)
        members = list(party_summary.members(party.rules, party.party))
        return [heading, *party_table.paint(members, width, room), *news]

    def _fit_table(self) -> None:
        self._table.styles.height = len(self._rows(self.app.size.width))
        self._table.repaint()

    def _changed(self, news: str) -> None:
        self._news, self._has_just_kept = news, False
        self.relist(self._listed())
        self._fit_table()

    def _listed(self) -> list[Item]:
        listed = [
            Item(
                f"{number} {title}",
                "",
                partial(self._job_page, verb),
                partial(self._do, verb),
                _JOBS,
            )
            for number, (title, verb) in enumerate(self._jobs().items(), 1)
        ]
        about = (("Build an encounter for this party, or bring it into one that is written.", ""),)
        listed.append(Item("n The next fight", "", about, self.action_next_fight, _JOBS))
        listed += self._survivors()
        listed += self._fallen_survivors()
        listed += past_fights.items(self.app, self.party.fights, self.party.path)
        self._members: list[tuple[Item, str]] = []
        for each in party_summary.members(self.party.rules, self.party.party):
            page, edit = partial(self._sheet_page, each.who), partial(self._edit, each.who)
            item = Item(each.name, each.out or each.level, page, edit, "Edit a sheet")
            self._members.append((item, each.who))
        return [*listed, *(item for item, _ in self._members)]

    def _jobs(self) -> dict[str, Verb[AnyPlay]]:
        """Revive is the last job, and is listed only while someone needs it."""
        is_needed = any(unit.out for unit in self.party.party.combatants.values())
        jobs = self.party.jobs.items()
        return {title: verb for title, verb in jobs if is_needed or verb.name != "revive"}

    def _job_page(self, verb: Verb[AnyPlay], width: int, _: int) -> Sequence[Row]:
        return jobs.preview(self.party, verb, width)

    def _sheet_page(self, who: str, width: int, height: int) -> Sequence[Row]:
        sheet = self.party.rules.view(self.party.party, who).sheet._replace(actions=())
        return cards.sheet(sheet, (width, height * 2)).rows

    # Jobs

    def action_job(self, number: int) -> None:
        verbs = list(self._jobs().values())
        if number <= len(verbs):
            self.listing.show(self.items, self.items[number - 1])
            self._show_page()
            self._do(verbs[number - 1])

    def action_explain(self) -> None:
        self.notify("Each job shows what it will change. Enter or its digit does it; u undoes it.")

    def paste(self, text: str) -> None:
        """There is no search here to paste into."""

    def _do(self, verb: Verb[AnyPlay]) -> None:
        jobs.start(self.app, self.party, verb.name, self._done)

    def _done(self, lines: Sequence[LogLine]) -> None:
        self._changed(" · ".join(line.gm for line in lines))

    def action_undo(self) -> None:
        if self._has_just_kept:
            self._changed("A change to your library stays. u again undoes the last job.")
            return
        self._changed(f"Undone: {self.party.undo()}")

    def action_redo(self) -> None:
        self._changed(f"Redone: {self.party.redo()}")

    def action_next_fight(self) -> None:
        choose_next_fight(self.app, self.party)

    # Survivors

    def _survivors(self) -> Iterator[Item]:
        session = self._fight
        if session is None or session.fight.outcome is None:
            return
        for foe in session.fight.survivors():
            line = f"keep {slug(foe.name)} as-is"
            page = partial(_keeping_page, session, line)
            keep = partial(self._keep, session, line)
            yield Item(f"Keep {foe.name}", foe.fate or "", page, keep, "Foes who survived")

    def _keep(self, session: Session, line: str) -> None:
        result = session.run(line)
        if result.refusal:
            raise Refusal(result.refusal)
        self._done(result.lines)
        self._has_just_kept = True

    def _fallen_survivors(self) -> Iterator[Item]:
        if (session := self._fight) is None:
            return
        for name, foe in fallen_survivors(session.fight, open_library(session.rules)).items():
            page = (
                (f"{name} is {foe.fate}, but your library still offers a survivor.", "warning"),
                ("Enter leaves only its sheet there, unharmed and unknown to the party.", ""),
            )
            retire = partial(self._retire_survivor, session, name)
            yield Item(f"Retire {name}", foe.fate or "", page, retire, "Kept foes who fell")

    def _retire_survivor(self, session: Session, name: str) -> None:
        retire_survivor(session.rules, name)
        self._changed(f"{name} is no longer a survivor")
        self._has_just_kept = True

    # The crew

    def action_add_crew(self) -> None:
        def add(crew: list[Member]) -> None:
            if newcomers := [each.entry for each in crew]:
                self.party.add_crew(newcomers)
                self._changed(f"New to the party: {as_text(newcomers)}")

        library = open_library(self.party.rules)
        ask_for_crew(self.app, library, partial(crew_named, library=library), add, "New crew")

    def action_retire(self) -> None:
        """Ask who leaves. The cursor starts on the selected member, or else on one who is dead."""
        party = self.party.party
        selected = next((who for item, who in self._members if item is self.current), None)
        items = {
            who: item._replace(page=_RETIRING, pick=partial(self._retire, who), section="")
            for item, who in self._members
            if who != party.us
        }
        if not items:
            raise Refusal("There is no crew to retire")
        likely = (who for who in (selected, *items) if who in items)
        first = next((who for who in likely if who == selected or party[who].out), None)
        choose(self.app, "Who leaves the party?", items.values(), at=items.get(first or ""))

    def _retire(self, who: str) -> None:
        name = self.party.party[who].name
        self.party.retire(who)
        self._changed(f"{name} has left the party. u takes that back.")

    # Sheets

    def _edit(self, who: str) -> None:
        editor = self.party.editor()
        entry = editor.preview.entry_of(who)
        if entry is None:
            raise Refusal("The party file has changed, and they are no longer in it")
        name = self.party.party[who].name
        self._editor = editor

        def store(_: None) -> None:
            self._editor = None
            with errors_shown(self.app):
                if self.party.take(f"the changes to {name}", editor):
                    self._changed(f"The changes to {name} are saved")

        self.app.push_screen(FormScreen(_place_of(editor, entry)), store)


def _place_of(editor: EncounterEditor, entry: Location) -> Place:
    def page(width: int, height: int) -> Sequence[Row]:
        about = panes.About.entry(editor, entry, panes.view_of(editor, entry))
        return about.beside_form(width, height)

    place = Place(editor, (), shape_of(editor.editing.encounter), page)
    for step in entry:
        place = place.below(step)
    # Where a ship starts belongs to an encounter.
    return place._replace(shape=place.shape.without(PLACING))


def _keeping_page(session: Session, line: str, width: int, _: int) -> Sequence[Row]:
    result = session.preview(line)
    news = [(each.gm, "good") for each in result.lines] or [(result.refusal, "warning")]
    about = "It comes back with its damage and all that the party has learnt of it."
    return paragraphs(width, *news, (about, "dim"))
