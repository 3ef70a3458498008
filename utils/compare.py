"""The second half of utils/run: compare.py LLVM_VERSION LLVM_TOOLS PLUGIN FILE [llc options]"""

import re
import subprocess
import sys
from pathlib import Path

GLOBAL_ISEL = ["-global-isel", "-verify-machineinstrs"]
ROWS = ["instructions", "VGPRs", "SGPRs", "texel channels"]


def split_options(arguments: list[str]) -> list[list[str]]:
    """Groups each option with the values that follow it."""
    options: list[list[str]] = []
    for argument in arguments:
        if options and (argument == "-" or not argument.startswith("-")):
            options[-1].append(argument)
        else:
            options.append([argument])
    return options


def name_of(option: list[str]) -> str:
    return option[0].lstrip("-").split("=")[0]


def flatten(options: list[list[str]]) -> list[str]:
    return [word for option in options for word in option]


def read_source(tools: Path, source: Path) -> bytes:
    """The file as text that llc can read, for which a byte order mark must go."""
    data = source.read_bytes()
    if data.startswith(b"BC\xc0\xde"):
        run = subprocess.run([tools / "llvm-dis"], input=data, stdout=subprocess.PIPE)
        if run.returncode:
            sys.exit(run.returncode)
        return run.stdout
    data = data.removeprefix(b"\xef\xbb\xbf")
    if b'"denormal-fp-math' in data and source.suffix != ".mir":
        # LLVM 23 ignores these attributes in text, and upgrades them in bitcode.
        run = subprocess.run([tools / "llvm-as"], input=data, capture_output=True)
        if not run.returncode:
            return subprocess.check_output([tools / "llvm-dis"], input=run.stdout)
    return data


def reads_undefined_register(function: bytes) -> bool:
    """So it is from detect-dead-lanes or later, and would crash the passes before that."""
    defined = re.findall(rb"%(\w+)", b" ".join(re.findall(rb"^(.*) = ", function, re.M)))
    return not set(re.findall(rb"\bundef %(\w+)", function)) <= set(defined)


def last_pass_run(source: Path, text: bytes, version: str) -> str:
    """Where MIR goes on from. Its properties tell that only for the early stages."""
    def has(key: str, value: str = "true") -> bool:
        return bool(re.search(rf"^{key}:\s*{value}".encode(), text, re.M))

    if has("failedISel"):
        sys.exit(f"utils/run: {source} has a function that GlobalISel gave up on; give the IR")
    functions = re.split(rb"^name:", text, flags=re.M)[1:]
    if not functions or has("isSSA", "false") or any(map(reads_undefined_register, functions)):
        sys.exit(f"utils/run: cannot tell which passes {source} has been through. MIR goes on by "
                 "itself from after irtranslator until before detect-dead-lanes; for any other "
                 "stage, add -start-after=PASS or -start-before=PASS")
    banks = "regbankselect" if version == "22" else "amdgpu-regbanklegalize"
    stages = [("selected", "instruction-select"),
              ("regBankSelected", banks), ("legalized", "legalizer")]
    return next((last for stage, last in stages if has(stage)), "irtranslator")


def default_options(source: Path, text: bytes, given: set[str], version: str) -> list[str]:
    """What llc needs to hear, and neither the file nor the user has said."""
    defaults = []
    if source.suffix == ".mir":
        defaults.append("-x=mir")
        if not given & {"run-pass", "start-before", "start-after"}:
            defaults.append(f"-start-after={last_pass_run(source, text, version)}")
    if not given & {"mtriple", "march"} and not re.search(rb"^\s*target\s+triple", text, re.M):
        is_shader = re.search(rb"\bamdgpu_([vglhepc]s|gfx)\b", text)
        defaults.append(f"-mtriple=amdgcn-amd-{'amdpal' if is_shader else 'amdhsa'}")
    if "mcpu" not in given:
        named = re.search(rb'"target-cpu"="(\w+)"', text)
        defaults.append(f"-mcpu={named[1].decode() if named else 'gfx1030'}")
    if "global-isel-abort" not in given:
        defaults.append("-global-isel-abort=1")
    return defaults


def measure(command: list[str], text: bytes) -> list[str]:
    run = subprocess.run(command, input=text, capture_output=True)
    if run.returncode:
        return ["fails"] * len(ROWS)
    assembly = run.stdout.decode(errors="replace")

    def most(pattern: str) -> int:
        return max(map(int, re.findall(pattern, assembly)), default=0)

    masks = re.findall(r"^\timage_(?:sample|load).* dmask:(0x\w+)", assembly, re.M)
    figures = [len(re.findall(r"^\t(?!s_code_end)[a-z]", assembly, re.M)),
               most(r"; NumVgprs: (\d+)"), most(r"; TotalNumSgprs: (\d+)"),
               sum(int(mask, 16).bit_count() for mask in masks)]
    return list(map(str, figures))


def main() -> int:
    version = sys.argv[1]
    tools, plugin, source = map(Path, sys.argv[2:5])
    options = split_options(sys.argv[5:])
    given = set(map(name_of, options))
    try:
        text = read_source(tools, source)
    except OSError as error:
        sys.exit(f"utils/run: cannot read {source}: {error.strerror}")

    llc = [str(tools / "llc"), "-load-pass-plugin", str(plugin),
           *default_options(source, text, given, version)]
    run = subprocess.run([*llc, *GLOBAL_ISEL, *flatten(options)], input=text,
                         stderr=subprocess.PIPE)
    sys.stderr.buffer.write(run.stderr.replace(b"<stdin>", bytes(source)))
    if run.returncode or given & {"run-pass", "stop-before", "stop-after"}:
        return int(run.returncode != 0)

    # The runs for the table must print assembly, and write none of the user's files.
    outputs = {"o", "filetype", "pass-remarks-output", "quadrille-wqm-dot", "global-isel"}
    llc += flatten([option for option in options if name_of(option) not in outputs])
    columns = {
        "Quadrille": measure(llc + GLOBAL_ISEL, text),
        "stock GlobalISel": measure(
            llc + GLOBAL_ISEL +
            ["-quadrille-disable=calls,images,legalizer,regbanks,combiner,wqm"], text),
        "SelectionDAG": ["needs IR"] * len(ROWS) if source.suffix == ".mir"
        else measure(llc, text),
    }
    print(f"LLVM {version}", file=sys.stderr)
    for row in [("", *columns), *zip(ROWS, *columns.values())]:
        print(f"{row[0]:14}" + "".join(f"{cell:>18}" for cell in row[1:]), file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
