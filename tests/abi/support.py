"""The installation under test, whose library LINKRANK_LIBRARY names, and ways to run tools."""

import os
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
LIBRARY = Path(os.environ["LINKRANK_LIBRARY"])
PREFIX = LIBRARY.parent.parent
HEADER = PREFIX / "include/linkrank.h"


def run(*command, **options):
    ended = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def build(compiler, source, folder, *flags):
    program = folder / "program"
    run(compiler, source, "-o", program, "-I", HEADER.parent, *flags)
    return program
