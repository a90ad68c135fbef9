"""Turning Foundry's HTML and inline markup into the words that a book would print."""

import html
import re
from functools import lru_cache

from tacship.core.models import CONTROL
from tacship.kits.sf2e.content import DAMAGE_TYPES, SAVES

# Every repeat is bounded, so that text full of unclosed brackets is still read in linear time.
_BRACKETED = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]{0,60}+\]){0,120}+\]){0,240}+"
_LABEL = r"(?:\{([^{}]{0,200}+)\})?"
_INLINE = re.compile(rf"@([A-Za-z]{{1,20}})\[({_BRACKETED})\]{_LABEL}")
_ROLL = re.compile(rf"\[\[/([a-z]{{1,10}}) ({_BRACKETED})\]\]{_LABEL}")
_GLYPH = re.compile(r'<span class="(?:action-glyph|pf2-icon)">(\w)</span>')
_BLOCK_END = re.compile(r"</(?:p|li|h\d|div|tr)>|<[bh]r ?/?>", re.I)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,300}+>")
_ENTITY = re.compile(r"&#?\w{1,10};")
_DAMAGE_PART = re.compile(r",?\(?([-+\dd ]{1,40})\)?\[([a-z, -]{1,60})\]")
_TYPE_TWICE = re.compile(r"(\d (?:persistent )?([a-z]{3,11})) (?:extra )?(?:persistent )?\2\b")
_CHECK_TWICE = re.compile(r"(DC \d{1,2} )(basic )?(?=\1)|(?<=flat check) flat check")
_FOUNDRY_ID = re.compile(r"(?=.*(?:\d|[a-z][A-Z].*[A-Z]))[A-Za-z\d]{16}")
_GLYPHS = {
    "1": "[one-action]", "a": "[one-action]", "2": "[two-actions]", "d": "[two-actions]",
    "3": "[three-actions]", "t": "[three-actions]", "r": "[reaction]", "f": "[free-action]",
}  # fmt: skip


# An import asks for each text several times in a row.
@lru_cache(maxsize=64)
def without_markup(text: str) -> str:
    """Return the text on one line, with each piece of markup replaced by what it stands for."""
    if "<" in text:
        text = _GLYPH.sub(lambda glyph: _GLYPHS.get(glyph[1].lower(), ""), text)
        text = _as_sentences([_TAG.sub("", block) for block in _BLOCK_END.split(text)])
    if "@" in text:
        text = _said_once(_INLINE.sub(_inline, text))
    if "[[" in text:
        text = _ROLL.sub(_roll, text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return " ".join(CONTROL.sub(" ", text).split()).lstrip(".; ")


def _said_once(text: str) -> str:
    """Drop what the words beside some markup say again, as in "2d6 fire fire damage"."""
    text = _TYPE_TWICE.sub(_one_type, text)
    return _CHECK_TWICE.sub(lambda twice: twice[2] or "", text)


def _one_type(twice: re.Match[str]) -> str:
    if " extra " in twice[0]:
        return twice[1].replace(" ", " extra ", 1)
    return twice[1]


def _as_sentences(blocks: list[str]) -> str:
    """Join paragraphs, with a semicolon after any that has no closing mark of its own."""
    blocks = [block.strip() for block in blocks if block.strip()]
    closed = [block if block[-1] in ".;:!?" else f"{block};" for block in blocks[:-1]]
    return " ".join(closed + blocks[-1:])


def _inline(match: re.Match[str]) -> str:
    kind, inside, label = match[1], match[2], match[3] or ""
    if kind == "Damage":
        return _damage(inside.partition("|")[0], label)
    if kind == "Check":
        return _check(_parameters(inside), label)
    if kind == "Template":
        return _template(_parameters(inside), label)
    if kind == "Localize":
        # The text of a standard ability is not in the file.
        return ""
    name = inside.rpartition(".")[2]
    if name.startswith(("Effect:", "Spell Effect:")) or label.startswith("Effect:"):
        return ""
    return label or ("(link)" if _FOUNDRY_ID.fullmatch(name) else name)


def _parameters(inside: str) -> dict[str, str]:
    """Read "reflex|dc:26|basic" or "type:reflex|dc:26|basic:true"."""
    first, *others = inside.split("|")
    named = (each.partition(":") for each in (first if ":" in first else f"type:{first}", *others))
    return {key.strip(): value.strip() or "true" for key, _, value in named}


def _damage(formula: str, label: str) -> str:
    if formula.startswith("{") and formula.endswith("}"):
        formula = formula[1:-1]
    parts = []
    for dice, tags in _DAMAGE_PART.findall(formula):
        words = [tag.strip() for tag in tags.split(",")]
        kinds = [word for word in words if word != "persistent"]
        if "healing" in words:
            kinds = []
        # Foundry makes all bleed persistent without saying so.
        lasting = ["persistent"] if {"persistent", "bleed"} & set(words) else []
        parts.append(" ".join((dice.replace(" ", ""), *lasting, *kinds)))
    if parts and not _DAMAGE_PART.sub("", formula).strip():
        worded = " plus ".join(parts)
        if label.endswith((" damage", " Hit Points", " HP")):
            return worded + (" damage" if label.endswith("damage") else " Hit Points")
        return worded
    if label:
        return label
    words = re.sub(r"[\[\](),]", " ", formula).split()
    return " ".join(word for word in words if word in DAMAGE_TYPES or not word.isalpha())


def _check(parameters: dict[str, str], label: str) -> str:
    kind, dc = parameters.get("type", ""), parameters.get("dc", "")
    words = [f"DC {dc}"] if dc.isdecimal() else []
    if parameters.get("basic") == "true" and kind in SAVES:
        words.append("basic")
    words.append("flat check" if kind == "flat" else kind.replace("-", " ").title())
    return " ".join(words) if kind else label


def _template(parameters: dict[str, str], label: str) -> str:
    shape, distance = parameters.get("type", ""), parameters.get("distance", "")
    is_radius = shape == "emanation" and label.endswith("feet")
    is_radius = is_radius or label == f"{distance} feet"
    return label if is_radius or not distance else f"{distance}-foot {shape}"


def _roll(match: re.Match[str]) -> str:
    command, inside, label = match[1], match[2], match[3] or ""
    if command == "act":
        action, _, options = inside.partition(" ")
        dc = re.search(r"dc=(\d{1,3})", options)
        worded = label or action.replace("-", " ").title()
        return f"{worded} (DC {dc[1]})" if dc and "DC" not in worded else worded
    formula = inside.partition("#")[0].strip()
    return label or (_damage(formula, "") if "[" in formula else formula)
