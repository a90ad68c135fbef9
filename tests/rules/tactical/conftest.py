import pytest

from tests.rules.tactical.fights import CREW, Fight, encounter


@pytest.fixture
def battle(tmp_path):
    """Start the standard fight on `first`'s turn, or before initiative, and play a script.

    After `first`, at 30, come Hulk at 20 and then the crew from 15 down.
    """

    def start(first=None, script="", **changes):
        path = tmp_path / "battle.toml"
        path.write_text(encounter(**changes), encoding="utf-8")
        fight = Fight(path)
        if first:
            order = {"Hulk": 20} | {name: 15 - at for at, name in enumerate(CREW)} | {first: 30}
            fight.do("init " + " ".join(f'"{name}" {total}' for name, total in order.items()))
            fight.do("next")
        fight.do(script)
        return fight

    return start
