"""The parts of a View as a snapshot has them."""

from collections.abc import Iterable
from dataclasses import asdict, is_dataclass
from typing import Any

from tacship.core.views import models
from tacship.session.players.snapshot import Card, Gauge, OrderRow, Span


def spans(line: Iterable[models.Span]) -> list[Span]:
    return [Span(text=span.text, tone=span.tone) for span in line if span.text]


def card(title: str, tone: str, lines: Iterable[models.Line | models.Foldable]) -> Card:
    gauges: list[Gauge] = []
    rows: list[list[Span]] = []
    for line in lines:
        if isinstance(line, models.Gauge):
            label, value, maximum, gauge_tone, pips = line
            gauges.append(
                Gauge(label=label, value=value, maximum=maximum, tone=gauge_tone, pips=pips)
            )
        elif isinstance(line, models.Foldable):
            rows += map(spans, line.lines)
        else:
            rows.append(spans(line))
    return Card(title=title, tone=tone, gauges=gauges, lines=[row for row in rows if row])


def order_row(row: models.RosterRow, active: str | None) -> OrderRow:
    return OrderRow(
        id=row.who,
        name=row.name,
        tone=row.tone,
        initiative=row.initiative,
        role=row.role,
        health=Span(text=row.health.text, tone=row.health.tone),
        notes=row.notes,
        active=row.who == active,
        out=row.out,
        done=row.done,
    )


def drawn_map(panel: models.Map) -> dict[str, Any]:
    fields: dict[str, Any] = _plain(panel)
    # Only the terminal's layout needs these, and they are large.
    fields.pop("plans_in_play", None)
    return fields


def _plain(value: Any) -> Any:
    if isinstance(value, range):
        return [value.start, value.stop - 1]
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    if not isinstance(value, tuple):
        return value
    if names := getattr(value, "_fields", None):
        return {name: _plain(each) for name, each in zip(names, value, strict=True)}
    return [_plain(each) for each in value]
