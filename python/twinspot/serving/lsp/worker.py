"""The one thread that owns the workspace's state, so that reading the client never waits for the engine."""

import logging
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from enum import IntEnum
from typing import TypeVar

T = TypeVar("T")


class Lane(IntEnum):
    """Work in an earlier lane goes first."""

    EDITS = 0
    REQUESTS = 1
    BACKGROUND = 2


class Worker:
    def __init__(self) -> None:
        self._lanes: list[dict[Hashable, Callable[[], object]]] = [{} for _ in Lane]
        self._wake = threading.Condition()

    def start(self) -> None:
        threading.Thread(target=self._run, name="diagnostics", daemon=True).start()

    def post(self, lane: Lane, job: Callable[[], object], key: Hashable = None) -> None:
        """A job takes the place of a waiting one with the same key, so a burst of edits costs one."""
        with self._wake:
            self._lanes[lane][object() if key is None else key] = job
            self._wake.notify()

    def ask(self, question: Callable[[], T]) -> T:
        """Waits for the answer, which sees every edit so far."""
        answer: Future[T] = Future()

        def job() -> None:
            try:
                answer.set_result(question())
            except Exception as error:
                answer.set_exception(error)

        self.post(Lane.REQUESTS, job)
        return answer.result()

    def _run(self) -> None:
        while True:
            with self._wake:
                self._wake.wait_for(lambda: any(self._lanes))
                lane = next(filter(None, self._lanes))
                job = lane.pop(next(iter(lane)))
            try:
                job()
            except Exception:
                logging.exception("twinspot failed at one task, and goes on with the others")
