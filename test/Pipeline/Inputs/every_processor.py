"""Compiles a small shader in each calling convention on each processor that llc lists.

Whatever stock GlobalISel makes an object of, Quadrille has to.
"""

import argparse
import itertools
import re
import subprocess
import sys

TRIPLES = ["amdgcn-amd-amdpal", "amdgcn-mesa-mesa3d", "amdgcn-amd-amdhsa"]
LEVELS = ["-O0", "-O1", "-O2", "-O3"]
SHADERS = [f"amdgpu_{stage}" for stage in "ps vs gs hs es ls cs".split()]
CHAINS = ["amdgpu_cs_chain", "amdgpu_cs_chain_preserve"]
GRAPHICS = SHADERS + CHAINS + ["amdgpu_gfx"]
# LLVM itself crashes on a whole-wave function for amdpal.
COMPUTE = ["amdgpu_kernel", "ccc", "fastcc", "coldcc", "amdgpu_gfx", "amdgpu_gfx_whole_wave"]
RETURN_NOTHING = CHAINS + ["amdgpu_kernel"]

# Each body defines the float %result.
ARITHMETIC = """
  %id = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %slot = getelementptr <2 x half>, ptr addrspace(1) %out, i32 %id
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum = phi float [%x, %entry], [%clamped, %loop]
  %pair = load volatile <2 x half>, ptr addrspace(1) %slot
  %scaled = fmul <2 x half> %pair, %h
  store <2 x half> %scaled, ptr addrspace(1) %slot
  %square = call float @llvm.fmuladd(float %sum, float %sum, float %x)
  %low = call float @llvm.maxnum(float %square, float 0.0)
  %clamped = call float @llvm.minnum(float %low, float 1.0)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %id
  br i1 %again, label %loop, label %done
done:
  %result = fdiv float %x, %clamped
"""
SAMPLE = """
  %image = load <8 x i32>, ptr addrspace(4) %table
  %sampler = load <4 x i32>, ptr addrspace(4) %table
  %texel = call <4 x float> @llvm.amdgcn.image.sample.b.2d(i32 15, float 0.0, float %x, float %x,
      <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %result = extractelement <4 x float> %texel, i32 1
  %keep = fcmp ogt float %result, 0.5
  call void @llvm.amdgcn.kill(i1 %keep)
"""


def define(convention: str, name: str, body: str) -> str:
    returns = convention not in RETURN_NOTHING
    active = "i1 %active, " if convention == "amdgpu_gfx_whole_wave" else ""
    return f"""
define {convention} {'float' if returns else 'void'} @{name}.{convention}({active}
    ptr addrspace(4) inreg %table, ptr addrspace(1) inreg %out, float %x, <2 x half> %h) {{
entry:{body}  store float %result, ptr addrspace(1) %out
  ret {'float %result' if returns else 'void'}
}}"""


def compile_object(flags: list[str], functions: list[str]) -> str:
    """Returns the complaint, if any."""
    run = subprocess.run(
        ["llc", "-global-isel", "-global-isel-abort=1", "-verify-machineinstrs", "-filetype=obj",
         "-o", "/dev/null", *flags], input="".join(functions), capture_output=True, text=True)
    return f"status {run.returncode}: {run.stderr[:300]}" if run.returncode else ""


def count_failures(ours: list[str], flags: list[str], functions: list[str]) -> int:
    """One process is enough, unless it fails."""
    complaint = compile_object(ours + flags, functions)
    if not complaint:
        return 0
    if len(functions) > 1:
        half = len(functions) // 2
        return sum(count_failures(ours, flags, part)
                   for part in (functions[:half], functions[half:]))
    if compile_object(flags, functions):
        return 0
    print(*flags, re.findall(r"@[\w.]+", functions[0])[0], complaint)
    return 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plugin")
    parser.add_argument("--all", action="store_true",
                        help="each triple and level on each processor, not one of each in turn")
    arguments = parser.parse_args()
    ours = ["-load-pass-plugin", arguments.plugin, "-quadrille-verify"]

    listing = subprocess.run(["llc", "-mtriple=amdgcn", "-mcpu=help"], capture_output=True,
                             text=True, stdin=subprocess.DEVNULL).stderr
    processors = sorted(set(re.findall(r"Select the (\S+) processor", listing)))
    settings = list(itertools.product(TRIPLES, LEVELS))
    failures = 0
    for index, processor in enumerate(processors):
        # A step of 5 changes both the triple and the level.
        for triple, level in settings if arguments.all else [settings[index * 5 % len(settings)]]:
            conventions = COMPUTE if triple.endswith("amdhsa") else GRAPHICS
            flags = [f"-mtriple={triple}", f"-mcpu={processor}", level]
            failures += count_failures(
                ours, flags, [define(each, "arithmetic", ARITHMETIC) for each in conventions])
            # Some processors have no images, so these are kept few and apart.
            failures += count_failures(
                ours, flags, [define(each, "sample", SAMPLE) for each in conventions
                              if each in ("amdgpu_ps", "amdgpu_gfx", "amdgpu_kernel")])
    print(f"{len(processors)} processors, {failures} failures")
    return int(failures != 0)


if __name__ == "__main__":
    sys.exit(main())
