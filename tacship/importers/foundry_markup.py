"""Foundry's descriptions, which are HTML with links and rolls, as a book would print them."""

import html
import re

from tacship.importers.values import Node, tidy

_BREAK = re.compile(r"</?(?:p|br|hr|li|ul|ol|div|h\d|tr|td)\b[^<>]{0,300}>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]{0,300}>", re.I)
_ENTITY = re.compile(r"&#?\w{1,10};")
_INSIDE = r"((?:[^\[\]]|\[[^\[\]]{0,80}\]){0,300})"
_LABEL = r"(?:\{([^{}]{0,200})\})?"
_LINK = re.compile(rf"@(\w{{1,20}})\[{_INSIDE}\]{_LABEL}")
_ROLL = re.compile(rf"\[\[/\w{{1,10}} {_INSIDE}\]\]{_LABEL}")


def prose(node: Node) -> str:
    text = _TAG.sub("", _BREAK.sub(" ", node.text))
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = _ROLL.sub(lambda roll: roll[2] or _damage(roll[1].partition("#")[0]), text)
    return tidy(_LINK.sub(_link, text))


def _link(link: re.Match[str]) -> str:
    kind, inside, label = link[1].lower(), link[2], link[3]
    first, *others = (part.strip() for part in inside.split("|"))
    options = dict(part.lower().partition(":")[::2] for part in (first, *others))
    subject = options.get("type", first)
    if kind == "check":
        dc = f"DC {options['dc']} " if options.get("dc", "").isdecimal() else ""
        basic = "basic " if options.get("basic", "false") != "false" else ""
        return f"{dc}{basic}{subject.replace('-', ' ').title()}"
    if label:
        return label
    if kind == "damage":
        return _damage(first)
    if kind == "template":
        return f"{options.get('distance', '?')}-foot {subject}"
    return inside.rpartition(".")[2]


def _damage(formula: str) -> str:
    """Turn "(2d6+3)[persistent,fire]" into "2d6+3 persistent fire"."""
    return re.sub(r"[\[\](),]", " ", formula.replace("],", "] plus "))
