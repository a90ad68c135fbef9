"""`tacship sheet`: write a page to print, with the party's ship, its deck and its stations."""

import re
from argparse import Namespace
from itertools import count
from pathlib import Path

from tacship.core.errors import Refusal
from tacship.core.models import printable
from tacship.core.names import slug
from tacship.core.ruleset import AnyRuleSet
from tacship.core.state.fight import Fight
from tacship.files.campaign import parties
from tacship.files.encounters import encounter_file
from tacship.files.saves.finding import is_save
from tacship.files.text import read_text
from tacship.files.toml.reading import TomlFile
from tacship.session.between_fights import BetweenFights
from tacship.session.printing.ship_page import ship_page


def main(arguments: Namespace) -> int:
    rules, fight = _read(arguments.file)
    page = ship_page(rules, fight)
    path = arguments.output or _free_path(fight[fight.us].name)
    try:
        with path.open("w" if arguments.replace else "x", encoding="utf-8") as file:
            file.write(page)
    except FileExistsError:
        raise Refusal(printable(f"{path} is there already. --replace writes over it")) from None
    print(printable(f"Wrote {path.resolve()}"))
    print("Open it in a browser, and print it.")
    return 0


def _read(name: str) -> tuple[AnyRuleSet, Fight]:
    try:
        path = encounter_file.find(name)
    except Refusal as no_encounter:
        try:
            path = parties.find(name)
        except Refusal:
            raise no_encounter from None
    if is_save(path):
        raise Refusal(printable(f"{path}: give an encounter or a party file, not a saved fight"))
    if parties.is_party(TomlFile(path, read_text(path))):
        party = BetweenFights(path)
        return party.rules, party.party
    encounter = encounter_file.EncounterFile(path)
    return encounter.rules, encounter.begin(0)


def _free_path(ship: str) -> Path:
    """A name in the current folder that no file has."""
    stem = "-".join(filter(None, (re.sub(r"[^\w-]", "", slug(ship))[:60], "sheet")))
    paths = (Path(f"{stem}.html" if n == 1 else f"{stem}-{n}.html") for n in count(1))
    return next(path for path in paths if not (path.exists() or path.is_symlink()))
