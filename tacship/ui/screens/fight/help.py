"""The help: keys, commands and every rule, all searchable."""

from collections.abc import Iterator
from itertools import zip_longest

from tacship.core.loading.content import Described
from tacship.core.loading.documents import as_typed
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import Fight
from tacship.ui.board.rows import Row, pad
from tacship.ui.screens.fight.controls import CONTROLS, key_of
from tacship.ui.screens.forms import as_text
from tacship.ui.screens.picker import Picker
from tacship.ui.widgets.item_list import Item, Page

_TOPICS = {
    "Answering a roll": (
        "An action asks for each check, then the damage, then any choice. Put the answers at the "
        "end of the line, or give them as they are asked for. Enter alone has the app roll.",
        "28 is a total, which is never adjusted. n9 is the die's face. 31n20 is both. "
        "roll leaves that one to the app. The footer shows which forms a question takes.",
    ),
    "Fewer keys": (
        "set table rolls app has the app make every roll for your side, so that an enemy's "
        "attack is its key and Enter. Without that, * at such a roll leaves the rest to the app.",
        "After an action's key, + spends more actions on it, and * and / step through its options. "
        "After a move that is too far, < stops where it fits.",
    ),
    "Naming things": (
        "Any unambiguous start of a name, or of one of its words, will do, in any letter case. "
        'Write a name with a number as raider-2 or "Raider 2". us is the party\'s ship.',
        "A name and a colon before a move make someone else take it.",
    ),
    "The GM's last word": (
        "A move that breaks a rule is refused. End the line with ! or anyway to do it regardless.",
        "set changes any number. set table changes a switch, such as counting actions.",
        "Every command is saved as it happens, and u takes it back, even after you have quit.",
    ),
}


def _keys_page(rules: AnyRuleSet) -> Page:
    verbs = [(verb.key, verb.name) for verb in rules.verbs.values() if verb.key]
    verbs.append(("1-9 A-Z", "listed action"))

    def page(width: int, _: int) -> list[Row]:
        columns = max(width // 15, 1)
        length = -(-len(verbs) // columns)
        parts = (verbs[start : start + length] for start in range(0, len(verbs), length))
        rows: list[Row] = []
        for line in zip_longest(*parts, fillvalue=("", "")):
            cells = (((f"{key} ", "key"), (name.ljust(13), "")) for key, name in line)
            rows.append(sum(cells, ()))
        rows.append(())
        rows += (((pad(key_of(each), 7), "key"), (each.description, "")) for each in CONTROLS)
        return rows

    return page


def help_screen(rules: AnyRuleSet, fight: Fight | None = None) -> Picker[None]:
    items = [Item("Keys", "", _keys_page(rules), section="Basics")]
    if fight and fight.notes:
        items.append(Item("This encounter", "notes", ((fight.notes, "accent"),), section="Basics"))
    for name, texts in _TOPICS.items():
        page = tuple((text, "") for text in texts)
        items.append(Item(name, "", page, section="Basics", words=" ".join(texts)))
    for verb in rules.verbs.values():
        page = (verb.usage, "strong"), (verb.summary, "")
        items.append(Item(verb.name, verb.key, page, section="Commands", words=verb.summary))
    for name, kind, text in rules.glossary():
        page = (kind.capitalize(), "dim"), (text, "")
        label = kind.removeprefix("on ").split()[0]
        items.append(Item(name, label, page, section=kind, words=text))
    return Picker("Help", [*items, *(_in_this_fight(fight) if fight else ())])


def _in_this_fight(fight: Fight) -> Iterator[Item]:
    """Yield an item for each stat block's notes, and for its own weapons and abilities."""
    section = "In this fight"
    for sheet in {each.sheet.name: each.sheet for each in fight.combatants.values()}.values():
        if sheet.notes:
            yield Item(sheet.name, "notes", ((sheet.notes, ""),), section=section)
        for own in (each for _, value in sheet if isinstance(value, tuple) for each in value):
            if isinstance(own, Described) and own.name:
                yield Item(own.name, sheet.name, _entry_page(own), section=section)


def _entry_page(entry: Described) -> Page:
    keys = {k: v for k, v in as_typed(entry).items() if k not in ("name", "summary")}
    return (entry.summary, ""), *(
        (f"{key}: {as_text(value)}", "dim") for key, value in keys.items()
    )
