"""`tacship party`: do the jobs between fights from a script, and print the party or JSON."""

import gc
import json
from argparse import Namespace

from tacship.core.commands.answers import Mode
from tacship.files.campaign import parties
from tacship.files.text import FileProblem, read_argument, script_lines
from tacship.session.between_fights import BetweenFights
from tacship.session.party_summary import members


def main(arguments: Namespace) -> int:
    script, name = read_argument(arguments.script) if arguments.script else ("", "")
    party = BetweenFights(parties.find(arguments.party), arguments.seed)
    gc.enable()
    log = []
    for number, line in script_lines(script):
        result = party.run(line, mode=Mode.SCRIPT)
        if result.refusal:
            raise FileProblem(f"{name}:{number}: {result.refusal}")
        for each in result.lines:
            log.append(each.gm)
            if not arguments.json:
                print(each.gm)
    if arguments.json:
        print(json.dumps(_report(party) | {"log": log}, indent=2))
    elif not arguments.script:
        _print(party)
    return 0


def _report(party: BetweenFights) -> dict[str, object]:
    return {
        "rules": party.rules.name,
        "xp": party.party.xp,
        "members": [each._asdict() for each in members(party.rules, party.party)],
        "fights": [each.model_dump(exclude={"seed"}) for each in party.fights],
    }


def _print(party: BetweenFights) -> None:
    for each in members(party.rules, party.party):
        health = "" if each.hp is None else f"{each.pool} {each.hp}/{each.max_hp or '?'}"
        state = (each.out,) if each.out else (health, *each.harm, *each.supplies)
        facts = ", ".join(filter(None, (each.level, *state)))
        print(f"{each.name}: {facts}" if facts else each.name)
    print(f"{party.party.xp or 0:,} XP")
    for fight in party.fights:
        xp = "" if fight.xp is None else f"{fight.xp:,} XP"
        print(", ".join(filter(None, (fight.title, fight.date, fight.outcome, xp))))
