"""Fails unless each file that Biome or djLint leaves out is named exactly, and still exists."""

import json
import sys
import tomllib
from pathlib import Path


def main() -> None:
    biome = json.loads(Path("biome.json").read_text("utf-8"))["files"]["includes"]
    djlint = tomllib.loads(Path("djlint.toml").read_text("utf-8"))["exclude"]
    listed = [("biome.json", entry.lstrip("!")) for entry in biome if entry.startswith("!")]
    listed += [("djlint.toml", entry.removeprefix("^")) for entry in djlint]
    faults = [
        f"{config} leaves out {name}, which is not a file. Take it off the list."
        for config, name in listed
        if not Path(name).is_file()
    ]
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(listed)} files are left out.")


if __name__ == "__main__":
    main()
