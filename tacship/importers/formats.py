"""Detecting the format of a file or of pasted text, and running the reader for it."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tacship.core import limits
from tacship.core.errors import Refusal
from tacship.core.names import counted, listing
from tacship.files.text import FileProblem, check_size, read_text
from tacship.importers import (
    arena,
    foundry,
    foundry_ships,
    nethys,
    obsidian,
    pathbuilder,
    scenes,
    starship_module,
    stat_block,
)
from tacship.importers.abilities import read_rules
from tacship.importers.adjustments import take_off_adjustment
from tacship.importers.borrowing import Lenders, spell_out_borrowed
from tacship.importers.entry import EntryBuilder, Imported
from tacship.importers.paths import files_at
from tacship.importers.plausibility import flag_implausible
from tacship.importers.speeds import settle_speeds
from tacship.importers.stat_block_headings import find_blocks
from tacship.importers.validation import validated
from tacship.importers.values import Node, one_line, plain_text

MOST_ENTRIES = 5_000
_MOST_LISTED = 20
_KINDS = (
    "tacship reads stat blocks and cinematic scenes as text, Archives of Nethys records,"
    " Foundry's NPCs, hazards and starships, and Pathbuilder and Hephaistos 2E characters"
)
#: Chat programs put these lines around whatever is copied from them.
_FENCE = re.compile(r"^```\w{0,10}", re.M)
#: JSON with a stray line before it is still JSON, and must not be searched for a stat block.
_JSON = re.compile(r'\s*+(?:\{|\[\s*+[\[{\]"\d]|.{0,300}?\{\s{0,80}")', re.S)
_BY_HAND = "add them to the crew by name and type in the numbers"

#: An entry's name, for saying which one failed, and what reads it.
Reader = tuple[object, Callable[[], EntryBuilder]]
#: Told after each entry how many have been read, and how many there are. It may raise to stop.
Progress = Callable[[int, int], object]


def read_file(path: Path, progress: Progress | None = None) -> list[Imported]:
    return read_pasted(read_text(path), str(path), progress)


def read_files(paths: Sequence[Path], progress: Progress | None = None) -> list[Imported]:
    """Read files and folders. Those that fail are flags of the first entry, unless all do."""
    files = list(dict.fromkeys(file for path in paths for file in files_at(path)))
    entries: list[Imported] = []
    failures: list[str] = []

    def told(done: int, total: int) -> None:
        if progress:
            progress(len(entries) + done, len(entries) + total + files_left)

    for number, file in enumerate(files, 1):
        files_left = len(files) - number
        try:
            entries += read_file(file, told)
        except FileProblem as problem:
            failures += problem.problems
        if len(entries) > MOST_ENTRIES:
            raise Refusal(f"The limit for one import is {MOST_ENTRIES:,} entries")
    if not entries:
        raise FileProblem(*failures[: _MOST_LISTED + 1])
    entries[0].flags.extend(f"Not read: {failure}" for failure in failures[:_MOST_LISTED])
    if unlisted := failures[_MOST_LISTED:]:
        entries[0].flags.append(f"Not read: {len(unlisted)} more")
    return entries


def read_pasted(
    text: str, source: str = "Pasted text", progress: Progress | None = None
) -> list[Imported]:
    """Read every entry in some text. Those that fail are listed in the first entry's remarks."""
    check_size(len(text), source)
    try:
        readers = _readers(text)
    except json.JSONDecodeError as error:
        raise FileProblem(f"{source}:{error.lineno}: not valid JSON. {error.msg}") from None
    except Refusal as refusal:
        raise FileProblem(f"{source}: {refusal}") from None
    entries, failures = [], []
    lenders: Lenders = {}
    for number, (name, read) in enumerate(readers, 1):
        try:
            entries.append(_finished(read(), lenders))
        except Refusal as refusal:
            called = one_line(name[: limits.NAME]) if isinstance(name, str) else ""
            failures.append(f"{called or f'Entry {number}'} was not imported: {refusal}")
        if progress:
            progress(number, len(readers))
    if len(failures) > _MOST_LISTED:
        more = counted(len(failures) - _MOST_LISTED, "more record")
        failures[_MOST_LISTED:] = [f"{more} could not be imported either"]
    if not entries:
        raise FileProblem(*(f"{source}: {failure}" for failure in failures))
    entries[0].remarks.extend(failures)
    return entries


def _finished(entry: EntryBuilder, lenders: Lenders) -> Imported:
    spell_out_borrowed(entry, lenders)
    read_rules(entry)
    settle_speeds(entry)
    flag_implausible(entry)
    take_off_adjustment(entry)
    return validated(entry)


def _readers(text: str) -> list[Reader]:
    # Even JSON has no-break spaces, if it was copied from a page.
    text = plain_text(text)
    if obsidian.is_statblock(text):
        text = obsidian.as_printed(text)
    text = _FENCE.sub("", text)
    readers: list[Reader] = []
    if _JSON.match(text):
        for record in _parsed(text).each(MOST_ENTRIES):
            readers += _in_json(record)
            if len(readers) > MOST_ENTRIES:
                break
    elif re.match(r"\s*<[!?a-zA-Z]", text):
        raise Refusal("this is HTML. Open it in a browser, and copy the stat block's text")
    elif scenes.is_scene(text):
        readers = [("The scene", partial(scenes.read_scene, text))]
    else:
        blocks = find_blocks(text, MOST_ENTRIES + 1)
        readers = [(block.name, partial(stat_block.read_block, block)) for block in blocks]
    if len(readers) > MOST_ENTRIES:
        raise Refusal(f"the limit for one import is {MOST_ENTRIES:,} entries")
    if not readers:
        raise Refusal(f"nothing to import was found. {_KINDS}")
    return readers


def _parsed(text: str) -> Node:
    try:
        # JSON that was copied from a page has line breaks inside strings.
        return Node(json.loads(text, strict=False))
    except json.JSONDecodeError:
        raise
    except RecursionError:
        raise Refusal("it nests too deeply") from None
    except ValueError:
        raise Refusal(limits.TOO_LARGE) from None


def _in_json(record: Node) -> list[Reader]:
    lists = {"ships": starship_module.read_ship, "hazards": starship_module.read_hazard}
    if any(key in record for key in lists):
        return [
            (item["name"].value, partial(read, item))
            for key, read in lists.items()
            for item in record[key].each(MOST_ENTRIES)
        ]
    if "build" in record:
        build = record["build"]
        return [(build["name"].value, partial(_read_build, build))]
    # A search of Archives of Nethys wraps each record in a hit.
    found = record["hits.hits"].each(MOST_ENTRIES) if "hits" in record else [record]
    records = (_unwrapped(each) for each in found)
    return [(each["name"].value, partial(_read_record, each)) for each in records]


def _unwrapped(record: Node) -> Node:
    if "name" not in record and "_source" in record:
        return record["_source"]
    return record["build"] or record


def _read_build(build: Node) -> EntryBuilder:
    """Read what Pathbuilder wraps a character in, or say what is wrong with it."""
    faults = [f"no '{key}'" for key in ("abilities", "proficiencies") if key not in build]
    if not faults:
        return pathbuilder.read_character(build)
    if build["level"] and build["level"].number is None:
        faults.append("a 'level' that is not a number")
    raise Refusal(
        f"it looks like a Pathbuilder export, but its 'build' has {listing(faults, 'and')}."
        " Export it again"
    )


def _read_record(record: Node) -> EntryBuilder:
    kind = record["type"].word
    if "proficiencies" in record and "abilities" in record:
        return pathbuilder.read_character(record)
    if "armorClass" in record and "eac" in record["armorClass"]:
        raise Refusal(
            "this is a first-edition character from Hephaistos, whose numbers do not fit"
            f" second-edition DCs. Rebuild it in Hephaistos 2E or Pathbuilder, or {_BY_HAND}"
        )
    if "system" in record:
        return _read_actor(record, kind)
    if "text" in record and "category" in record:
        return nethys.read_record(record)
    if "battleStations" in record:
        return arena.read_ship(record)
    if "stations" in record and "sensorRange" in record:
        return starship_module.read_ship(record)
    if "disable" in record and "isComplex" in record:
        return starship_module.read_hazard(record)
    raise Refusal(f"this is no JSON that we know. {_KINDS}")


def _read_actor(actor: Node, kind: str) -> EntryBuilder:
    if "eac" in actor["system.attributes"]:
        raise Refusal(
            "this is a first-edition Foundry actor, whose numbers do not fit second-edition DCs."
            " Import its second-edition version"
        )
    if ship := foundry_ships.read_ship(actor):
        return ship
    if kind == "npc":
        return foundry.read_npc(actor)
    if kind == "hazard":
        return foundry.read_hazard(actor)
    if kind == "character":
        raise Refusal(
            "this is a Foundry player character, and Foundry does not store its totals."
            f" Export it as JSON from Pathbuilder or Hephaistos 2E, or {_BY_HAND}"
        )
    raise Refusal(
        f"this is a Foundry '{kind:.40}', and only NPC, hazard and starship actors are read"
    )
