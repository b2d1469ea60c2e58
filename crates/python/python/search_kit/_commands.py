"""The programs, run in this process."""

import signal
import sys
from collections.abc import Callable

from . import _native


def _run(main: Callable[[list[str]], int]) -> int:
    # The programs handle Ctrl-C themselves, and expect to find it as the shell left it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return main(sys.argv)


def rushhour() -> int:
    return _run(_native.rushhour_main)


def minimax_a_b() -> int:
    return _run(_native.gametree_main)


def graphsearch() -> int:
    return _run(_native.graphsearch_main)


def pacman() -> int:
    return _run(_native.pacman_main)
