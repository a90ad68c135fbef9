from pathlib import Path

import pytest

GRAVEL_RUN = Path(__file__).with_name("gravel-run.toml").read_text(encoding="utf-8")


@pytest.fixture
def scene(play):
    """Start the sample scene on Vex's turn. The order is Vex, Bo, Ida, Warden and Gravel."""

    def start(script="", more="", *swaps):
        text = GRAVEL_RUN
        for old, new in swaps:
            assert old in text
            text = text.replace(old, new)
        opening = "init vex 25 bo 20 ida 15 warden 10 gravel 5; next"
        return play(f"{text}\n{more}", f"{opening}; {script}")

    return start
