"""Runs each command of a compilation database with -UNDEBUG. See check-assertions."""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor


def compiles(entry: dict[str, str], *flags: str) -> bool:
    command = [*shlex.split(entry["command"]), "-UNDEBUG", *flags]
    if "-fsyntax-only" in flags:
        command.remove("-c")
    return subprocess.run(command, cwd=entry["directory"], check=False).returncode == 0


def main() -> int:
    with open(sys.argv[1], encoding="utf-8") as database:
        entries = json.load(database)
    headers = [entry for entry in entries if "cmake_pch" in entry["file"]]
    sources = [entry for entry in entries if entry not in headers]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if not all(list(pool.map(compiles, headers))):
            return 1
        results = list(pool.map(lambda entry: compiles(entry, "-fsyntax-only"), sources))
    print(f"{sum(results)} of {len(results)} files compile with assertions")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
