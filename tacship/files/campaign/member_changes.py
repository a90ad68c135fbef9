"""What `carry` writes for one member of the party: damage, and numbers that were set in play."""

from collections.abc import Iterator

from tacship.core.errors import Location
from tacship.core.loading.documents import as_typed, value_at
from tacship.core.names import listing
from tacship.core.state.carry_over import Amount, Counts, changed_alike, full, items
from tacship.core.state.effects import Effect
from tacship.core.state.fight import DEATHS, PARTY, Combatant
from tacship.core.views.condition_wording import effect_label
from tacship.files.campaign.party_file import PartyFile
from tacship.files.campaign.progress import Progress, Report
from tacship.files.encounters.encounter_file import JOINING
from tacship.kits.decks.drifting import DRIFTING

#: A change in play to one of these replaces the file's number. Any other may be for one fight only.
_ADVANCEMENT_KEYS = ("hp", "level", "tier")
#: These are not single numbers, but are asked for or set in play as one is, if the file lacks them.
_FILLED_IN_KEYS = ("class", "subclass", "slots")
#: Keys that hold for one fight only, so `carry` removes them. Each has what the GM is told.
_EXPIRING_KEYS = {"sp_now": "shields are full again", "surprised": "no longer surprised"}


class MemberCarrier:
    """Carries what happened to one unit of the fight to its entry in the party file."""

    def __init__(
        self,
        progress: Progress,
        party: PartyFile,
        report: Report,
        unit: Combatant,
        who: str,
        entry: Location,
    ) -> None:
        self._progress, self._party, self._report = progress, party, report
        self._unit, self._who, self._entry = unit, who, entry
        #: The member as the party file gave it before this carry.
        self._original = self._party.original[who]

    @property
    def _current(self) -> Combatant:
        """The member as the party file gives it with the changes so far."""
        return self._party.current[self._who]

    def carry(self) -> None:
        self._carry_numbers()
        told = len(self._report.carried.get(self._unit.name, ()))
        self._carry_damage()
        was_out = self._current.sheet.out
        self._carry_death()
        if self._current.sheet.out and not was_out:
            # Its damage is written in case it is brought back, but goes without saying.
            del self._report.carried[self._unit.name][told:-1]
        for key, message in _EXPIRING_KEYS.items():
            in_file = value_at(self._party.original_tables, (*self._entry, key)) is not None
            if in_file and self._progress.last_carried(self._unit.id, key) is None:
                self._write(key, None, message)
        if self._current.out and not self._current.sheet.out:
            warning = f"it starts the next fight {self._current.out}, unless you raise its hp_now"
            self._report.carried[self._unit.name].append(warning)
        self._report.left_out += self._without_a_key()

    def _write(self, key: str, value: object, message: str) -> bool:
        return self._write_all(key, {(*self._entry, key): value}, message)

    def _write_all(self, key: str, values: dict[Location, object], message: str) -> bool:
        """Make one change and report it, or skip the key if the file would then not open."""
        if not self._party.put(values):
            self._skip(key, f"{message}, since the party file would not open with it")
            return False
        if message:
            self._report.carried[self._unit.name].append(message)
        return True

    def _leave_out(self, what: str) -> None:
        self._report.left_out.append(f"{self._unit.name}: {what}")

    def _skip(self, key: str, what: str) -> None:
        """Leave a key out, so that the next carry tries it again."""
        self._report.skipped.add((self._unit.id, key))
        self._leave_out(what)

    def _carry_numbers(self) -> None:
        """Write each number set in play that the file lacks, or that is an advancement."""
        unit, from_file = self._unit, self._progress.from_file
        loaded = from_file.combatants.get(unit.id, self._original)
        lasting = self._progress.lasting(self._progress.fight, unit.id)
        for keys, field in edited_keys(loaded, unit):
            if keys[0] in lasting and lasting[str(keys[0])].counts is not None:
                continue
            baseline = self._progress.baseline(unit, field, from_file)
            before = (baseline[unit.id] if baseline else loaded).sheet
            if value_at(as_typed(before), keys) == value_at(as_typed(unit.sheet), keys):
                continue
            now, in_file = unit.sheet.on_file(field), self._current.sheet.on_file(field)
            if field in _FILLED_IN_KEYS:
                now, in_file = (as_typed(each.sheet).get(field) for each in (unit, self._current))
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
        progress, unit = self._progress, self._unit
        in_file = self._party.lasting(self._party.original, self._who)
        for key, lasting in progress.lasting(progress.fight, unit.id).items():
            if key not in in_file:
                continue
            label, now, counts = lasting.label, lasting.amount, lasting.counts
            baseline = progress.baseline(unit, key, progress.opening)
            before = (progress.lasting(baseline, unit.id) if baseline else in_file)[key]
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
                if (older := in_file[key].older_key) and wanted != in_file[key].amount:
                    self._write(older, None, "")
                self._carry_amount(key, label, in_file[key].amount, wanted)

    def _carry_death(self) -> None:
        """Write that it has died or been destroyed in the fight, or been brought back."""
        baseline = self._progress.baseline(self._unit, "out", self._progress.opening)
        before, now = _death(baseline[self._unit.id]) if baseline else None, _death(self._unit)
        if now not in (before, self._current.sheet.out):
            self._write("out", now, now or f"no longer {self._current.sheet.out}")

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
        if (self._unit.id, pool) in self._report.skipped:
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
            return self._party.lasting(self._party.current, self._who)[key].amount == wanted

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
        elif message and message not in self._report.carried[self._unit.name]:
            self._report.carried[self._unit.name].append(message)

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
        loaded = self._progress.from_file.combatants.get(unit.id, member)
        if unit.name not in (loaded.name, member.name):
            yield f"{loaded.name}'s new name, {unit.name}"
        if unit.out and not member.out and not _death(unit):
            yield f"{unit.name} being out ({unit.out})"
        if unit.side != PARTY:
            yield f"{unit.name} changing sides"
        known = {effect.name for effect in (*member.effects, *loaded.effects)}
        held = [e for e in unit.effects if _is_a_lasting_condition(e) and e.name not in known]
        if held and not _death(unit):
            names = dict.fromkeys(map(effect_label, held))
            yield f"{unit.name}: {listing(names, 'and')}"


def _death(unit: Combatant) -> str | None:
    return unit.out if unit.out in DEATHS else None


def _is_a_lasting_condition(effect: Effect) -> bool:
    """Drifting is only how it was moving as the fight ended, and its value is a speed."""
    return not (effect.ends or effect.part or effect.name == DRIFTING)


def edited_keys(before: Combatant, after: Combatant) -> Iterator[tuple[Location, str]]:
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
