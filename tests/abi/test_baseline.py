"""The ABI against that of the release. LINKRANK_WRITE_ABI=1 records a new baseline.

abidiff reads types from debug information, which the library is built without. So it is given the
header with empty bodies; test_library.py shows that the library exports the same functions.
"""

import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from generate import ROOT, read_header
from support import HEADER, HERE, run

BASELINE = HERE / "baseline.abi"

pytestmark = pytest.mark.skipif(not shutil.which("abidiff"), reason="abidiff is not installed")


def library_of(header, folder):
    (folder / "abi.h").write_text(header)
    parsed = read_header(folder / "abi.h")
    source = re.sub(r"^(LINKRANK_API [^;]+);", r"\1 { __builtin_trap(); }", header, flags=re.M)
    # abidiff cannot see constants, so each becomes a symbol whose name holds its value.
    for values in [parsed.macros, *parsed.enums.values()]:
        for name, value in values.items():
            if "VERSION" not in name:
                source += f"char linkrank_{name}_is_{'_'.join(re.findall(r'[0-9]+', value))};\n"
    (folder / "abi.c").write_text(source)
    linking = f"-Wl,-soname,liblinkrank.so.1,--version-script={ROOT / 'capi/linkrank.lds'}"
    run("gcc", "-g", "-shared", "-fPIC", "-nostdlib", linking, "abi.c", "-o", "abi.so", cwd=folder)
    return folder / "abi.so"


def without_growth(header):
    """A struct that starts with `size` may gain fields after the release's last one."""
    for struct in ElementTree.parse(BASELINE).iter("class-decl"):
        fields = [field.get("name") for field in struct.iter("var-decl")]
        if fields[:1] == ["size"]:
            name = struct.get("name")
            known = rf"(typedef struct {name} \{{[^}}]*?\b{fields[-1]}(?:\[\w+\])*;)[^}}]*"
            header = re.sub(known, r"\1", header)
    return header


def differences(header, folder):
    library = library_of(without_growth(header), folder)
    command = ["abidiff", "--no-added-syms", BASELINE, library]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    return ended.stdout + ended.stderr if ended.returncode != 0 else None


def test_the_abi_is_that_of_the_baseline(tmp_path):
    if os.environ.get("LINKRANK_WRITE_ABI") == "1":
        flags = [
            "--no-corpus-path",
            "--no-comp-dir-path",
            "--no-show-locs",
            "--type-id-style",
            "hash",
        ]
        BASELINE.write_text(run("abidw", *flags, library_of(HEADER.read_text(), tmp_path)))
    assert differences(HEADER.read_text(), tmp_path) is None


@pytest.mark.parametrize(
    ("old", "new", "reported"),
    [
        ("int64_t stride;", "int32_t stride;", "stride"),
        ("uint64_t offset,", "uint32_t offset,", "linkrank_ranking_top"),
        ("uint64_t pairs; ", "uint64_t between; uint64_t pairs;", "between"),
        ("} linkrank_ids;", "uint64_t more; } linkrank_ids;", "more"),
        ("LINKRANK_CYBER = 1", "LINKRANK_CYBER = 2", "LINKRANK_CYBER"),
        ("linkrank_context_trim(", "linkrank_context_shrink(", "linkrank_context_trim"),
    ],
)
def test_a_break_is_noticed(tmp_path, old, new, reported):
    assert reported in differences(HEADER.read_text().replace(old, new), tmp_path)
