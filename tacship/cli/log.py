"""`tacship log`: print a saved fight's log and a summary, as Markdown or plain text."""

import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from tacship.core.views.models import LogLine
from tacship.files.saves.finding import find_save
from tacship.files.saves.save import Save, continuation
from tacship.session.session import Session

#: What Markdown or HTML could read as more than text.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+]|(?<=\d)[.)](?= )")


def main(arguments: Namespace) -> int:
    path = find_save(arguments.save)
    if path != Path(arguments.save):
        path = continuation(path)
    with closing(Session(Save.open(path))) as session:
        report = session.report(players=arguments.players)
        log = session.log()
    if arguments.players:
        log = [line._replace(gm=line.players) for line in log if line.players]
    print("\n".join(_export(log, report, markdown=not arguments.text)))
    return 0


def _export(log: list[LogLine], report: dict[str, Any], *, markdown: bool) -> Iterator[str]:
    def text(words: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", words) if markdown else words

    def heading(level: int, words: str) -> str:
        if markdown:
            return f"{'#' * level} {text(words)}"
        underline = "=" if level == 1 else "-"
        return f"{words}\n{underline * len(words)}"

    bullet = "- " if markdown else ""
    yield heading(1, report["title"])
    if log and log[0].tone != "round":
        yield ""
    indent = ""
    for line in log:
        words, tone = line.gm, line.tone
        if tone == "round" and line is not log[-1]:
            yield from ("", heading(2, words), "")
            indent = ""
        elif tone == "turn":
            yield f"- **{text(words)}**" if markdown else words
            indent = "  "
        else:
            yield f"{indent}{bullet}{text(words)}"
    yield from ("", heading(2, "Summary"), "")
    yield from (f"{bullet}{text(line)}" for line in _summary(report))


def _summary(report: dict[str, Any]) -> Iterator[str]:
    if report.get("outcome"):
        xp = "" if report.get("xp") is None else f" {report['xp']} XP."
        yield f"{report['ending']}.{xp}"
    else:
        yield f"Unfinished, in round {report['round']}."
    yield from (f"{name}: {'met' if met else 'not met'}" for name, met in report["goals"].items())
    yield from (f"{name}: at {value}" for name, value in report["clocks"].items())
    for name, facts in report["combatants"].items():
        state = [facts.get("reason") or facts.get("looks")]
        if facts.get("hp") is not None:
            state.append(f"{facts['hp']} of {facts.get('max_hp') or '?'} HP")
        elif facts.get("damage"):
            state.append(f"{facts['damage']} damage taken")
        if facts.get("max_sp") and facts["sp"] < facts["max_sp"]:
            state.append(f"{facts['sp']} of {facts['max_sp']} SP")
        held = facts.get("conditions", {}).items()
        state += (key if value is True else f"{key} {value}" for key, value in held)
        state += (f"{station} broken" for station in facts.get("broken", ()))
        state += (f"fire at {square}" for square in facts.get("fires", ()))
        for square, holes in facts.get("breaches", {}).items():
            state.append(f"{'breach' if holes == 1 else f'{holes} breaches'} at {square}")
        yield f"{name}: {', '.join(filter(None, state)) or 'in play'}"
