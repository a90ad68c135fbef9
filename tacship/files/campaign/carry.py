"""The `carry` command's changes to a party file: damage, and numbers that were set in play.

The file may have changed since the fight began, so what is written is a difference: whatever has
happened to each member since the last `carry`, or else since the fight began.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tacship.core.errors import Location
from tacship.core.library import Library
from tacship.core.loading.documents import as_typed, value_at
from tacship.core.names import listing, slug
from tacship.core.state.carry_over import Amount, Counts, changed_alike, full, items
from tacship.core.state.fight import PARTY, Combatant, Fight
from tacship.core.views.condition_wording import effect_label
from tacship.files.encounters.encounter_file import JOINING, EncounterFile
from tacship.files.encounters.party_members import MEMBER_TABLES, name_of
from tacship.files.encounters.party_overrides import begin_alone, with_parts_of
from tacship.files.saves.carries import Carry
from tacship.files.saves.save import Save
from tacship.files.text import FileProblem
from tacship.files.toml.drafts import TomlDraft

#: A change in play to one of these replaces the file's number. Any other may be for one fight only.
_ADVANCEMENT_KEYS = ("hp", "level", "tier")
#: Keys that hold for one fight only, so `carry` removes them. Each has what the GM is told.
_EXPIRING_KEYS = {"sp_now": "shields are full again", "surprised": "no longer surprised"}


class PartyChanges(NamedTuple):
    draft: TomlDraft
    #: A line for each member of the party that changes, and for each thing that is not carried.
    carried: list[str]
    left_out: list[str]
    #: What is left out that could be carried later, as a combatant's id and a key.
    skipped: frozenset[tuple[str, str]]


class _PartyFile:
    """A party file as it is being changed. It takes no change that would stop it opening."""

    def __init__(self, draft: TomlDraft, encounter: EncounterFile, library: Library) -> None:
        self.draft, self._encounter, self._library = draft, encounter, library
        self._with_parts = with_parts_of(encounter.file.tables, encounter.rules, library)
        self.original_tables = draft.tables
        alone = begin_alone(self.original_tables, encounter.rules, self._with_parts)
        # A party that opens only under this encounter's overrides is taken as it is there.
        self._opens_alone = alone is not None
        #: The party as the file gave it before any change, and as the draft gives it now.
        self.original = self.current = alone or self.begin_in_encounter(draft)

    def begin_in_encounter(self, draft: TomlDraft) -> Fight:
        path = self._encounter.file.path
        return EncounterFile(path, {draft.path.resolve(): draft.text}).begin(0, self._library)

    def _begin(self, draft: TomlDraft) -> Fight | None:
        """Return the party that a draft gives, or None if it would not open."""
        try:
            if self._opens_alone:
                return begin_alone(draft.tables, self._encounter.rules, self._with_parts)
            return self.begin_in_encounter(draft)
        except FileProblem:
            return None

    def accepts(self, location: Location, value: object) -> bool:
        try:
            return self._begin(self.draft.put(location, value)) is not None
        except FileProblem:
            return False

    def put(self, values: dict[Location, object]) -> bool:
        """Set all the values or none, and return whether they were set."""
        draft = self.draft
        for location, value in values.items():
            draft = draft.put(location, value)
        party = self._begin(draft)
        if party is not None:
            self.draft, self.current = draft, party
        return party is not None


class Carrier:
    """Works out one `carry`. It writes no file."""

    def __init__(
        self,
        encounter: EncounterFile,
        draft: TomlDraft,
        library: Library,
        save: Save,
        applied: list[Carry],
    ) -> None:
        """`applied` holds the earlier carries that are in the party file, the latest first."""
        self._applied, self._stored = applied, cache(save.stored)
        self.fight, self.opening = save.fight, save.fight_at(0)
        #: The fight as the encounter file gave it, at the start or at the last `reload`.
        self.from_file = save.stored(save.step_at(save.step).from_file)
        self._encounter, self.party = encounter, _PartyFile(draft, encounter, library)
        self.lasting = encounter.rules.editing().carried
        self.carried: defaultdict[str, list[str]] = defaultdict(list)
        self.left_out: list[str] = []
        self.skipped: set[tuple[str, str]] = set()

    def changes(self) -> PartyChanges:
        started = {who for who, unit in self.opening.combatants.items() if unit.side == PARTY}
        for unit in self.fight.combatants.values():
            if unit.side != PARTY and unit.id not in started:
                continue
            if found := self._find_in_file(unit):
                _MemberCarrier(self, unit, *found).carry()
            else:
                self._report_non_member(unit)
        for who in started - self.fight.combatants.keys():
            self.left_out.append(f"{self.opening[who].name} was removed from the fight")
        self._carry_settings()
        if self._encounter.party:
            # This raises FileProblem if the changes would stop the encounter opening.
            self.party.begin_in_encounter(self.party.draft)
        lines = [f"{name}: {'; '.join(changes)}" for name, changes in self.carried.items()]
        return PartyChanges(self.party.draft, lines, self.left_out, frozenset(self.skipped))

    def _carry_settings(self) -> None:
        """Write each lasting setting of the table's that was set in play or that the file lacks."""
        table = self.fight.table
        for key in table.CARRIED:
            now, before = getattr(table, key), self.last_carried("", key) or self.from_file
            in_file = value_at(self.party.original_tables, ("table", key))
            if in_file is None:
                is_new = now != type(table).model_fields[key].default
            else:
                is_new = now not in (in_file, getattr(before.table, key))
            if is_new and self.party.put({("table", key): now}):
                self.carried["The table"].append(f"{slug(key)} {now}")

    def last_carried(self, who: str, key: str) -> Fight | None:
        """Return the fight as it stood when this key was last carried, if it ever was."""
        states = (each.state for each in self._applied if (who, key) not in each.skipped)
        return next(map(self._stored, states), None)

    def baseline(self, unit: Combatant, key: str, default: Fight) -> Fight | None:
        """Return the fight to measure a key's change from, or None if the unit joined later."""
        fights = (self.last_carried(unit.id, key), default)
        return next((each for each in fights if each and unit.id in each.combatants), None)

    def _find_in_file(self, unit: Combatant) -> tuple[str, Location] | None:
        """Return the unit's id in the party, and where its entry is in the party file."""
        tables, party = self.party.original_tables, self.party.current
        if unit.id == self.fight.us:
            return (party.us, ("ship",)) if "ship" in tables else None
        own = [self._encounter.file.tables.get(table, ()) for table in MEMBER_TABLES]
        guests = {slug(name_of(fields)) for listed in own for fields in listed}
        # An id is made from the name that the file gave. The file may since have the new name too.
        for who in (unit.id, slug(unit.name)):
            is_guest = who in guests and self._encounter.members.is_absent({"name": who})
            is_another = who != unit.id and who in self.fight.combatants
            if is_guest or is_another or who not in party.combatants:
                continue
            for table in MEMBER_TABLES:
                for index, fields in enumerate(tables.get(table, ())):
                    if slug(name_of(fields)) == who:
                        return who, (table, index)
        return None

    def _report_non_member(self, unit: Combatant) -> None:
        """Skip a unit that is not in the party file, and say so if anything happened to it."""
        changed = False
        for key, lasting in self.lasting(self.fight, unit.id).items():
            self.skipped.add((unit.id, key))
            before = self.baseline(unit, key, self.opening)
            changed |= before is None or self.lasting(before, unit.id)[key] != lasting
        edited = _edited_keys(self.from_file.combatants.get(unit.id, unit), unit)
        self.skipped |= {(unit.id, field) for _, field in edited}
        if changed or unit.out:
            self.left_out.append(f"{unit.name}, who is not in {self.party.draft.path.name}")


class _MemberCarrier:
    """Carries what happened to one unit of the fight to its entry in the party file."""

    def __init__(self, carrier: Carrier, unit: Combatant, who: str, entry: Location) -> None:
        self._carrier, self._party = carrier, carrier.party
        self._unit, self._who, self._entry = unit, who, entry
        #: The member as the party file gave it before this carry.
        self._original = self._party.original[who]

    @property
    def _current(self) -> Combatant:
        """The member as the party file gives it with the changes so far."""
        return self._party.current[self._who]

    def carry(self) -> None:
        self._carry_numbers()
        self._carry_damage()
        for key, message in _EXPIRING_KEYS.items():
            in_file = value_at(self._party.original_tables, (*self._entry, key)) is not None
            if in_file and self._carrier.last_carried(self._unit.id, key) is None:
                self._write(key, None, message)
        if self._current.out:
            warning = f"it starts the next fight {self._current.out}, unless you raise its hp_now"
            self._carrier.carried[self._unit.name].append(warning)
        self._carrier.left_out += self._without_a_key()

    def _write(self, key: str, value: object, message: str) -> bool:
        return self._write_all(key, {(*self._entry, key): value}, message)

    def _write_all(self, key: str, values: dict[Location, object], message: str) -> bool:
        """Make one change and report it, or skip the key if the file would then not open."""
        if not self._party.put(values):
            self._skip(key, f"{message}, since the party file would not open with it")
            return False
        if message:
            self._carrier.carried[self._unit.name].append(message)
        return True

    def _leave_out(self, what: str) -> None:
        self._carrier.left_out.append(f"{self._unit.name}: {what}")

    def _skip(self, key: str, what: str) -> None:
        """Leave a key out, so that the next carry tries it again."""
        self._carrier.skipped.add((self._unit.id, key))
        self._leave_out(what)

    def _carry_numbers(self) -> None:
        """Write each number set in play that the file lacks, or that is an advancement."""
        unit, from_file = self._unit, self._carrier.from_file
        loaded = from_file.combatants.get(unit.id, self._original)
        lasting = self._carrier.lasting(self._carrier.fight, unit.id)
        for keys, field in _edited_keys(loaded, unit):
            if keys[0] in lasting and lasting[str(keys[0])].counts is not None:
                continue
            baseline = self._carrier.baseline(unit, field, from_file)
            before = (baseline[unit.id] if baseline else loaded).sheet
            if value_at(as_typed(before), keys) == value_at(as_typed(unit.sheet), keys):
                continue
            now, in_file = unit.sheet.on_file(field), self._current.sheet.on_file(field)
            label = field.replace("-", " ").replace("hp", f"maximum {unit.pool_name}")
            advances = field in _ADVANCEMENT_KEYS
            if now is None:
                self._leave_out(f"the change to {label}")
            elif in_file is None or (advances and in_file == before.on_file(field)):
                values: dict[Location, object] = {(*self._entry, *keys): now}
                # A smaller maximum would clash with the old `hp_now`, which is written afterwards.
                if advances and self._current.sheet.hp_now is not None:
                    values[(*self._entry, *keys[:-1], "hp_now")] = None
                self._write_all(str(keys[-1]), values, f"{label} {now}")
            elif in_file != now:
                self._skip(field, f"{label} {now}, since the party file has {in_file}")

    def _carry_damage(self) -> None:
        """Change each lasting amount in the file by as much as it changed in the fight."""
        carrier, unit = self._carrier, self._unit
        in_file = carrier.lasting(self._party.original, self._who)
        for key, (label, now, counts) in carrier.lasting(carrier.fight, unit.id).items():
            baseline = carrier.baseline(unit, key, carrier.opening)
            before = (carrier.lasting(baseline, unit.id) if baseline else in_file)[key]
            if counts is not None:
                self._carry_counts(key, in_file[key].counts or (), before.counts or (), counts)
                continue
            was = before.amount
            wanted = changed_alike(in_file[key].amount, was, now)
            if key.endswith("_now") and isinstance(wanted, int) and isinstance(now, int):
                pool = key.removesuffix("_now")
                in_step = baseline and self._is_in_step(baseline[unit.id], pool)
                self._carry_pool(pool, label, now if in_step else wanted)
            else:
                self._carry_amount(key, label, in_file[key].amount, wanted)

    def _carry_counts(self, key: str, in_file: Counts, before: Counts, now: Counts) -> None:
        """Change each count in a table, such as that of its items, as it changed in the fight."""
        table, started, changes = dict(in_file), dict(before), []
        for name, number in now:
            if number == started.get(name):
                continue
            old = table.get(name)
            if old is not None and name in started:
                number = max(old + number - started[name], 0)
            if number != old:
                table[name] = number
                # A bare count would read as what is left.
                label = f"{name} spent" if key == "spent" else name
                changes.append(f"{label} {number}" if old is None else f"{label} {old} → {number}")
        if changes:
            self._write(key, table, ", ".join(changes))

    def _is_in_step(self, before: Combatant, pool: str) -> bool:
        """Return whether the file's pool should end as the screen shows it.

        That is so if it stood where the fight's did, and they have one maximum. It matters when
        that maximum has grown: `reload` kept the damage, but `hp_now` stayed as it was typed.
        """
        start = getattr(self._original, pool)
        same_start = start is not None and start == getattr(before, pool)
        return same_start and self._current.sheet.on_file(pool) == self._unit.sheet.on_file(pool)

    def _carry_pool(self, pool: str, label: str, lost: int) -> None:
        """Write a pool such as "hp" as `lost` below its maximum."""
        key, was = f"{pool}_now", getattr(self._original, pool)
        most = full(self._current, pool) or full(self._original, pool)
        if most is None:
            if lost:
                self._skip(key, f"{lost} damage, until you set a max_{pool}")
            return
        # A maximum that was only set higher leaves a gap that is no damage.
        if (self._unit.id, pool) in self._carrier.skipped:
            self._skip(key, f"its {label}, until the two maximums agree")
            lost = (full(self._original, pool) or most) - was
        # One who is standing stays so, even if the file's maximum is smaller than the fight's.
        standing = pool == "hp" and self._unit.hp and was != 0
        left = max(most - lost, 1 if standing else 0)
        if left != getattr(self._current, pool):
            message = f"{label} {'?' if was is None else was} → {left} of {most}"
            is_full = left == self._current.sheet.on_file(pool)
            self._write(key, None if is_full else left, message)

    def _carry_amount(self, key: str, label: str, was: Amount, wanted: Amount) -> None:
        """Write a count such as Hero Points, or a list such as the broken stations."""

        def is_written() -> bool:
            return self._carrier.lasting(self._party.current, self._who)[key].amount == wanted

        if not isinstance(wanted, int):
            wanted = self._on_own_ship(key, label, wanted)
        value = wanted if isinstance(wanted, int) else sorted(items(wanted).elements())
        if wanted == was:
            message = ""
        elif isinstance(wanted, int):
            message = f"{label} {was} → {wanted}"
        else:
            message = f"{label}: {_words(was)} → {_words(wanted)}"
        # Removing the key may not be enough: at 0 Hull, no list means every station.
        if not value and not is_written():
            self._write(key, None, "")
        if not is_written():
            self._write(key, value, message)
        elif message and message not in self._carrier.carried[self._unit.name]:
            self._carrier.carried[self._unit.name].append(message)

    def _on_own_ship(self, key: str, label: str, places: Amount) -> Amount:
        """Leave out each station or square that the party file's own ship does not have."""
        kept = items(places)
        for place in sorted(kept):
            if not self._party.accepts((*self._entry, key), [place]):
                del kept[place]
                self._leave_out(f"{label} {place}, which its own ship lacks")
        return frozenset(kept) if isinstance(places, frozenset) else kept

    def _without_a_key(self) -> Iterator[str]:
        """Describe each change to the unit that a party file has no key for."""
        unit, member = self._unit, self._current
        loaded = self._carrier.from_file.combatants.get(unit.id, member)
        if unit.name not in (loaded.name, member.name):
            yield f"{loaded.name}'s new name, {unit.name}"
        if unit.out and not member.out:
            yield f"{unit.name} being out ({unit.out})"
        if unit.side != PARTY:
            yield f"{unit.name} changing sides"
        known = {effect.name for effect in (*member.effects, *loaded.effects)}
        held = [e for e in unit.effects if not (e.ends or e.part or e.name in known)]
        if held:
            names = dict.fromkeys(map(effect_label, held))
            yield f"{unit.name}: {listing(names, 'and')}"


def _edited_keys(before: Combatant, after: Combatant) -> Iterator[tuple[Location, str]]:
    """Each key of a sheet that differs, as its location and as `on_file` names it."""
    old, new = as_typed(before.sheet), as_typed(after.sheet)
    for key in old | new:
        if key == "skills":
            skills = old.get(key, {}), new.get(key, {})
            differing = (s for s in skills[0] | skills[1] if skills[0].get(s) != skills[1].get(s))
            yield from (((key, skill), skill) for skill in differing)
        elif old.get(key) != new.get(key) and key != "name" and key not in JOINING:
            yield (key,), key.replace("_", "-")


def _words(amount: Amount) -> str:
    return ", ".join(sorted(items(amount).elements())) or "none"
