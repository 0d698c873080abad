"""Waiting for long work, so that Ctrl-C stops it and a bar can show it."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from typing import TypeVar

from ._context import Progress

Result = TypeVar("Result")

_POLL_SECONDS = 0.1


def interruptibly(
    work: Callable[[Progress], Result], *, show: bool = False, progress: Progress | None = None
) -> Result:
    """Python runs a signal's handler only between calls, so the calls go to another thread."""
    progress = progress or Progress()
    with ThreadPoolExecutor(1) as pool, ExitStack() as stack:
        if_interrupted = stack.enter_context(ExitStack())
        if_interrupted.callback(progress.cancel)
        bar = None
        if show:
            from tqdm.auto import tqdm

            bar = stack.enter_context(tqdm(desc="linkrank", unit=" iterations"))
        future = pool.submit(work, progress)
        while True:
            finished = wait([future], _POLL_SECONDS).done
            if bar is not None:
                info = progress.info
                bar.set_postfix(phase=info.phase, change=info.change, refresh=False)
                bar.update(max(info.iterations - bar.n, 0))
            if finished:
                if_interrupted.pop_all()
                return future.result()
