"""Renaming, copying and deleting encounters on the home screen."""

import errno
import tempfile
from pathlib import Path

import pytest

from tacship.files.encounters import encounter_file
from tests.ui.driver import running

PARTY = '[ship]\nname = "Kite"\nhp = 30\n'
ENCOUNTER = """\
# Session 4.
title   = "Zed"  # for now
party = "crew.toml"

[[enemies]]  # the villain
name = "Hulk"
"""
ZED = "/zed encounters<escape>"


@pytest.fixture
def own(tmp_path, monkeypatch):
    folder = tmp_path / "campaign"
    folder.mkdir()
    monkeypatch.chdir(folder)
    (folder / "crew.toml").write_text(PARTY)
    (folder / "z.toml").write_text(ENCOUNTER)
    return folder / "z.toml"


async def test_renaming_changes_only_the_title_and_the_fight_goes_on(own):
    async with running(own) as gm:
        await gm.type("dus 5⏎o" + ZED)
        assert "▶ Last [b]Stand" in await gm.type("rLast [b]Stand⏎")
        await gm.type("⏎")
        assert gm["Kite"]["hp"] == 25
    assert own.read_text() == ENCOUNTER.replace("Zed", "Last [b]Stand")


async def test_renaming_does_not_hide_an_earlier_change_from_the_fight(own):
    async with running(own) as gm:
        await gm.type("dus 5⏎o")
        own.write_text(ENCOUNTER + "hp = 9\n")
        assert "has changed" in await gm.type(ZED + "rNew⏎⏎")


async def test_an_empty_title_is_refused(own):
    async with running() as gm:
        assert "Give the title" in await gm.type(ZED + "r<backspace>⏎")
    assert own.read_text() == ENCOUNTER


async def test_deleting_asks_and_leaves_the_party_and_the_fight(own, home):
    async with running(own, size=(200, 30)) as gm:
        assert f"deletes the file {own}" in await gm.type("dus 5⏎o" + ZED + "x")
        await gm.type("⏎")
        assert own.exists()
        await gm.type("xy⏎/zed⏎")
        assert gm["Kite"]["hp"] == 25
    assert [path.name for path in own.parent.iterdir()] == ["crew.toml"]


async def test_a_copy_goes_beside_it_and_is_selected(own):
    async with running() as gm:
        assert "▶ Zed (copy)" in await gm.type(ZED + "c")
    assert own.with_stem("z-2").read_text() == ENCOUNTER.replace("Zed", "Zed (copy)")


async def test_a_bundled_one_is_only_copied(home):
    async with running() as gm:
        assert "r rename" not in await gm.type("/cinder<escape>")
        assert "cannot be renamed" in await gm.type("r")
        assert "cannot be deleted" in await gm.type("x")
        await gm.type("crMine⏎⏎")
        assert gm.report["title"] == "Mine"
    assert [path.name for path in home.glob("encounters/*")] == ["my-cinder-rock.toml"]


async def test_a_bundled_one_is_safe_when_its_folder_is_the_current_one(own, monkeypatch):
    monkeypatch.setattr("tacship.session.manage_encounters.bundled_encounters", lambda: own.parent)
    async with running() as gm:
        assert "cannot be deleted" in await gm.type(ZED + "x")
        assert "cannot be renamed" in await gm.type("r")


@pytest.mark.parametrize(
    ("text", "is_used"), [('title = "Crew"\n' + PARTY, False), (PARTY + "oops", True)]
)
async def test_a_party_file_that_is_listed_is_not_deleted(own, text, is_used):
    own.with_stem("crew").write_text(text)
    if not is_used:
        own.unlink()
    async with running() as gm:
        assert "crew.toml is not deleted" in await gm.type("/crew<escape>x")


async def test_a_link_is_renamed_through_and_deleted_alone(own, tmp_path):
    real = own.rename(tmp_path / "real.toml")
    own.symlink_to(real)
    async with running() as gm:
        await gm.type(ZED + "rNew⏎")
        assert own.is_symlink()
        assert "only the link" in await gm.type("x")
        await gm.type("y⏎")
    assert not own.is_symlink() and real.read_text() == ENCOUNTER.replace("Zed", "New")


async def test_a_read_only_file_is_left_alone(own):
    own.chmod(0o444)
    async with running() as gm:
        assert "read-only" in await gm.type(ZED + "r")
        assert "read-only" in await gm.type("x")


async def test_a_read_only_folder_gives_reasons_and_a_copy_elsewhere(own, home, monkeypatch):
    # Permissions would not stop root.
    def refusing(real, folder_of):
        def call(*args, **options):
            if folder_of(*args, **options) == own.parent:
                raise OSError(errno.EROFS, "Read-only file system")
            return real(*args, **options)

        return call

    temporary = refusing(tempfile.TemporaryDirectory, lambda dir: dir)
    monkeypatch.setattr(tempfile, "TemporaryDirectory", temporary)
    monkeypatch.setattr(Path, "unlink", refusing(Path.unlink, lambda path, **_: path.parent))
    async with running(size=(200, 30)) as gm:
        assert "cannot be written" in await gm.type(ZED + "rNew⏎")
        assert "cannot be deleted" in await gm.type("<escape>xy⏎")
        await gm.type("<escape>c")
    copy = encounter_file.EncounterFile(home / "encounters" / "z.toml")
    assert copy.party.path == own.with_stem("crew")


@pytest.mark.parametrize("key", "ne")
async def test_an_encounters_key_says_why_it_does_nothing_to_a_fight(key):
    async with running("cinder-rock") as gm:
        assert "is a saved fight" in await gm.type("dus 5⏎o" + key)
