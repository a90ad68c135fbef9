"""Spoiling valid input, for every fuzz test.

The cases are the same on every run. `FUZZ=100 pytest tests/fuzz` tries a hundred times as many.
"""

import copy
import os
import re
import signal
import traceback
from collections import defaultdict
from contextlib import contextmanager
from random import Random

import pytest

from tacship.core.models import CONTROL

SCALE = int(os.environ.get("FUZZ", 1))
#: Processor time, and far more than any case needs: past it, the parser is taken to have hung.
HUNG_SECONDS = 20

NUMBERS = (
    *("0", "-0", "1", "-1", "2", "7", "21", "26", "499", "1000", "1001", "1000000", "-1000000"),
    *("1000001", "9" * 20, "9" * 400, "9" * 5000, "0x" + "f" * 5000, "007", "+-1", "--1", "1_0"),
    *("1.5", "1e999", "nan", "inf", "-inf", "²", "٣", "①", "1,000"),
)
SCRAPS = (
    *"\0\t\n\r \"'\\()[]{}<>,.;:!?*+-=#/%~_&|",
    *("", "\x1b[2J", "\x02", "\x85", "\ud800", "\udcff", "\ufeff", "\u202e", "\u2028", "\u00a0"),
    *(
        "İ",
        "ß",
        "ﬁ",
        "é",
        "e\u0301",
        "艦",
        "🚀",
        "“",
        "”",
        "−",
        "{0}",
        "%s",
        "'''",
        '""',
        "\\u0000",
    ),
    *("0d0", "0d6", "1d0", "d", "1d1", "-1d6", "1000d1000", "1001d6", "1d6 fire", "n0", "n20"),
    *("A0", "A1", "ZZ999", "us", "all", "none", "true", "x" * 81, "x" * 300, "1979-05-27"),
    *NUMBERS,
)
VALUES = (
    *(None, True, False, 0, 1, -1, 2, 26, 1000, 1001, 10**6, -(10**6), 10**6 + 1, 10**40, 1.5),
    *(float("nan"), float("inf"), [], {}, [[]], [{}], [None], [0, 0], [-1, 999], {"a": 1}, {"": 1}),
)
_TOKEN = re.compile(r"\w+|\W")


def junk(chance, scraps=()):
    return "".join(chance.choices((*SCRAPS, *scraps), k=chance.choice((1, 1, 2, 5, 30))))


def spoilt_text(text, chance, scraps=()):
    """`scraps` are the words that mean something to the parser at hand."""
    if chance.random() < 0.05:
        return junk(chance, scraps)
    tokens = _TOKEN.findall(text)
    for _ in range(chance.choice((1, 1, 1, 2, 3, 6))):
        tokens = tokens or [""]
        at, other = chance.randrange(len(tokens)), chance.randrange(len(tokens))
        span = chance.choice((1, 1, 2, 5, 20))
        scrap = chance.choice(chance.choice((SCRAPS, scraps or SCRAPS)))
        match chance.randrange(8):
            case 0:
                tokens[at] = scrap
            case 1:
                tokens.insert(at, chance.choice((scrap, f" {scrap} ")))
            case 2:
                del tokens[at : at + span]
            case 3:
                tokens[at:at] = tokens[other : other + span]
            case 4:
                # A long run is what makes a pattern backtrack, or a parser recurse.
                run = chance.choice((scrap, "".join(tokens[at : at + span])))[:40]
                tokens.insert(at, run * chance.choice((2, 40, 400)))
            case 5:
                del tokens[at:]
            case _:
                numbers = [index for index, token in enumerate(tokens) if token.isdecimal()]
                tokens[chance.choice(numbers or [at])] = chance.choice(NUMBERS)
    return "".join(tokens)


def _slots(data):
    """Each container in some nested data, with each of its keys."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from _slots(data[key])


def spare_parts(documents):
    """The values that valid documents give to each key."""
    parts = defaultdict(list)
    for holder, key in _slots(list(documents)):
        if isinstance(key, str):
            parts[key].append(holder[key])
    return parts


def spoilt_data(data, chance, parts, scraps=()):
    """Valid `parts` in the wrong place get past the first checks, and so reach the later ones."""
    data = [copy.deepcopy(data)]
    for _ in range(chance.choice((1, 1, 1, 2, 3, 6))):
        holder, key = chance.choice(list(_slots(data)))
        value, stray = holder[key], chance.choice(list(parts))
        match chance.randrange(8):
            case 0:
                value = chance.choice(VALUES)
            case 1 if holder is not data:
                del holder[key]
                continue
            case 2:
                value = chance.choice(parts.get(key) or parts[stray])
            case 3 | 4 if isinstance(holder, dict):
                key, value = stray, chance.choice(chance.choice((parts[stray],) * 3 + (VALUES,)))
            case 5 if isinstance(holder, dict):
                key = spoilt_text(key, chance)
            case _ if isinstance(value, str):
                value = spoilt_text(value, chance, scraps)
            case _ if isinstance(value, list):
                value = value * 2
            case _:
                value = chance.choice((chance.choice(VALUES), chance.choice(SCRAPS), [value]))
        holder[key] = copy.deepcopy(value)
    return data[0]


def assert_fit_to_show(*lines):
    assert lines and all(lines)
    assert not CONTROL.search("".join(lines)), "it would send the terminal a control character"


@contextmanager
def _watchdog():
    def bark(*_):
        pytest.fail("it hung")

    before = signal.signal(signal.SIGVTALRM, bark)
    signal.setitimer(signal.ITIMER_VIRTUAL, HUNG_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def fuzz(seed, rounds, make, check):
    """Check each case that `make` gives. A failure is reported once, with its first case."""
    if not hasattr(signal, "setitimer"):
        pytest.skip("a hang cannot be caught here")
    failures = {}
    for number in range(rounds * SCALE):
        case = make(Random(f"{seed} {number}"))
        try:
            with _watchdog():
                check(case)
        except (Exception, pytest.fail.Exception) as failure:
            failure.add_note(f"Case {number}: {case!a:.3000}")
            place = traceback.extract_tb(failure.__traceback__)[-1]
            failures.setdefault((type(failure), place.filename, place.lineno), failure)
    if failures:
        raise BaseExceptionGroup(f"fuzzing {seed}", list(failures.values()))
