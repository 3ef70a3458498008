"""A lit format for LLVM 23."""

import copy
import re
from pathlib import Path

import lit.formats


class NewDenormalSpelling(lit.formats.ShTest):
    """LLVM 23 ignores the attributes that 22 needs, so %s is a copy that has its own."""

    def execute(self, test, lit_config):
        source = Path(test.getSourcePath())
        folder = str(source.parent)
        text, count = re.subn(
            r'"denormal-fp-math(-f32)?"="preserve-sign(,preserve-sign)?"',
            lambda old: f"denormal_fpenv({'float: ' if old[1] else ''}preservesign)",
            source.read_text())
        if count:
            source = Path(test.getExecPath()).parent / "Respelled" / source.name
            source.parent.mkdir(parents=True, exist_ok=True)
            source.write_text(text)
            test = copy.copy(test)
            test.getSourcePath = lambda: str(source)
            test.config = copy.copy(test.config)
            test.config.substitutions = [*test.config.substitutions, ("%S", folder)]
        return super().execute(test, lit_config)
