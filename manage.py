#!/usr/bin/env python3
from frostledger.cli import main

if __name__ == "__main__":
    main()
