"""Turning the YAML of Obsidian's Fantasy Statblocks plugin into a stat block as it is printed."""

import re
from collections.abc import Iterator

_MARK = re.compile(r"^(?:statblock: *\S|```statblock)", re.M)
_NAME = re.compile(r"^name:", re.M)
_PAIR = re.compile(r"(?P<nested>[ -]*+)(?P<key>\w[\w ’'-]{0,60}+):(?: +(?P<value>.*))?")
#: A wiki link, a Markdown link, and the marks of bold and italic type.
_LINK = re.compile(
    r"\[\[(?:[^\[\]|]{0,200}+\|)?([^\[\]]{0,200}+)\]\]|\[([^\[\]]{0,200}+)\]\([^()]{0,300}+\)"
)
_EMPHASIS = re.compile(r"\\n|__|\*+|(?<!\w)_|_(?!\w)")
_ICON = re.compile(r"`?pf2:([0123r])`?")
_COSTS = {
    "0": "[free-action]", "1": "[one-action]", "2": "[two-actions]", "3": "[three-actions]",
    "r": "[reaction]",
}  # fmt: skip

#: A key's own value, and the keys and values that are listed under it.
Value = tuple[str, list[tuple[str, str]]]


def is_statblock(text: str) -> bool:
    return "statblock" in text and bool(_MARK.search(text) and _NAME.search(text))


def as_printed(text: str) -> str:
    """Return the text of each stat block, with its heading."""
    blocks: list[dict[str, Value]] = [{}]
    listed: list[tuple[str, str]] = []
    for line in text.splitlines():
        if (pair := _PAIR.fullmatch(line.rstrip())) is None:
            continue
        key, value = pair["key"].strip().lower(), _plain(pair["value"] or "")
        if pair["nested"]:
            listed.append((key, value))
            continue
        # The front matter may name the creature too, before the block that has its numbers.
        if key == "name" and "name" in blocks[-1]:
            blocks.append({})
        listed = []
        blocks[-1][key] = value, listed
    return "\n".join(line for block in blocks if "ac" in block for line in _lines(block))


def _plain(value: str) -> str:
    value = _LINK.sub(
        lambda link: link[1] or link[2] or "", value.partition(" # ")[0].strip("\"' ")
    )
    return " ".join(_EMPHASIS.sub(" ", _ICON.sub(lambda icon: _COSTS[icon[1]], value)).split())


def _lines(block: dict[str, Value]) -> Iterator[str]:
    def own(key: str) -> str:
        return block.get(key, ("", []))[0]

    def under(key: str) -> list[tuple[str, str]]:
        return block.get(key, ("", []))[1]

    def described(key: str) -> str:
        """Join a list of items that each have a `name` and a `desc`."""
        texts = (f"\n{value}" if label == "name" else value for label, value in under(key))
        return " ".join(texts)

    def modifiers(key: str) -> str:
        numbers = (pair for pair in under(key) if re.fullmatch(r"[+-]?\d{1,3}", pair[1]))
        return ", ".join(f"{name.title()} {int(number):+}" for name, number in numbers)

    level = own("level")
    yield f"{own('name')} {level if level[:1].isalpha() else f'Creature {level}'}"
    yield " ".join([own("size"), *(own(key) for key in block if key.startswith("trait"))])
    if re.fullmatch(r"[+-]?\d{1,3}", own("modifier")):
        yield f"Perception {int(own('modifier')):+}"
    if skills := modifiers("skills") or described("skills").replace("\nSkills", ""):
        yield f"Skills {skills}"
    yield described("abilities_top")
    yield f"---\nAC {own('ac')}; {modifiers('saves')}"
    defences = re.search(
        r"\b(?:Hardness|Immunities|Weaknesses|Resistances)\b.*", described("health")
    )
    yield f"HP {own('hp')}; {defences[0] if defences else ''}"
    yield described("abilities_mid")
    yield f"---\nSpeed {own('speed')}" if own("speed") else "---"
    yield described("attacks")
    yield described("abilities_bot")
