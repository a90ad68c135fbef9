"""An imported entry, and the builder that each format's reader fills in."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.names import slug
from tacship.importers.values import LONGEST_LIST, Node, bounded, excerpt, one_line
from tacship.kits.sf2e.content import SIZES
from tacship.kits.sf2e.elite_weak import Adjustment
from tacship.kits.spell_slots import HIGHEST_RANK

#: The rule set whose keys the readers write.
RULES = "tactical"

#: A table of a library file. Its values are unchecked until the rules have validated them.
Fields = dict[str, Any]

#: Common is the default rarity, and the remastered rules have no alignments.
_IGNORED_TRAITS = ("common", "lg", "ng", "cg", "ln", "n", "cn", "le", "ne", "ce")


class AbilitySource(NamedTuple):
    """What an action, or a Strike's rider, was read from."""

    #: As a book would print it, without markup.
    text: str
    #: The parts of that text which are not played, and are left to the GM.
    unread: tuple[str, ...] = ()
    #: Reasons to doubt what was read.
    flags: tuple[str, ...] = ()


class Imported(NamedTuple):
    #: "enemies", "hazards", "creatures" or "crew", for the library. With "ship", `fields` is the
    #: party's `[ship]` table, and with "encounter" it is a whole encounter file.
    table: str
    #: With the encounter file's keys.
    fields: Fields
    #: What could not be found.
    missing: list[str]
    #: What was computed, assumed or left as text.
    remarks: list[str]
    #: Reasons to doubt its numbers. Those about one action or Strike are in `abilities`.
    flags: list[str]
    #: By the name that each has in the `strikes` or `actions` of `fields`.
    abilities: dict[str, AbilitySource]
    #: The `repr` of `fields` when the rules found no mistake in them.
    validated_as: str = ""

    @property
    def is_validated(self) -> bool:
        """Whether the rules have accepted its fields, and these have not changed since."""
        return repr(self.fields) == self.validated_as


class EntryBuilder:
    def __init__(self, table: str, name: str) -> None:
        if not name:
            raise Refusal("it has no name")
        self.table = table
        self.fields: Fields = {"name": name}
        self.missing: list[str] = []
        self.remarks: list[str] = []
        self.flags: list[str] = []
        self.abilities: dict[str, AbilitySource] = {}
        self.notes: list[str] = []
        self.strikes: list[Fields] = []
        self.actions: list[Fields] = []
        #: By name, the text of each ability and of each Strike's riders, until it is read.
        self.unread: dict[str, str] = {}
        #: The exceptions printed after "starship immunities", or None if that is not printed.
        self.starship_exceptions: list[str] | None = None
        #: What is printed after its Hit Points, such as its fast healing.
        self.hp_note = ""
        #: In feet, a creature's Speeds by kind: "land", "fly" and so on.
        self.speeds: dict[str, int] = {}
        #: The adjustment that its heading names, and that its numbers therefore include.
        self.printed_adjustment: Adjustment = "none"
        self._uses_of_name: dict[str, int] = {}
        if "\N{REPLACEMENT CHARACTER}" in name:
            self.remarks.append("Its name has characters that cannot be shown")

    @property
    def name(self) -> str:
        return str(self.fields.get("name") or self.fields["title"])

    @property
    def level(self) -> int | None:
        return self.fields.get("level")

    def has_action(self, name: str) -> bool:
        return slug(name) in self._uses_of_name

    def unused_name(self, name: str) -> str:
        """Take a name for an action, numbered if need be, since commands find actions by name."""
        if len(self._uses_of_name) >= LONGEST_LIST:
            raise Refusal(f"the limit is {LONGEST_LIST} Strikes and abilities")
        key = slug(name)
        uses = self._uses_of_name[key] = self._uses_of_name.get(key, 0) + 1
        if not key or uses == 1:
            return name
        self.remarks.append(f"{name:.80}: numbered, since the name is used again")
        return self.unused_name(f"{name} {uses}")

    def flag(self, doubt: str, action: str | None = None) -> None:
        """Give a reason to doubt what was read, of the entry or of one action or Strike."""
        if action is None:
            self.flags.append(doubt)
        else:
            source = self.abilities.get(action, AbilitySource(""))
            self.abilities[action] = source._replace(flags=(*source.flags, doubt))

    def set_number(self, key: str, node: Node, *, expected: bool = True) -> None:
        """Set a number. Report it as missing if it is unreadable, or is absent but `expected`."""
        if node.number is not None:
            self.fields[key] = node.number
        elif node or expected:
            self.report_missing(key, node)

    def set_skill(self, skill: str, node: Node) -> None:
        if node.number is None:
            self.report_missing(skill, node)
        else:
            self.fields.setdefault("skills", {})[skill] = node.number

    def set_spells(self, names: Iterable[str], slots: Iterable[int | None]) -> None:
        """Set its spells, without any words in brackets, and its slots from rank 1."""
        plain = (name.partition("(")[0].strip() for name in names)
        usable = [name for name in plain if len(name) <= limits.NAME and slug(name)[:1].isalpha()]
        if usable:
            self.fields["spells"] = bounded(list(dict.fromkeys(usable)))
        numbers = [max(number or 0, 0) for number in slots][:HIGHEST_RANK]
        while numbers and not numbers[-1]:
            numbers.pop()
        if numbers:
            self.fields["slots"] = numbers

    def report_missing(self, what: str, found: Node) -> None:
        shown = (
            f"'{one_line(excerpt(found.value))}'" if isinstance(found.value, str) else "its value"
        )
        why = limits.TOO_LARGE if found.is_too_large else f"{shown} is not a usable number"
        self.missing.append(f"{what} ({why})" if found else what)

    def add_traits(self, words: Iterable[str]) -> None:
        """Add traits. A size among them sets `size` instead."""
        for word in bounded(list(words)):
            if word in SIZES:
                self.fields["size"] = word
            elif word and word not in _IGNORED_TRAITS and word not in self.traits:
                self.fields.setdefault("traits", []).append(word)

    @property
    def traits(self) -> list[str]:
        return list(self.fields.get("traits", ()))

    def note(self, label: str, text: str) -> None:
        """Add text that has no key of its own to the entry's notes."""
        if text := text.strip(" ,;"):
            stop = "" if text.endswith((".", "!", "?")) else "."
            self.notes.append(f"{label}: {text}{stop}" if label else text + stop)

    def note_unapplied(self, label: str, text: str) -> None:
        """Note a rule that the app will not apply, and add a remark that says so."""
        if text := text.strip(" ,;."):
            self.note(label, text)
            self.remarks.append(f"{label}: '{excerpt(text)}' is only in the notes")
            if re.search(r"(?i)\bdc \d+ (?:basic )?(?:fortitude|reflex|will)", text):
                self.flag(f"{label}: it seems to run on into an ability, which is not played")

    def shortened(self, text: str, what: str) -> str:
        if len(text) > limits.LINE:
            self.remarks.append(f"{what}: the text is cut at {limits.LINE:,} characters")
        return excerpt(text, limits.LINE)

    def finished(self) -> Imported:
        notes = self.shortened(" ".join(self.notes), "notes")
        rest = {"notes": notes, "strikes": self.strikes, "actions": self.actions}
        fields = self.fields | {key: value for key, value in rest.items() if value}
        return Imported(self.table, fields, self.missing, self.remarks, self.flags, self.abilities)
