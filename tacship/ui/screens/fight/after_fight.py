"""The way from a fight to the screen between fights, which may lead through a `carry`."""

from tacship.session.session import Session
from tacship.ui.screens.base import GoBetweenFights
from tacship.ui.screens.fight.command_line import CommandLine


class AfterFight:
    def __init__(self, session: Session, line: CommandLine) -> None:
        self._session, self._line = session, line
        #: The step at which `carry` had to be offered first.
        self._offered_at: int | None = None

    def go(self) -> GoBetweenFights | None:
        """Return the message to post. If the party file lacks this fight, first offer `carry`."""
        from tacship.session.carrying import is_carried, party_path

        save = self._session.save
        path = party_path(save)
        is_behind = save.fight.outcome and not is_carried(save)
        # A GM who skips the offer and asks again goes on without it.
        if path and not (is_behind and self._offered_at != save.step):
            return GoBetweenFights(path, self._session)
        self._offered_at = save.step
        self._line.offer("First", ("carry",))
        return None

    @property
    def was_waiting(self) -> bool:
        """Whether the last command is the `carry` that `go` offered."""
        return self._offered_at == self._session.save.step - 1

    def hint(self) -> str:
        fight = self._session.fight
        also = ", and keeps survivors" if fight.outcome and fight.survivors() else ""
        return f"B goes between fights{also}."
