import ctypes
import sys

_M_ARENA_MAX = -8  # from malloc.h


def share_one_heap() -> None:
    """glibc gives each thread a heap of its own, where what it frees is of no use to the others."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)
