import asyncio

import pytest

from tests.rules.tactical.fights import encounter, foe
from tests.ui.driver import running


def after_the_first_shot_destroys(tmp_path, **tables):
    """The command line, once Hulk has destroyed the Skiff that it planned three shots at."""
    path = tmp_path / "fight.toml"
    skiff = foe("Skiff", hp=1, zone=6)
    path.write_text(encounter(allies=[skiff], **tables), encoding="utf-8")

    async def flow():
        async with running(path) as gm:
            assert "use cannon skiff" in await gm.type(":init hulk 99⏎ng")
            await gm.type(" 25 9⏎")
            assert gm["Skiff"]["out"]
            line = gm.screen.line
            return line.text if line.is_open else None

    return asyncio.run(flow())


@pytest.mark.parametrize(
    ("ship", "line"), [({}, "use cannon kestrel"), ({"hidden": True}, "move 3")]
)
def test_the_rest_of_a_turn_is_suggested_afresh_once_its_target_is_gone(tmp_path, ship, line):
    assert after_the_first_shot_destroys(tmp_path, ship=ship) == line
