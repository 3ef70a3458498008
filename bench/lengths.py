"""Counts the instructions of small functions: lengths.py LLVM_TOOLS PLUGIN FOLDER"""

import re
import subprocess
import sys
from pathlib import Path

PROCESSORS = ["gfx803", "gfx900", "gfx1100"]


def count(llc: Path, source: Path, *options: str) -> int:
    # Only in bitcode does LLVM 23 honour the denormal attributes of 22.
    bitcode = subprocess.check_output([llc.with_name("llvm-as"), source, "-o", "-"])
    assembly = subprocess.check_output([llc, "-o", "-", *options], input=bitcode).decode()
    return len(re.findall(r"^\t[a-z]", assembly, re.M))


def main() -> None:
    tools, plugin, folder = map(Path, sys.argv[1:])
    quadrille = ["-load-pass-plugin", str(plugin), "-global-isel", "-global-isel-abort=1",
                 "-verify-machineinstrs"]
    print(f"{'Quadrille/SelectionDAG':24}" + "".join(f"{cpu:>10}" for cpu in PROCESSORS))
    excess = []
    for source in sorted(folder.glob("*.ll")):
        pairs = [(count(tools / "llc", source, f"-mcpu={cpu}", *quadrille),
                  count(tools / "llc", source, f"-mcpu={cpu}")) for cpu in PROCESSORS]
        print(f"{source.stem:24}" + "".join(f"{f'{ours}/{dag}':>10}" for ours, dag in pairs))
        excess += [ours > dag for ours, dag in pairs]
    print(f"{sum(excess)} of {len(excess)} are longer")


if __name__ == "__main__":
    main()
