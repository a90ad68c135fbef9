"""`tacship sheet`."""

from html.parser import HTMLParser

import pytest

from tacship.cli import main
from tacship.files.encounters import encounter_file


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    here = tmp_path / "here"
    here.mkdir()
    monkeypatch.chdir(here)
    return here


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_it_has_the_ship_its_deck_and_each_stations_actions(folder, capsys):
    assert main(["sheet", "cinder-rock"]) == 0
    path = folder / "wayfarer-sheet.html"
    assert f"Wrote {path.resolve()}" in capsys.readouterr().out
    page = Page(path)
    assert "svg" in page.tags
    wanted = {"Wayfarer", "/ 77", "Pilot", "Gunnery", "Area Fire", "◆◆", "1-zone burst, 6 zones"}
    assert wanted | {"Turn the ship about. This ends off-kilter."} <= set(page.texts)
    assert "dreadwing" not in path.read_text(encoding="utf-8").lower()


@pytest.mark.parametrize(
    "path", encounter_file.available_encounters()["bundled"], ids=lambda path: path.stem
)
def test_every_bundled_encounter_has_cards(path, folder):
    assert main(["sheet", path.stem, "-o", "out.html"]) == 0
    assert {"h1", "article", "dt", "dd"} <= Page(folder / "out.html").tags


def test_it_writes_over_nothing_unless_told_to(folder, capsys):
    mine = folder / "wayfarer-sheet.html"
    mine.write_text("mine")
    assert main(["sheet", "cinder-rock"]) == 0
    assert (folder / "wayfarer-sheet-2.html").exists()
    assert main(["sheet", "cinder-rock", "--output", mine.name]) == 1
    assert "--replace" in capsys.readouterr().err
    assert mine.read_text() == "mine"
    assert main(["sheet", "cinder-rock", "--output", mine.name, "--replace"]) == 0
    assert "Wayfarer" in Page(mine).texts


def test_a_party_file_is_enough_and_names_stay_text(folder):
    ship, pilot = "../<script>x</script>", "<img src=x>"
    (folder / "party.toml").write_text(
        f'[ship]\nname = "{ship}"\n[[crew]]\nname = "{pilot}"\nat = "pilot"\n'
    )
    assert main(["sheet", "party.toml"]) == 0
    (written,) = folder.glob("*.html")
    page = Page(written)
    assert {ship, pilot, "Boost Thrusters"} <= set(page.texts)
    assert not {"script", "img"} & page.tags


@pytest.mark.parametrize("arguments", [["no-such-file"], ["."], ["cinder-rock", "-o", "no/where"]])
def test_a_bad_path_is_one_line_of_error(arguments, folder, capfd):
    assert main(["sheet", *arguments]) == 1
    assert len(capfd.readouterr().err.splitlines()) == 1
    assert not list(folder.iterdir())
