"""Holds the docs, the tests and the passes themselves against the tables.

tables.py ROOT RULES BISECTION LLVM_VERSION

RULES is the output of -quadrille-list-rules, and BISECTION the log of a
compilation under -opt-bisect-limit=0. Prints each difference.
"""

import difflib
import re
import sys
from pathlib import Path

ROOT, RULES, BISECTION = map(Path, sys.argv[1:4])
VERSION = sys.argv[4]
PASS = re.compile(
    r'^PASS\("quadrille-([^"]+)".*?'
    r'\b(after|before|at)\w*\("?([\w-]*)"?\),[^,]+, (\w+),', re.M | re.S)
UNNAMED = {"after": "allocation", "at": "the start"}
GUARDS = "Guards/include/quadrille/Guards/Guards.def"
GUARD = re.compile(r'^\w+\("([^"]+)".* (\d+), (\d+),$', re.M)


def read_table(page: str, heading: str) -> list[list[str]]:
    """The rows under a heading that begin with a name, without backticks."""
    section = (ROOT / "docs" / page).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [[cell.strip() for cell in line.replace("`", "").split("|")[1:-1]]
            for line in section.splitlines() if line.startswith("| `")]


def compare(what: str, expected: list[str], found: list[str]) -> bool:
    for line in difflib.unified_diff(expected, found, "the tables", what, lineterm=""):
        print(line)
    return bool(expected) and expected == found


def main() -> int:
    source = (ROOT / "Pipeline/Passes.def").read_text()
    passes = PASS.findall(source)
    assert len(passes) == source.count("\nPASS(")
    anchors = {"LastBankPass": "regbankselect", "ProloguePass": "prologepilog"}
    passes = [(name, side, anchors.get(stock, stock), kind) for name, side, stock, kind in passes]
    guards = sorted(GUARD.findall((ROOT / GUARDS).read_text()))
    rules = [line.split()[:2] for line in RULES.read_text().splitlines()]

    def named(*kinds: str) -> list[str]:
        return sorted(name for name, kind in rules if kind in kinds)

    def documented(page: str, *headings: str) -> list[str]:
        return sorted(row[0] for heading in headings for row in read_table(page, heading))

    def tested(folder: str) -> list[str]:
        return sorted(test.stem for test in (ROOT / "test" / folder).iterdir()
                      if test.suffix in (".ll", ".mir"))

    # The legalizer is a lowering, and asks only on behalf of its folds.
    optional = {"legalizer"} | {
        name for name, _, _, kind in passes if kind in ("Optimization", "Peephole")}
    skipped = set(re.findall(r"NOT running pass \S+ quadrille-(\S+)", BISECTION.read_text()))

    return not all([
        compare("docs/architecture.md",
                [f"{name}, {side} {stock or UNNAMED[side]}, {kind}"
                 for name, side, stock, kind in passes],
                [", ".join(row[:3]) for row in read_table("architecture.md", "The passes")]),
        compare("docs/guards.md",
                [f"{name}: {', '.join(sorted({first, last}))}" for name, first, last in guards],
                [f"{row[0]}: {row[1]}" for row in sorted(read_table("guards.md", "The guards"))]),
        compare("-quadrille-list-rules",
                [name for name, first, last in guards if first <= VERSION <= last], named("guard")),
        compare("docs/legalizer.md", named("fold"),
                documented("legalizer.md", "Image folds", "Folds of halves")),
        compare("docs/combiner.md", named("combine"), documented("combiner.md", "Rules")),
        compare("test/Guards", [name for name, _, _ in guards], tested("Guards")),
        compare("test/CodeGen/Rules", named("fold", "combine", "peephole"),
                tested("CodeGen/Rules")),
        compare("the passes that a bisection skips", sorted(optional), sorted(skipped)),
    ])


sys.exit(main())
