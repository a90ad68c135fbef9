"""Work that plays runs in the background, and can be looked at while it does."""

from abc import ABC, abstractmethod
from threading import Event, Thread
from typing import Generic, TypeVar

from tacship.copilot.forecast.processes import Workers
from tacship.core.errors import Refusal
from tacship.session.bug_reports import report_bug

T = TypeVar("T")


class Job(ABC, Generic[T]):
    """It starts when created, and must be closed. Only `wait` blocks for long."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._result: T | None = None
        self._problem = ""
        self._over = Event()
        self._thread = Thread(target=self._work_to_the_end, daemon=True)
        self._thread.start()

    @abstractmethod
    def _work(self) -> T:
        """Runs in a thread of its own."""

    def _work_to_the_end(self) -> None:
        try:
            self._result = self._work()
        except Refusal as refusal:
            self._problem = str(refusal)
        except Exception as fault:
            self._problem = report_bug(fault, "a forecast")
        finally:
            self._over.set()

    def wait(self, seconds: float | None = None) -> T | None:
        """The result, or None if it is not ready in time. Raises Refusal if it has failed."""
        if self._over.wait(seconds) and self._problem:
            raise Refusal(self._problem)
        return self._result

    def close(self) -> None:
        self._workers.stop()
        self._thread.join()
        self._workers.close()
