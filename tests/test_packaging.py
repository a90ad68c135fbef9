"""The version, the licence and the notices that other licences prescribe."""

import tomllib

import pytest

from tacship import __version__
from tacship.cli import main
from tacship.session.bug_reports import report_bug
from tests.manual.pages import ROOT


def words_of(name):
    return " ".join((ROOT / name).read_text(encoding="utf-8").split())


def test_the_version_is_printed_on_request(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"tacship {__version__}\n"


def test_a_bug_report_gives_the_version(home):
    report_bug(ValueError(), "next")
    (report,) = home.glob("reports/*")
    assert f"tacship {__version__}" in report.read_text(encoding="utf-8")


def test_the_package_carries_its_licence_and_notices():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["license"] == "MIT" and words_of("LICENSE").startswith("MIT License")
    assert project["license-files"] == ["LICENSE", "NOTICE.md"]


@pytest.mark.parametrize(
    "statement",
    [
        "This product is licensed under the ORC License located at the Library of Congress at "
        "TX 9-307-067 and available online at various locations. All warranties are disclaimed "
        "as set forth therein.",
        "https://dnd.wizards.com/resources/systems-reference-document",
        "https://creativecommons.org/licenses/by/4.0/legalcode",
        "do not rely on the Open Game License",
        "app.kanka.io/w/147252/entities/4208566",
    ],
)
def test_the_notice_keeps_the_prescribed_words(statement):
    assert statement in words_of("NOTICE.md")
