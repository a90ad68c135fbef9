"""Choosing the party's next fight: a new one, one that was built for it, or any other."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from textual.app import App

from tacship import rules
from tacship.files.campaign.next_fight import with_party
from tacship.files.encounters import encounter_file
from tacship.files.library.loading import rules_named_in
from tacship.files.text import FileProblem
from tacship.files.toml.reading import TomlFile
from tacship.session.between_fights import BetweenFights
from tacship.ui.screens.base import switch_to
from tacship.ui.screens.builder.encounter import Builder
from tacship.ui.screens.builder.starting import new_encounter_for
from tacship.ui.screens.dialogs import choose
from tacship.ui.screens.forms import as_text
from tacship.ui.screens.opening import open_encounter
from tacship.ui.widgets.item_list import Item

_OURS, _OTHERS = "Built for this party", "Bring the party into"
_COPIED = "The builder opens a copy, with this party in place of its own. There, p plays it."


def choose_next_fight(app: App[object], party: BetweenFights) -> None:
    party.follow_file()
    own = party.rules.name
    suitable = [name for name in rules.NAMES if own in (name, rules.load(name).party_rules)]
    new = [
        Item(
            f"A new {name} encounter",
            "",
            ((rules.load(name).editing().summary, ""),),
            partial(new_encounter_for, app, name, party.draft),
            "Build",
        )
        for name in suitable
    ]
    written = sorted(_encounters(app, party, suitable), key=lambda item: item.section != _OURS)
    choose(app, "The next fight", [*new, *written])


def _encounters(app: App[object], party: BetweenFights, suitable: list[str]) -> Iterator[Item]:
    def play(path: Path) -> None:
        switch_to(app, open_encounter(path))

    def bring_into(path: Path) -> None:
        switch_to(app, Builder(with_party(path, party.draft)))

    paths = (path for each in encounter_file.available_encounters().values() for path in each)
    for path in dict.fromkeys(paths):
        named = encounter_file.title_and_note(path)
        try:
            if named is None or rules_named_in(TomlFile(path)) not in suitable:
                continue
            encounter = encounter_file.EncounterFile(path)
        except FileProblem:
            continue
        notes = (as_text(encounter.file.tables.get("notes")), "")
        if encounter.party and encounter.party.path == party.path:
            yield Item(*named, (("Enter plays it.", "accent"), notes), partial(play, path), _OURS)
        else:
            yield Item(*named, ((_COPIED, "accent"), notes), partial(bring_into, path), _OTHERS)
