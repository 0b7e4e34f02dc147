"""Long work: its progress, its threads, and jobs that go on in the background."""

import logging
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from .errors import InputError

# Told the share of the work that is done. It raises to stop the work.
Progress = Callable[[float], object]
_Task = TypeVar("_Task")
_Outcome = TypeVar("_Outcome")


def unwatched(share: float) -> None:
    """The `Progress` of work that nobody follows."""


def part_of(progress: Progress, part: int, parts: int) -> Progress:
    """The `Progress` of one of several equal parts, counted from 0."""
    return lambda share: progress((part + share) / parts)


def in_parallel(
    work: Callable[[_Task], _Outcome], tasks: Sequence[_Task], progress: Progress
) -> list[_Outcome]:
    """Each task on one core, which wastes far less than a booster's own threads do."""
    outcomes = []
    with side_by_side() as pool:
        try:
            for outcome in pool.map(work, tasks):
                outcomes.append(outcome)
                progress(len(outcomes) / len(tasks))
        finally:
            pool.shutdown(cancel_futures=True)
    return outcomes


@dataclass(eq=False)
class Job:
    label: str
    work: Callable[[Progress], Any]
    share: float = 0.0
    result: Any = None
    problem: str | None = None
    cancelled: bool = False
    finished: threading.Event = field(default_factory=threading.Event)

    def run(self) -> None:
        try:
            self.report(0.0)
            self.result = self.work(self.report)
        except CancelledError:
            pass
        except InputError as error:
            self.problem = str(error)
        except Exception:
            # One model's failure must not take the rest of the queue with it.
            logging.getLogger(__name__).exception("%s failed", self.label)
            self.problem = "It could not be worked out for these sales."
        finally:
            self.finished.set()

    @property
    def is_done(self) -> bool:
        return self.finished.is_set() and not self.cancelled

    def outcome(self) -> Any:
        if self.problem:
            raise InputError(self.problem)
        return self.result

    def report(self, share: float) -> None:
        if self.cancelled:
            raise CancelledError
        self.share = share


class Queue:
    """Runs jobs in order, on a thread that lives only while there is work."""

    def __init__(self) -> None:
        self._jobs: deque[Job] = deque()
        self._lock = threading.Lock()
        self._done = 0

    def add(self, job: Job) -> Job:
        with self._lock:
            self._jobs.append(job)
            if len(self._jobs) == 1:
                self._done = 0
                threading.Thread(target=self._drain, name="jobs", daemon=True).start()
        return job

    def cancel(self) -> None:
        """Drop what waits. The running job stops at its next report of progress."""
        with self._lock:
            for job in self._jobs:
                job.cancelled = True

    def status(self) -> tuple[float, str] | None:
        """The share done since the queue was last empty and the running job's label, if any."""
        with self._lock:
            if not self._jobs:
                return None
            running = self._jobs[0]
            share = (self._done + running.share) / (self._done + len(self._jobs))
            return share, "Stopping" if running.cancelled else running.label

    def _drain(self) -> None:
        while True:
            self._jobs[0].run()
            with self._lock:
                self._jobs.popleft()
                self._done += 1
                if not self._jobs:
                    return


@contextmanager
def side_by_side() -> Iterator[ThreadPoolExecutor]:
    """Threads with one core each. One to spare lets three equal jobs share two cores."""
    with threadpool_limits(1), ThreadPoolExecutor(min((os.cpu_count() or 1) + 1, 6)) as pool:
        yield pool
