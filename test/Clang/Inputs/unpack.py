"""Copies the GPU's code object out of a host library: unpack.py LIBRARY OUTPUT"""

import re
import sys
from pathlib import Path

data = Path(sys.argv[1]).read_bytes()
# An ELF header whose machine is EM_AMDGPU.
header = re.search(rb"\x7fELF.{14}\xe0\x00", data, re.S)
Path(sys.argv[2]).write_bytes(data[header.start():])
