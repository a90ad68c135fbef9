"""The `carry` command's changes to a party file: damage, numbers set in play, XP and the fight.

The file may have changed since the fight began, so what is written is a difference: whatever has
happened to each member since the last `carry`, or else since the fight began.
"""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from tacship.core.errors import Location
from tacship.core.library import Library
from tacship.core.loading.documents import value_at
from tacship.core.names import slug
from tacship.core.state.carry_over import lost
from tacship.core.state.fight import PARTY, Combatant, Fight
from tacship.core.views.wording import OUTCOMES
from tacship.files import links
from tacship.files.campaign.member_changes import MemberCarrier, edited_keys
from tacship.files.campaign.party_file import PartyFile
from tacship.files.campaign.progress import Progress, Report
from tacship.files.encounters.encounter_file import EncounterFile
from tacship.files.encounters.party_members import MEMBER_TABLES, name_of
from tacship.files.encounters.party_record import read_record
from tacship.files.folders import path_as_text
from tacship.files.toml.drafts import TomlDraft
from tacship.files.toml.reading import TomlFile

_THE_PARTY = "The party"


class PartyChanges(NamedTuple):
    draft: TomlDraft
    #: A line for each member of the party that changes, and for each thing that is not carried.
    carried: list[str]
    left_out: list[str]
    #: What is left out that could be carried later, as a combatant's id and a key.
    skipped: frozenset[tuple[str, str]]


class Carrier:
    """Works out one `carry`. It writes no file."""

    def __init__(
        self, encounter: EncounterFile, draft: TomlDraft, library: Library, progress: Progress
    ) -> None:
        self._encounter, self._progress = encounter, progress
        self._party, self._report = PartyFile(draft, encounter, library), Report()
        self._record = read_record(TomlFile(draft.path, draft.text))

    def changes(self, save: Path | None = None) -> PartyChanges:
        """`save` is where the fight is kept, so that the party's list can lead to its log."""
        started = {
            who for who, unit in self._progress.opening.combatants.items() if unit.side == PARTY
        }
        for unit in self._progress.fight.combatants.values():
            if unit.side != PARTY and unit.id not in started:
                continue
            if self._party.is_borrowed and not unit.is_creature:
                self._report_own_ship(unit)
                continue
            if found := self._find_in_file(unit):
                MemberCarrier(self._progress, self._party, self._report, unit, *found).carry()
            else:
                self._report_non_member(unit)
        for who in started - self._progress.fight.combatants.keys():
            self._report.left_out.append(
                f"{self._progress.opening[who].name} was removed from the fight"
            )
        self._carry_settings()
        self._carry_xp()
        self._list_fight(save)
        if self._encounter.party:
            # This raises FileProblem if the changes would stop the encounter opening.
            self._party.begin_in_encounter(self._party.draft)
        lines = [f"{name}: {'; '.join(changes)}" for name, changes in self._report.carried.items()]
        return PartyChanges(
            self._party.draft, lines, self._report.left_out, frozenset(self._report.skipped)
        )

    def _carry_settings(self) -> None:
        """Write each lasting setting of the table's that was set in play or that the file lacks."""
        table = self._progress.fight.table
        for key in table.CARRIED:
            now, before = (
                getattr(table, key),
                self._progress.last_carried("", key) or self._progress.from_file,
            )
            in_file = value_at(self._party.original_tables, ("table", key))
            if in_file is None:
                is_new = now != type(table).model_fields[key].default
            else:
                is_new = now not in (in_file, getattr(before.table, key))
            if is_new and self._party.put({("table", key): now}):
                self._report.carried["The table"].append(f"{slug(key)} {now}")

    def _carry_xp(self) -> None:
        progress, was = self._progress, self._record.xp
        before = progress.last_carried("", "xp") or progress.opening
        now = max(was + (progress.fight.xp or 0) - (before.xp or 0), 0)
        if now != was and self._party.put({("xp",): now}):
            self._report.carried[_THE_PARTY].append(f"XP {was:,} → {now:,}")

    def _list_fight(self, save: Path | None) -> None:
        """Add an ended fight to the party's list, or correct the entry that it has there."""
        fight, listed = self._progress.fight, self._record.fights
        before = self._progress.last_carried("", "fights")
        ours = [at for at, each in enumerate(listed) if each.seed == fight.seed]
        link = links.link(path_as_text(save), self._party.draft.path) if save else None
        now = _entry(fight)
        changes: dict[Location, object] = {}
        if not (before and before.outcome and ours):
            # An entry that the GM has deleted since the last carry stays deleted.
            if now and not (before and before.outcome):
                entry = {**now, "date": date.today().isoformat(), "save": link, "seed": fight.seed}
                changes["fights", len(listed)] = {k: v for k, v in entry.items() if v is not None}
            news = "this fight joins its list"
        elif now:
            # Only what has changed in the fight is written, so the GM's own wording stays.
            changes = {("fights", ours[-1], k): v for k, v in now.items() if v != _entry(before)[k]}
            if link and link != listed[ours[-1]].save:
                changes["fights", ours[-1], "save"] = link
            news = "this fight is corrected in its list"
        else:
            changes["fights", ours[-1]] = None
            news = "this fight leaves its list until it ends"
        if changes and self._party.put(changes):
            self._report.carried[_THE_PARTY].append(news)

    def _find_in_file(self, unit: Combatant) -> tuple[str, Location] | None:
        """Return the unit's id in the party, and where its entry is in the party file."""
        tables, party = self._party.original_tables, self._party.current
        if unit.id == self._progress.fight.us:
            return (party.us, ("ship",)) if "ship" in tables else None
        own = [self._encounter.file.tables.get(table, ()) for table in MEMBER_TABLES]
        guests = {slug(name_of(fields)) for listed in own for fields in listed}
        # An id is made from the name that the file gave. The file may since have the new name too.
        for who in (unit.id, slug(unit.name)):
            is_guest = who in guests and self._encounter.members.is_absent({"name": who})
            is_another = who != unit.id and who in self._progress.fight.combatants
            if is_guest or is_another or who not in party.combatants:
                continue
            for table in MEMBER_TABLES:
                for index, fields in enumerate(tables.get(table, ())):
                    if slug(name_of(fields)) == who:
                        return who, (table, index)
        return None

    def _report_own_ship(self, ship: Combatant) -> None:
        """Say why its damage is dropped, since the party's ship may well have the same name."""
        if ship.id == self._progress.fight.us and (ship.out or lost(ship, "hp", ship.hp)):
            self._report.left_out.append(
                f"{ship.name}'s damage, since this encounter has its own numbers for the ship."
                " The party's ship is as it was"
            )

    def _report_non_member(self, unit: Combatant) -> None:
        """Skip a unit that is not in the party file, and say so if anything happened to it."""
        changed = False
        for key, lasting in self._progress.lasting(self._progress.fight, unit.id).items():
            self._report.skipped.add((unit.id, key))
            before = self._progress.baseline(unit, key, self._progress.opening)
            changed |= before is None or self._progress.lasting(before, unit.id)[key] != lasting
        edited = edited_keys(self._progress.from_file.combatants.get(unit.id, unit), unit)
        self._report.skipped |= {(unit.id, field) for _, field in edited}
        if changed or unit.out:
            self._report.left_out.append(
                f"{unit.name}, who is not in {self._party.draft.path.name}"
            )


def _entry(fight: Fight) -> dict[str, object]:
    """Return what the party's list of fights says of one, which is nothing until it has ended."""
    if fight.outcome is None:
        return {}
    outcome = OUTCOMES.get(fight.outcome) or fight.outcome
    return {"title": fight.title, "outcome": outcome, "xp": fight.xp}
