"""Random commands in a scene that has only names."""

import pytest

from tests.test_random_play import SEEDS, play_at_random

NAMES_ONLY = """
rules = "cinematic"
crew = [{ name = "Ana" }, { name = "Bo" }]
enemies = [{ name = "Hulk" }]
hazards = [{ name = "Fog" }]
"""


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_keeps_it_sound(seed, tmp_path):
    path = tmp_path / "names.toml"
    path.write_text(NAMES_ONLY, encoding="utf-8")
    play_at_random(path, seed, tmp_path)
