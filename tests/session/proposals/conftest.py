import pytest

from tests.rules.tactical.fights import CREW, encounter
from tests.session.proposals.table import Table


@pytest.fixture
def table(tmp_path):
    """Start the standard tactical fight on `first`'s turn, with a device in every seat."""

    def start(first="Gus", script="", **changes):
        path = tmp_path / "battle.toml"
        path.write_text(encounter(**changes), encoding="utf-8")
        order = {"Hulk": 20} | {name: 15 - at for at, name in enumerate(CREW)} | {first: 30}
        totals = " ".join(f'"{name}" {total}' for name, total in order.items())
        return Table.at(path, f"init {totals}; next; {script}" if first else script)

    return start
