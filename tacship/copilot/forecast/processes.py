"""The worker processes that play a forecast's runs, one for each core.

They are fresh interpreters on pipes of their own, alike on every system. Those of
`multiprocessing` would share the app's terminal, and cannot start while Textual holds `sys.stderr`.
"""

import os
import pickle
import sys
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen

from tacship.copilot.forecast.playout import Run
from tacship.copilot.forecast.worker import Task
from tacship.core.errors import Refusal

#: How many tasks wait for each worker, so that one long run holds up no other.
_QUEUED = 8
#: A forecast is a few hundred runs, so more workers would only cost memory and their launch.
_MOST_WORKERS = 16
_PROGRAM = """
import gc, sys
gc.disable()
from tacship.copilot.forecast.worker import main
main(sys.argv[1])
"""


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _launch(rules_name: str) -> Popen[bytes]:
    # -P keeps the GM's current folder off the path, which is then exactly this process's.
    command = [sys.executable, "-P", "-c", _PROGRAM, rules_name]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)
    except OSError as error:
        raise Refusal(f"The forecast could not start a process: {error.strerror}") from None


class Workers:
    """They play any number of fights under one rule set, and must be closed."""

    def __init__(
        self, rules_name: str, most: int = _MOST_WORKERS, cores: int | None = None
    ) -> None:
        count = min(cores or _cores(), most, _MOST_WORKERS)
        self._threads = ThreadPoolExecutor(count)
        self._processes: list[Popen[bytes]] = []
        self._free: SimpleQueue[Popen[bytes]] = SimpleQueue()
        try:
            for _ in range(count):
                self._processes.append(_launch(rules_name))
                self._free.put(self._processes[-1])
        except BaseException:
            self.close()
            raise

    def play(self, tasks: Iterable[Task]) -> Generator[Run, None, None]:
        """Yield each task's run, in order. Close the generator to drop those that are left."""
        waiting: deque[Future[Run]] = deque()
        try:
            for task in tasks:
                waiting.append(self._threads.submit(self._play_one, task))
                if len(waiting) >= _QUEUED * len(self._processes):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            for future in waiting:
                future.cancel()

    def _play_one(self, task: Task) -> Run:
        process = self._free.get()
        assert process.stdin and process.stdout
        try:
            pickle.dump(task, process.stdin)
            process.stdin.flush()
            answer: Run | str = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            answer = "The forecast was cut short: one of its processes has stopped"
        finally:
            self._free.put(process)
        if isinstance(answer, str):
            raise Refusal(answer)
        return answer

    def stop(self) -> None:
        """End the processes, so that `play` raises Refusal in whichever thread is waiting on it."""
        for process in self._processes:
            process.kill()

    def close(self) -> None:
        self.stop()
        self._threads.shutdown()
        for process in self._processes:
            # Leaving the block closes its pipes and waits for it.
            with suppress(OSError), process:
                pass
