"""Mouse gestures, and finding a map's squares on the screen by its own letters and numbers."""

import re

from textual import events


def _event(kind, point, button=1, shift=False):
    return kind(None, *point, 0, 0, button, shift, False, False, *point)


def drag(*points, button=1):
    return [
        _event(events.MouseDown, points[0], button),
        *(_event(events.MouseMove, point, button) for point in points[1:]),
        _event(events.MouseUp, points[-1], button),
    ]


def wheel(point, turns, shift=False):
    return [_event(events.MouseScrollDown, point, 0, shift) for _ in range(turns)]


def find(gm, text):
    y, line = next((y, line) for y, line in enumerate(gm.lines) if text in line)
    return line.index(text), y


def square(gm, name, left=0):
    """Where a square such as F7 is, on the map whose frame starts at column `left`."""
    letters, number = re.fullmatch(r"([A-Z]+)(\d+)", name).groups()
    lines = [line[left + 1 :] for line in gm.lines]
    top = next(y for y in range(2, len(lines)) if letters in lines[y].split())
    y = next(y for y in range(top, len(lines)) if re.match(rf" *{number} ", lines[y]))
    return left + 1 + re.search(rf"\b{letters}\b", lines[top]).start(), y


def zone(gm, number):
    """A point at the empty end of a zone's row."""
    y = next(y for y, line in enumerate(gm.lines) if re.search(rf"│ +{number} [-+\d ]*[│┆]", line))
    return len(gm.lines[y]) - 3, y
