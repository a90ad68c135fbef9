"""The pages load quickly on a crowded network."""

from tacship.web.server.routes import PAGE


def test_both_pages_together_are_under_150_kb():
    served = (file for file in PAGE.rglob("*.*") if file.suffix != ".ts")
    assert 0 < sum(file.stat().st_size for file in served) < 150_000
