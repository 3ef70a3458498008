"""lit test -Dbuild=<build folder> [-Dllvm_tools=<folder of llc>] [-Dflags=<flags>]

Every llc that loads the plugin gets the flags, such as -quadrille-disable=combiner. So does
quadrille-check.
"""

import importlib
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import lit.formats

config: Any = globals()["config"]
parameters = globals()["lit_config"].params
build = os.path.abspath(parameters["build"])
tools = parameters.get("llvm_tools") or Path(build, "llvm-tools-dir").read_text().strip()
version = subprocess.check_output([f"{tools}/llvm-config", "--version"], text=True).split(".")[0]
plugin = f'"{build}/lib/Quadrille.so"'

config.name = "Quadrille"
config.suffixes = [".ll", ".mir", ".cl", ".test"]
config.excludes = ["Inputs"]
config.test_format = lit.formats.ShTest()
if version != "22":
    sys.path.append(os.path.join(os.path.dirname(__file__), "Inputs"))
    config.test_format = importlib.import_module("respell").NewDenormalSpelling()
config.available_features.add(f"llvm-{version}")
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(build, "test")
config.environment["PATH"] = tools + os.pathsep + os.environ["PATH"]

if parameters.get("preload"):
    config.available_features.add("sanitizers")
    config.environment["LD_PRELOAD"] = parameters["preload"]
    config.environment["ASAN_OPTIONS"] = os.environ["ASAN_OPTIONS"] + ":detect_leaks=0"

# Unlike -load, -load-pass-plugin fails if the plugin does not load.
flags = parameters.get("flags", "")
llc = f"llc -load-pass-plugin {plugin} -verify-machineinstrs {flags}"
config.substitutions += [
    ("%check-rule", f'"{config.test_source_root}/Inputs/check-rule.sh" "%s" "%t" %gisel'),
    ("%gisel", f"{llc} -global-isel -global-isel-abort=1"),
    ("%llc", llc),
    ("%llvm", version),
    ("%prologue-pass", "prologepilog" if version == "22" else "prolog-epilog"),
    ("%first-bank-pass", "regbankselect" if version == "22" else "amdgpu-regbankselect"),
    ("%last-bank-pass", "regbankselect" if version == "22" else "amdgpu-regbanklegalize"),
    ("%bin/quadrille-check", f"%bin/quadrille-check {flags}"),
    ("%bin", f'env -u LD_PRELOAD "{build}/bin"'),
    # LD_PRELOAD cannot have a path with a space.
    ("%with-plugin",
     f'env LD_LIBRARY_PATH="{build}/lib" LD_PRELOAD=Quadrille.so "{build}/bin"'),
    ("%build", f'"{build}"'),
    ("%plugin", plugin),
    ("%tools", f'"{tools}"'),
    ("%root", f'"{os.path.dirname(config.test_source_root)}"'),
]
