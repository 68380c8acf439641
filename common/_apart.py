"""The other end of `common.heavy.in_its_own_process`."""

import pickle
import sys

if __name__ == "__main__":
    work, args, kwargs = pickle.load(sys.stdin.buffer)
    try:
        outcome = work(*args, **kwargs)
    except MemoryError:
        sys.exit(1)
    except Exception as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)
