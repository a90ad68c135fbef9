"""Working out what `carry` writes: what happened in a fight, onto the party file as it now is."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from tacship.core.errors import Location
from tacship.core.library import Library
from tacship.core.loading.documents import as_typed, value_at
from tacship.core.names import listing, slug
from tacship.core.state.carry_over import Amount, Lasting, changed_alike, full, items
from tacship.core.state.fight import PARTY, Combatant, Fight
from tacship.core.views.wording import effect_label
from tacship.files.encounters.encounter_file import JOINING, PARTY_TABLES, EncounterFile
from tacship.files.encounters.party_members import MEMBER_TABLES, name_of
from tacship.files.encounters.party_overrides import begin_alone, with_parts_of
from tacship.files.text import FileProblem
from tacship.files.toml.drafts import TomlDraft
from tacship.files.toml.reading import TomlFile

#: Numbers that mean growth when they are changed in play. Any other may be for this fight only.
_GROWTH = ("hp", "level", "tier")
#: Keys that held only at the start of a fight. Shields come back by themselves.
_LAPSING = {"sp_now": "shields are full again", "surprised": "no longer surprised"}

#: Given a combatant's id and a key, the fight as it stood when that was last carried, if it was.
LastCarried = Callable[[str, str], Fight | None]


class PartyChanges(NamedTuple):
    draft: TomlDraft
    #: A line for each member of the party that changes, and for each thing that is not carried.
    carried: list[str]
    left_out: list[str]
    #: What is left out that could be carried later, as a combatant's id and a key.
    skipped: frozenset[tuple[str, str]]


class Carrier:
    def __init__(
        self,
        encounter: EncounterFile,
        draft: TomlDraft,
        library: Library,
        fight: Fight,
        *,
        opening: Fight,
        from_file: Fight,
        last_carried: LastCarried,
    ) -> None:
        """`opening` is the fight before its first command, and `from_file` as last reloaded."""
        self._encounter, self._library, self._draft = encounter, library, draft
        self._parts = with_parts_of(encounter.file.tables, encounter.rules, library)
        self._fight, self._opening, self._from_file = fight, opening, from_file
        self._last_carried = last_carried
        self._lasting = encounter.rules.editing().carried
        self._carried: defaultdict[str, list[str]] = defaultdict(list)
        self._left_out: list[str] = []
        self._skipped: set[tuple[str, str]] = set()
        # A party that opens only under this encounter's overrides is taken as it is there.
        self._opens_alone = self._alone(draft) is not None
        self._party = self._as_found = self._begun(draft)

    def changes(self) -> PartyChanges:
        tables = TomlFile(self._draft.path, self._draft.text).tables
        for unit in self._fight.combatants.values():
            if unit.side == PARTY or self._was_ours(unit.id):
                self._carry(unit, tables)
        for who in self._opening.combatants.keys() - self._fight.combatants.keys():
            if self._was_ours(who):
                self._leave_out(f"{self._opening[who].name} was removed from the fight")
        if self._encounter.party:
            self._in_encounter(self._draft)
        lines = [f"{name}: {'; '.join(changes)}" for name, changes in self._carried.items()]
        return PartyChanges(self._draft, lines, self._left_out, frozenset(self._skipped))

    def _was_ours(self, who: str) -> bool:
        return who in self._opening.combatants and self._opening[who].side == PARTY

    def _alone(self, draft: TomlDraft) -> Fight | None:
        tables = TomlFile(draft.path, draft.text).tables
        party = {table: tables[table] for table in PARTY_TABLES if table in tables}
        return begin_alone(party, self._encounter.rules, self._parts)

    def _in_encounter(self, draft: TomlDraft) -> Fight:
        path = self._encounter.file.path
        return EncounterFile(path, {draft.path.resolve(): draft.text}).begin(0, self._library)

    def _begun(self, draft: TomlDraft) -> Fight:
        """The party as this text gives it. FileProblem if it would not open."""
        alone = self._alone(draft) if self._opens_alone else self._in_encounter(draft)
        if alone is None:
            raise FileProblem(f"{draft.path}: it would not open")
        return alone

    def _leave_out(self, what: str) -> None:
        self._left_out.append(what)

    def _carry(self, unit: Combatant, tables: dict[str, Any]) -> None:
        who, entry = self._member(unit, tables)
        if entry is None:
            self._note_stranger(unit)
            return
        self._carry_numbers(unit, who, entry)
        self._carry_damage(unit, who, entry)
        for key, news in _LAPSING.items():
            if value_at(tables, (*entry, key)) is not None and self._is_first(unit, key):
                self._write(unit, key, {(*entry, key): None}, news)
        self._note_the_rest(unit, self._party[who])

    def _is_first(self, unit: Combatant, key: str) -> bool:
        return self._last_carried(unit.id, key) is None

    def _member(self, unit: Combatant, tables: dict[str, Any]) -> tuple[str, Location | None]:
        """Its id in the party by itself, and its entry in the party file if it has one."""
        if unit.id == self._fight.us:
            return self._party.us, ("ship",) if "ship" in tables else None
        # An id is made from the name that the file gave. The file may since have the new name too.
        own = [self._encounter.file.tables.get(table, ()) for table in MEMBER_TABLES]
        guests = {slug(name_of(fields)) for listed in own for fields in listed}
        for who in (unit.id, slug(unit.name)):
            is_absent = self._encounter.members.is_absent({"name": who})
            if who not in self._party.combatants or (who in guests and is_absent):
                continue
            if who != unit.id and who in self._fight.combatants:
                continue
            for table in MEMBER_TABLES:
                for index, fields in enumerate(tables.get(table, ())):
                    if slug(name_of(fields)) == who:
                        return who, (table, index)
        return unit.id, None

    def _before(self, unit: Combatant, key: str, otherwise: Fight) -> Fight | None:
        """The fight from which a change to this key is new, if the combatant was in it."""
        fights = (self._last_carried(unit.id, key), otherwise)
        return next((each for each in fights if each and unit.id in each.combatants), None)

    def _write(self, unit: Combatant, key: str, values: dict[Location, Any], news: str) -> bool:
        """Make one change, unless the file would then not open."""
        draft = self._draft
        for location, value in values.items():
            draft = draft.put(location, value)
        try:
            self._party, self._draft = self._begun(draft), draft
        except FileProblem:
            self._skip(unit, key, f"{news}, since the party file would not open with it")
            return False
        if news:
            self._carried[unit.name].append(news)
        return True

    def _skip(self, unit: Combatant, key: str, what: str) -> None:
        self._skipped.add((unit.id, key))
        self._leave_out(f"{unit.name}: {what}")

    def _carry_numbers(self, unit: Combatant, who: str, entry: Location) -> None:
        """Write the numbers that the file lacked, and those that grew, if they were set in play."""
        filed = self._from_file.combatants.get(unit.id) or self._as_found[who]
        for keys, field in _edited_keys(filed, unit):
            last = self._before(unit, field, self._from_file)
            before = last[unit.id] if last else filed
            if value_at(as_typed(before.sheet), keys) == value_at(as_typed(unit.sheet), keys):
                continue
            now, theirs = unit.sheet.on_file(field), self._party[who].sheet.on_file(field)
            label = field.replace("-", " ").replace("hp", f"maximum {unit.pool_name}")
            if now is None:
                self._leave_out(f"{unit.name}: the change to {label}")
            elif theirs is None or (field in _GROWTH and theirs == before.sheet.on_file(field)):
                self._write_number(unit, who, (*entry, *keys), now, f"{label} {now}")
            elif theirs != now:
                self._skip(unit, field, f"{label} {now}, since the party file has {theirs}")

    def _write_number(self, unit: Combatant, who: str, at: Location, now: int, news: str) -> None:
        """A smaller maximum would clash with the old `hp_now`, so that is written afterwards."""
        values: dict[Location, Any] = {at: now}
        if at[-1] in _GROWTH and self._party[who].sheet.hp_now is not None:
            values[(*at[:-1], "hp_now")] = None
        self._write(unit, str(at[-1]), values, news)

    def _carry_damage(self, unit: Combatant, who: str, entry: Location) -> None:
        found = self._lasting(self._as_found, who)
        for key, (label, now) in self._lasting(self._fight, unit.id).items():
            before = self._before(unit, key, self._opening)
            was = (self._lasting(before, unit.id) if before else found)[key].amount
            wanted = changed_alike(found[key].amount, was, now)
            if key.endswith("_now") and isinstance(wanted, int):
                if before and self._is_in_step(unit, before[unit.id], who, key):
                    wanted = now
                self._carry_pool(unit, who, entry, key, Lasting(label, wanted))
            else:
                self._carry_amount(unit, who, (*entry, key), Lasting(label, wanted))

    def _is_in_step(self, unit: Combatant, before: Combatant, who: str, key: str) -> bool:
        """Say whether the file's pool should end as the screen shows it.

        That is so if it stood where the fight's did, and they have one maximum. It matters when
        that maximum has grown: `reload` kept the damage, but `hp_now` stayed as it was typed.
        """
        pool, found = key.removesuffix("_now"), self._as_found[who]
        start = getattr(found, pool)
        same_start = start is not None and start == getattr(before, pool)
        return same_start and self._party[who].sheet.on_file(pool) == unit.sheet.on_file(pool)

    def _carry_pool(self, unit: Combatant, who: str, at: Location, key: str, lost: Lasting) -> None:
        pool, (label, amount) = key.removesuffix("_now"), lost
        assert isinstance(amount, int)
        most = full(self._party[who], pool) or full(self._as_found[who], pool)
        if most is None:
            if amount:
                self._skip(unit, key, f"{amount} damage, until you set a max_{pool}")
            return
        # A maximum that was only set higher leaves a gap that is no damage.
        if (unit.id, pool) in self._skipped:
            self._skip(unit, key, f"its {label}, until the two maximums agree")
            amount = (full(self._as_found[who], pool) or most) - getattr(self._as_found[who], pool)
        # A smaller maximum than the fight's fells no one who was standing.
        standing = pool == "hp" and bool(unit.hp) and self._as_found[who].hp != 0
        left = max(most - amount, 1 if standing else 0)
        if left != getattr(self._party[who], pool):
            was = getattr(self._as_found[who], pool)
            news = f"{label} {'?' if was is None else was} → {left} of {most}"
            is_whole = left == self._party[who].sheet.on_file(pool)
            self._write(unit, key, {(*at, key): None if is_whole else left}, news)

    def _carry_amount(self, unit: Combatant, who: str, at: Location, wanted: Lasting) -> None:
        key, (label, amount) = str(at[-1]), wanted
        found = self._lasting(self._as_found, who)[key].amount

        def is_there() -> bool:
            return self._lasting(self._party, who)[key].amount == amount

        if isinstance(amount, int):
            value: Any = amount
            news = f"{label} {found} → {amount}"
        else:
            amount = self._fitting(unit, at, wanted)
            value = sorted(items(amount).elements())
            news = f"{label}: {_words(found)} → {_words(amount)}"
        news = "" if amount == found else news
        # A key is left out where that says the same. At 0 Hull, no list means every station.
        if not is_there() and not value:
            self._write(unit, key, {at: None}, "")
        if not is_there() and not self._write(unit, key, {at: value}, news):
            return
        if news and news not in self._carried[unit.name]:
            self._carried[unit.name].append(news)

    def _fitting(self, unit: Combatant, at: Location, wanted: Lasting) -> Amount:
        """Leave out each station or square that the party's own ship does not have."""
        kept = items(wanted.amount)
        for place in sorted(kept):
            try:
                self._begun(self._draft.put(at, [place]))
            except FileProblem:
                del kept[place]
                self._leave_out(f"{unit.name}: {wanted.label} {place}, which its own ship lacks")
        return frozenset(kept) if isinstance(wanted.amount, frozenset) else kept

    def _note_stranger(self, unit: Combatant) -> None:
        """One who is not in the party file is named if anything has happened to them."""
        changed = False
        for key, lasting in self._lasting(self._fight, unit.id).items():
            self._skipped.add((unit.id, key))
            before = self._before(unit, key, self._opening)
            changed |= before is None or self._lasting(before, unit.id)[key] != lasting
        self._skipped |= {(unit.id, field) for _, field in self._edits_to(unit)}
        if changed or unit.out:
            self._leave_out(f"{unit.name}, who is not in {self._draft.path.name}")

    def _edits_to(self, unit: Combatant) -> Iterator[tuple[Location, str]]:
        return _edited_keys(self._from_file.combatants.get(unit.id, unit), unit)

    def _note_the_rest(self, unit: Combatant, member: Combatant) -> None:
        """Name what a party file has no key for."""
        filed = self._from_file.combatants.get(unit.id, member)
        if unit.name not in (filed.name, member.name):
            self._leave_out(f"{filed.name}'s new name, {unit.name}")
        if unit.out:
            self._leave_out(f"{unit.name} being out ({unit.out})")
        if unit.side != PARTY:
            self._leave_out(f"{unit.name} changing sides")
        known = {effect.name for effect in (*member.effects, *filed.effects)}
        held = [e for e in unit.effects if not (e.ends or e.part or e.name in known)]
        if held:
            names = dict.fromkeys(map(effect_label, held))
            self._leave_out(f"{unit.name}: {listing(names, 'and')}")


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
