"""Times a peer's job, and prints the result in the form that `cargo xtask compare` reads."""

import json
import time
from collections.abc import Callable

RUNS = 3
ENOUGH_SECONDS = 1.0
TOO_LONG_SECONDS = 10.0


def report(job: Callable[[], float | None]) -> None:
    """Prints the best time of `job`, and the checksum that it returns.

    Several runs leave compilation and cold caches out of the best one.
    """
    times: list[float] = []
    answer = None
    while sum(times) <= (TOO_LONG_SECONDS if len(times) < RUNS else ENOUGH_SECONDS):
        start = time.perf_counter()
        answer = job()
        times.append(time.perf_counter() - start)
    print(json.dumps({"seconds": min(times), "answer": answer}))
