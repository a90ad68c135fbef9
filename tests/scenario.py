"""A fight driven by the command language, and read back as `tacship run --json` gives it."""

import re

from tacship.core.commands.answers import Mode
from tacship.files.encounters import encounter_file
from tacship.session import opening


class Scenario:
    def __init__(self, encounter, seed=1):
        """Takes a path, or a bundled encounter's name."""
        file = encounter_file.EncounterFile(encounter_file.find(str(encounter)))
        self.session = opening.start(file, None, seed)

    def do(self, script):
        """Play lines, split at newlines or semicolons, as a script. Return their log."""
        log = []
        for line in filter(None, map(str.strip, re.split("[\n;]", script))):
            if not line.startswith("#"):
                result = self.session.run(line, mode=Mode.SCRIPT)
                assert not result.refusal, f"{line}: {result.refusal}"
                log += [each.gm for each in result.lines]
        return "\n".join(log)

    def refusal(self, line):
        """Why a line is refused. The fight must be as it was."""
        before = self.session.fight
        result = self.session.run(line, mode=Mode.SCRIPT)
        assert result.refusal, f"{line} was not refused"
        assert self.session.fight is before
        return result.refusal

    def ask(self, line, *replies):
        """Type a line as in the app, and reply to its questions in turn. Return the last Result."""
        given = {}
        result = self.session.run(line)
        for reply in replies:
            assert result.question, f"nothing asks for {reply!r}: {result}"
            given[result.question.key] = reply
            result = self.session.run(line, given)
        return result

    def actions(self, who=None):
        """The listed actions by name, for a combatant's id or else the active one."""
        return {action.name: action for action in self.session.view(who).sheet.actions}

    @property
    def report(self):
        return self.session.report()

    @property
    def players(self):
        return self.session.report(players=True)

    def __getitem__(self, name):
        return self.report["combatants"][name]
