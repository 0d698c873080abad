"""Lets Ctrl-C stop a call that the main thread is making.

Python runs a signal's handler only after the call, but at once writes the signal's number to a pipe
if asked to. A thread waits there, and cancels the call.
"""

import functools
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any


class _Watcher:
    def __init__(self) -> None:
        self.signals, self.wakeup = os.pipe()
        os.set_blocking(self.wakeup, False)
        self.cancel: Callable[[], object] | None = None
        self.other_wakeup = -1  # such as asyncio's, which must still hear of every signal
        threading.Thread(target=self._watch, name="linkrank-ctrl-c", daemon=True).start()

    def _watch(self) -> None:
        while number := os.read(self.signals, 1):
            cancel = self.cancel
            if cancel is not None and number[0] == signal.SIGINT:
                cancel()
            with suppress(OSError):
                os.write(self.other_wakeup, number)
            del cancel


@functools.cache
def _watcher(process: int) -> _Watcher:  # a forked child needs its own
    return _Watcher()


def ctrl_c_raises() -> bool:
    main = threading.main_thread()
    here = threading.current_thread() is main and main.is_alive()  # not so at exit
    return here and signal.getsignal(signal.SIGINT) is signal.default_int_handler


def cancelled_by_ctrl_c(
    run: Callable[[Any], int], progress: Any, cancel: Callable[[Any], object]
) -> int:
    watcher = _watcher(os.getpid())
    watcher.cancel = functools.partial(cancel, progress)
    try:
        watcher.other_wakeup = signal.set_wakeup_fd(watcher.wakeup)
        return run(progress)
    finally:
        signal.set_wakeup_fd(watcher.other_wakeup)
        watcher.cancel = None
