"""The index of the user's library never changes what the library holds."""

import os

import pytest

from tacship import rules
from tacship.files.library.loading import open_library

AN_HOUR_AGO = -3600


@pytest.fixture
def shelf(home):
    def write(name, text, when=AN_HOUR_AGO):
        path = home / "library" / f"{name}.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"[[enemies]]\nname = '{name}'\n{text}", encoding="utf-8")
        os.utime(path, (path.stat().st_mtime + when,) * 2)
        return path

    return write


def hull_of(name):
    entry = open_library(rules.load("tactical")).entries.get(name)
    return entry and entry.fields["hp"]


@pytest.mark.parametrize("when", [AN_HOUR_AGO, 0])
def test_it_follows_files_that_are_changed_and_deleted(shelf, when):
    shelf("hulk", "hp = 40", when - 1)
    assert [hull_of("hulk"), hull_of("hulk")] == [40, 40]
    path = shelf("hulk", "hp = 50", when)
    assert hull_of("hulk") == 50
    path.unlink()
    assert hull_of("hulk") is None


def test_a_file_with_a_mistake_is_reported_every_time(shelf):
    shelf("hulk", "hul = 40")
    for _ in range(2):
        library = open_library(rules.load("tactical"))
        assert "hulk" not in library.entries
        assert "hulk.toml:3: unknown key 'hul'" in library.problems[0]


@pytest.mark.parametrize("spoilt", ["", '{"hulk', "[1]", "null"])
def test_a_spoilt_index_is_made_again(shelf, home, spoilt):
    shelf("hulk", "from = 'scrap-mite'")
    assert hull_of("hulk") == 8
    (index,) = (home / "cache").iterdir()
    index.write_text(spoilt, encoding="utf-8")
    assert [hull_of("hulk"), hull_of("hulk")] == [8, 8]
