"""Compares SelectionDAG, stock GlobalISel and Quadrille on a folder of IR or OpenCL C.

Other options, such as -quadrille-disable=combiner, go to the compiler. Where stock GlobalISel
fails, it counts with SelectionDAG's code, to which it would fall back. All figures but the times
are static. Cycles are llvm-mca's, from LLVM's scheduling model, with each instruction run once.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean
from typing import Any

DAG, STOCK, OURS = SELECTORS = ["SelectionDAG", "stock GlobalISel", "Quadrille"]
HELPER_SHARE = "helper share, memory"
LATENCY, THROUGHPUT = CYCLES = ["latency", "inverse throughput"]
Figures = dict[str, float]


def estimate_cycles(tools: Path, result: dict[str, Any], code: list[str]) -> Figures:
    """How long one wave takes, and how long the busiest unit is held."""
    if not code:
        return dict.fromkeys(CYCLES, 0)
    wave = ["-mattr=+wavefrontsize64"] if result["wave64"] else []
    report = subprocess.run(
        [tools / "llvm-mca", "-mtriple=amdgcn", f"-mcpu={result['cpu']}", *wave, "-iterations=1",
         "-instruction-info=0", "-skip-unsupported-instructions=any"],
        input="\n".join(code), capture_output=True, text=True, check=True).stdout
    loads = report.split("Resource pressure per iteration:\n")[1].splitlines()[1]
    return {LATENCY: int(re.findall(r"Total Cycles: +(\d+)", report)[0]),
            THROUGHPUT: max(map(float, re.findall(r"[\d.]+", loads)))}


def find_programs(tools: Path, folder: Path, cpu: str | None, scratch: Path) -> list[str]:
    """The IR files, with those that clang makes of the OpenCL files."""
    files = [path.absolute() for path in folder.glob("*") if path.suffix in (".ll", ".bc")]
    for source in folder.glob("*.cl"):
        files.append(scratch / f"{source.stem}.bc")
        if subprocess.run([tools / "clang", "--target=amdgcn-amd-amdhsa", "-nogpulib", "-O2", "-c",
                           f"-mcpu={cpu or 'gfx1030'}", "-emit-llvm", source.absolute(),
                           "-o", files[-1]]).returncode:
            sys.exit(1)
    return sorted(map(str, files))


def count(tools: Path, result: dict[str, Any]) -> Figures:
    assembly: str = result["assembly"]
    code = re.findall(r"^\t(?!s_code_end)([a-z].*)", assembly, re.M)

    def total(pattern: str, text: str = assembly) -> int:
        return sum(map(int, re.findall(pattern, text)))

    masks = re.findall(r"^\timage_(?:sample|load).* dmask:(0x\w+)", assembly, re.M)
    times = {f"time, {name} (ms)": min(run[name] for run in result["times"])
             for name in (result["times"] or [{}])[0]}
    return {
        **estimate_cycles(tools, result, code),
        "instructions": len(code),
        "VALU instructions": sum(instruction.startswith("v_") for instruction in code),
        "code bytes": total(r"codeLenInByte = (\d+)"),
        "VGPRs": total(r"; NumVgprs: (\d+)"),
        "occupancy": total(r"; Occupancy: (\d+)"),
        "texel channels": sum(int(mask, 16).bit_count() for mask in masks),
        "exec writes": sum(bool(re.match(r"s_\w+ exec|\w*(saveexec|cmpx)", i)) for i in code),
        "accesses with helpers": total(r"lanes run (\d+) of", result["summaries"]),
        "accesses": total(r"of (\d+) memory", result["summaries"]),
        **dict(sorted(times.items(), key=lambda item: "total" not in item[0])),
    }


def add_up(shaders: list[Figures]) -> Figures:
    totals: Figures = defaultdict(float)
    for figures in shaders:
        for name, value in figures.items():
            totals[name] += value
    share = 100 * totals.pop("accesses with helpers", 0) / (totals.pop("accesses", 0) or 1)
    return {**totals, f"{HELPER_SHARE} (%)": share}


def print_table(totals: dict[str, Figures]) -> None:
    print(f"{'':26}" + "".join(f"{selector:>24}" for selector in SELECTORS))
    for name in totals[OURS]:
        cells = []
        for selector in SELECTORS:
            value, reference = totals[selector].get(name), totals[DAG].get(name)
            ratio = f"{value / reference:8.3f}" if value is not None and reference else " " * 8
            cells.append("" if value is None else f"{round(value, 1):g}{ratio}")
        print(f"{name:26}" + "".join(f"{cell:>24}" for cell in cells))


def draw(ratios: dict[str, list[float]], title: str) -> str:
    """An SVG chart with one line for each selector, from its best shader to its worst."""
    low, high, left, width, height = 0.6, 1.3, 50, 640, 280

    def y(ratio: float) -> float:
        return 30 + height * (high - min(max(ratio, low), high)) / (high - low)

    parts = ['<svg xmlns="http://www.w3.org/2000/svg" width="720" height="350" '
             'font-family="sans-serif" font-size="12">',
             '<rect width="720" height="350" fill="white"/>',
             f'<text x="{left}" y="18">{title}</text>',
             f'<text x="{left}" y="335">shaders, each line in order of its ratio</text>']
    for tenth in range(round(10 * low), round(10 * high) + 1):
        colour = "black" if tenth == 10 else "#ddd"
        parts += [f'<path d="M{left} {y(tenth / 10):.1f}h{width}" stroke="{colour}"/>',
                  f'<text x="20" y="{y(tenth / 10) + 4:.1f}">{tenth / 10}</text>']
    for row, (selector, colour) in enumerate([(STOCK, "#c25400"), (OURS, "#0061b0")]):
        values = sorted(ratios[selector])
        points = " ".join(f"{left + width * (i + 0.5) / len(values):.1f},{y(value):.1f}"
                          for i, value in enumerate(values))
        parts += [f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>',
                  f'<text x="{left + 10}" y="{48 + 16 * row}" fill="{colour}">{selector}</text>']
    return "\n".join([*parts, "</svg>\n"])


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/compare", description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cpu", help="the default is that of the first file, or else gfx1030")
    parser.add_argument("--rounds", type=int, default=3, help="timed runs; the best one counts")
    parser.add_argument("--top", type=int, default=5, help="how many gains and losses to list")
    parser.add_argument("--plot", type=Path, metavar="SVG", help="draw the ratio of each shader")
    options, flags = parser.parse_known_args(sys.argv[3:])
    tools = Path(sys.argv[2])
    with tempfile.TemporaryDirectory() as scratch:
        files = find_programs(tools, options.folder, options.cpu, Path(scratch))
        if not files:
            parser.error(f"{options.folder} has no .ll, .bc or .cl files")
        run = subprocess.run([sys.argv[1], f"-cpu={options.cpu or ''}", f"-rounds={options.rounds}",
                              *flags, *files], stdout=subprocess.PIPE, text=True)
    if run.returncode:
        return 1
    shaders: dict[str, dict[str, Figures]] = defaultdict(dict)
    start_up: dict[str, float] = {}
    compiled = []
    for result in map(json.loads, run.stdout.splitlines()):
        selector = result["selector"]
        if "start-up" in result:
            start_up.setdefault(selector, result["start-up"])
        elif result["errors"]:
            cause = result["errors"].splitlines()[0][:100]
            print(f"{Path(result['file']).name}: {selector}: {cause}")
        else:
            compiled.append(result)
    with ThreadPoolExecutor() as pool:
        for result, figures in zip(compiled, pool.map(lambda one: count(tools, one), compiled)):
            shaders[Path(result["file"]).name][result["selector"]] = figures
    common = {name: {STOCK: row[DAG], **row} for name, row in shaders.items()
              if DAG in row and OURS in row}
    if not common:
        sys.exit("no file compiles with both SelectionDAG and Quadrille")

    print(f"{len(common)} of {len(files)} programs on {compiled[0]['cpu']}, with ratios to {DAG}")
    print_table({selector: add_up([row[selector] for row in common.values()])
                 for selector in SELECTORS})
    for name in CYCLES:
        means = [geometric_mean([row[selector][name] / row[DAG][name] for row in common.values()
                                 if row[selector][name] and row[DAG][name]] or [1])
                 for selector in SELECTORS]
        print(f"{name + ', mean':26}" + "".join(f"{mean:24.3f}" for mean in means))
    print("start-up, where each pays for what the ones before it did not need: " +
          ", ".join(f"{selector} {time:.0f} ms" for selector, time in start_up.items()))

    sizes = {name: {selector: row[selector]["instructions"] for selector in row}
             for name, row in shaders.items() if row.get(DAG, {}).get("instructions")}
    ranked = sorted((row[OURS] / row[DAG], name, row) for name, row in sizes.items() if OURS in row)
    for title, part in ("gains", ranked), ("losses", ranked[::-1]):
        print(f"largest {title} in instructions, among shaders of 100 or more:")
        for ratio, name, row in [entry for entry in part if entry[2][DAG] >= 100][:options.top]:
            print(f"  {ratio:.3f}  {row[DAG]:5.0f} -> {row[OURS]:5.0f}  {name}")
    if options.plot:
        ratios = {selector: [row[selector] / row[DAG] for row in sizes.values() if selector in row]
                  for selector in (STOCK, OURS)}
        options.plot.write_text(draw(ratios, f"Instructions, as a ratio to {DAG}"))
    return 0


if __name__ == "__main__":
    sys.exit(main())
