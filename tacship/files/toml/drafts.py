"""Changing a TOML file that a person may have typed, and keeping their comments."""

import json
import os
import re
import shutil
import tempfile
import tomllib
from collections.abc import Container, Mapping
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Self

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Comment, InlineTable, Item, Table, Whitespace

from tacship.core.errors import Location
from tacship.core.names import slug
from tacship.files.folders import file_stem, is_device
from tacship.files.text import FileProblem, check_size, read_text
from tacship.files.toml.reading import TomlFile
from tacship.files.toml.sections import Section, sections_of

_MARK = "\0"
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_TRAILING_COMMENTS = re.compile(r"(?:\n[ \t]*(?:#[^\n]*)?)*\Z")
#: The blank lines and comments that stand directly above a heading.
_ABOVE_HEADING = re.compile(r"(?<=\n)(?:[ \t]*\n)*(?:[ \t]*#[^\n]*\n)*\Z")
_as_json = json.JSONEncoder(ensure_ascii=False).encode


class TomlDraft(NamedTuple):
    path: Path
    text: str
    #: What the file held when it was read. None for a file that does not exist yet.
    saved: str | None = None

    @classmethod
    def read(cls, path: Path) -> Self:
        text = read_text(path)
        return cls(path, text, text)

    @classmethod
    def new(cls, folder: Path, name: str, tables: Mapping[str, object]) -> Self:
        """Draft a file that holds these keys, at a path in the folder that is not in use."""
        draft = cls(unused_path(folder, name), "")
        for key, value in tables.items():
            draft = draft.put((key,), value)
        return draft

    @property
    def tables(self) -> dict[str, Any]:
        return TomlFile(self.path, self.text).tables

    def put(self, location: Location, value: object) -> Self:
        """Set one value. An index just past a list's end appends, and None removes."""
        try:
            before, text, after, inside = _split_around(self.text, location, value)
            changed = self._replace(text=text)._put(inside, value).text
        except (LookupError, TypeError, TOMLKitError):
            # Such as a number where a table belongs, or an entry whose tables stand apart.
            message = "it is laid out too oddly to be changed here: use a text editor"
            raise FileProblem(f"{self.path}:1: {message}") from None
        return self._replace(text=before + changed + after)

    def _put(self, location: Location, value: Any) -> Self:
        # tomlkit gathers a list's tables together, and would join an unended line to the next.
        document = tomlkit.parse(self.text.removesuffix("\n") + "\n" if self.text else "")
        parent: Any = document
        for depth, step in enumerate(location[:-1]):
            key = _key_in(parent, step)
            if isinstance(key, str) and key not in parent:
                if value is None:
                    return self
                return self._put(location[: depth + 1], _nested(location[depth + 1 :], value))
            parent = parent[key]
        key = _key_in(parent, location[-1])
        if value is None and isinstance(parent, AoT) and isinstance(key, int):
            return self._replace(text=_without_entry(document, location, parent, key))
        if value is not None:
            _assign(parent, key, value, top=parent is document)
        elif isinstance(key, int) or key in parent:
            del parent[key]
        text = tomlkit.dumps(document)
        # tomlkit may set a new table off by one blank line more than we did.
        double_spaced = "\n\n\n[" in self.text
        return self._replace(text=text if double_spaced else text.replace("\n\n\n[", "\n\n["))

    @property
    def changed_on_disk(self) -> bool:
        try:
            return (read_text(self.path) if self.path.exists() else None) != self.saved
        except FileProblem:
            return True

    def write(self) -> Self:
        """Replace the file in one move, unless someone else has changed it since it was read."""
        path = self.path.resolve()
        check_size(len(self.text.encode()), path)
        if self.changed_on_disk:
            raise FileProblem(f"{path}: it has been changed elsewhere, so it was left as it is")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent) as folder:
                fresh = Path(folder) / path.name
                with fresh.open("w", encoding="utf-8") as file:
                    file.write(self.text)
                    file.flush()
                    os.fsync(file.fileno())
                if path.exists():
                    shutil.copymode(path, fresh)
                fresh.replace(path)
        except OSError as error:
            raise FileProblem(f"{path}: cannot be written ({error.strerror})") from None
        return self._replace(saved=self.text)


def _split_around(text: str, location: Location, value: Any) -> tuple[str, str, str, Location]:
    """The text before, in and after what a change touches, and the location within that.

    tomlkit is given only that much. It takes ten times as long to read a text as tomllib, and it
    gathers a list's tables together, which parts them from the comments above them.
    """
    sections = sections_of(text)
    if not sections:
        return "", text, "", location
    texts = [each.text for each in sections]
    table, index, *inner = (*location, None) if len(location) == 1 else location
    ours = [at for at, each in enumerate(sections) if slug(each.table) == slug(str(table))]
    if not ours and _is_above_headings(sections[0], location, value):
        keys, comments = _split_off_comments(sections, 0)
        return "", keys, comments + "".join(texts[1:]), location
    if not ours:
        return "".join(texts[:-1]), texts[-1], "", location
    if index is None or sections[ours[0]].listed != isinstance(index, int):
        return "", text, "", location
    first = last = ours[0]
    if isinstance(index, int):
        first = last = ours[min(index, len(ours) - 1)]
        # The comments above an entry go with it, and they end the section before.
        if value is None and not inner:
            first -= 1
        location = (table, index - sum(at < first for at in ours), *inner)
    before, after = "".join(texts[:first]), "".join(texts[last + 1 :])
    # tomlkit would drop the next entry's comments along with a last [[table.subtable]].
    if isinstance(index, int) and (inner or (index >= len(ours) and value is not None)):
        entry, comments = _split_off_comments(sections, last)
        return before, entry, comments + after, location
    return before, "".join(texts[first : last + 1]), after, location


def _is_above_headings(top: Section, location: Location, value: Any) -> bool:
    """Return whether the key is typed above the first heading, or is new and belongs there."""
    if any(slug(key) == slug(str(location[0])) for key in top.tables):
        return True
    items = value if isinstance(value, list) else [value]
    return len(location) == 1 and not any(isinstance(each, dict) for each in items)


def _split_off_comments(sections: list[Section], index: int) -> tuple[str, str]:
    """A section, and the comments at its end that are about the next one."""
    text = sections[index].text
    above = _ABOVE_HEADING.search(text)
    if above is None or index == len(sections) - 1:
        return text, ""
    try:
        tomllib.loads(text[: above.start()])
    except tomllib.TOMLDecodeError:
        # They were the last rows of a deck.
        return text, ""
    return text[: above.start()], above[0]


def _nested(location: Location, value: Any) -> Any:
    for step in reversed(location):
        value = [value] if isinstance(step, int) else {step: value}
    return value


def _key_in(parent: Any, step: str | int) -> str | int:
    """Return a key as the file spells it, which may be in any case."""
    if isinstance(step, int):
        return step
    return next((key for key in parent if slug(key) == slug(step)), step)


def _assign(parent: Any, key: str | int, value: Any, *, top: bool) -> None:
    if isinstance(parent, AoT) and key == len(parent):
        parent.append(_table(value))
    elif isinstance(parent, AoT) and isinstance(key, int):
        parent[key] = _table(value)
    elif isinstance(key, int) and key == len(parent):
        parent.append(_inline(value))
    elif isinstance(parent, InlineTable) and key not in parent:
        item = _inline(value, nested=True)
        parent[str(key)] = item
        item.trivia.indent = " "
    elif top and isinstance(value, dict):
        parent[key] = _table(value)
    elif top and isinstance(value, list) and all(isinstance(each, dict) for each in value):
        parent[key] = AoT([_table(each) for each in value])
    elif isinstance(parent, Table) and key not in parent:
        # Comments at a table's end are about the next one, so the new key goes above them.
        body = parent.value.body
        trailing: list[Any] = []
        while body and isinstance(body[-1][1], Comment | Whitespace):
            trailing.insert(0, body.pop())
        parent[str(key)] = _inline(value)
        body.extend(trailing)
    else:
        parent[key] = _inline(value)


def _table(fields: dict[str, Any]) -> Table:
    table = tomlkit.table()
    table.update({key: _inline(value) for key, value in fields.items()})
    table.trivia.indent = "\n"
    return table


def _inline(value: Any, *, nested: bool = False) -> Item:
    if isinstance(value, dict):
        table: InlineTable = tomlkit.inline_table()
        table.update({key: _inline(each, nested=True) for key, each in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(_inline(each, nested=True) for each in value)
        return array.multiline(not nested and any(isinstance(each, dict) for each in value))
    if isinstance(value, str) and "\n" in value and "'''" not in value:
        return tomlkit.value(f"'''\n{value}\n'''")
    item: Item = tomlkit.item(value)
    return item


def _without_entry(document: Any, location: Location, entries: AoT, index: int) -> str:
    """Remove a [[table]] and the comments just above it. Those at its end are about the next."""
    entry = entries[index]
    comments = _TRAILING_COMMENTS.search(entry.as_string())
    entry.trivia.indent += _MARK
    before = tomlkit.dumps(document).partition(_MARK)[0]
    del entries[index]
    if not entries:
        holder = document
        for step in location[:-2]:
            holder = holder[_key_in(holder, step)]
        del holder[_key_in(holder, location[-2])]
    text = tomlkit.dumps(document)
    cut = len(os.path.commonprefix([before, text]))  # noqa: RUF071 - these are not paths.
    above = text[:cut].split("\n")
    # The file's first line is about the whole file.
    while len(above) > 2 and above[-2].lstrip().startswith("#"):
        del above[-2]
    return "\n".join(above) + (comments[0] if comments else "").lstrip("\n") + text[cut:]


def unused_path(folder: Path, name: str, taken: Container[Path] = ()) -> Path:
    stem = file_stem(name) or "untitled"
    paths = (folder / (f"{stem}-{n}.toml" if n > 1 else f"{stem}.toml") for n in count(1))
    return next(p for p in paths if not (p in taken or is_device(p) or os.path.lexists(p)))


def as_toml(value: Any) -> str:
    """Return a value as one line of TOML."""
    return _inline(value, nested=True).as_string()


def as_entry(table: str, fields: dict[str, Any]) -> str:
    """One [[table]]: a key to a line, and a line for each Strike or action."""
    lines = [f"[[{table}]]"]
    for key, value in fields.items():
        if isinstance(value, list) and any(isinstance(each, dict) for each in value):
            lines += [f"{_as_key(key)} = [", *(f"    {_as_line(each)}," for each in value), "]"]
        else:
            lines.append(f"{_as_key(key)} = {_as_line(value)}")
    return "\n".join(lines) + "\n"


def _as_line(value: Any) -> str:
    """As `as_toml` for plain data. tomlkit would take most of the time of a large import."""
    if type(value) is int:
        return str(value)
    if isinstance(value, dict):
        pairs = [f"{_as_key(str(key))} = {_as_line(each)}" for key, each in value.items()]
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_as_line, value))}]"
    # JSON's strings, numbers, true and false are also TOML's, apart from this one character.
    return _as_json(value).replace("\x7f", "\\u007f")


@lru_cache(maxsize=512)
def _as_key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _as_line(key)
