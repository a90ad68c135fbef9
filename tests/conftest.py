import os

import pytest

from tests.scenario import Scenario

# As in the real app. Textual reads it on import.
os.environ.setdefault("TEXTUAL_FPS", "240")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TACSHIP_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """Whichever test opens the table, even by a random key, binds on loopback."""
    monkeypatch.setenv("TACSHIP_HOST", "127.0.0.1")


@pytest.fixture(autouse=True)
def bugs_are_loud(request, monkeypatch):
    """The app survives a bug inside a command. A test must not."""

    def reraise(fault, *_, **__):
        raise fault

    if "survives_bugs" not in request.keywords:
        monkeypatch.setattr("tacship.session.session.report_bug", reraise)
        monkeypatch.setattr("tacship.ui.errors.report_bug", reraise)


@pytest.fixture
def play(tmp_path):
    """Start a Scenario from an encounter's text, and play a script in it."""

    def start(encounter, script="", seed=1):
        path = tmp_path / "encounter.toml"
        path.write_text(encounter, encoding="utf-8")
        scenario = Scenario(path, seed)
        scenario.do(script)
        return scenario

    return start
