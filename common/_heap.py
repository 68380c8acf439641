import ctypes
import sys

_M_ARENA_MAX = -8  # from malloc.h


def share_one_heap() -> None:
    """Make all threads allocate from one heap, to save memory.

    glibc gives each a heap of its own, where what it frees is of no use to the others.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)
