import os

import pytest

from tests.web.browser.chromium import CHROMIUM


@pytest.fixture(autouse=True)
def chromium_is_installed():
    if CHROMIUM:
        return
    reason = "Chromium is not installed, so the players' pages were not tested"
    if os.environ.get("REQUIRE_CHROMIUM"):
        pytest.fail(reason)
    pytest.skip(reason)
