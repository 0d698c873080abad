"""The ABI against that of each release. LINKRANK_WRITE_ABI=1 records this version's baseline.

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

VERSION = ".".join(re.findall(r"define LINKRANK_VERSION_M..OR (\d+)", HEADER.read_text()))
CURRENT = HERE / f"baseline-{VERSION}.abi"
BASELINES = sorted({*HERE.glob("baseline-*.abi"), CURRENT})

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


def without_growth(header, baseline):
    """A struct that starts with `size` may gain fields after the release's last one."""
    for struct in ElementTree.parse(baseline).iter("class-decl"):
        fields = [field.get("name") for field in struct.iter("var-decl")]
        if fields[:1] == ["size"]:
            name = struct.get("name")
            known = rf"(typedef struct {name} \{{[^}}]*?\b{fields[-1]}(?:\[\w+\])*;)[^}}]*"
            header = re.sub(known, r"\1", header)
    return header


def differences(header, baseline, folder):
    library = library_of(without_growth(header, baseline), folder)
    command = ["abidiff", "--no-added-syms", baseline, library]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    return ended.stdout + ended.stderr if ended.returncode != 0 else None


@pytest.mark.parametrize("baseline", BASELINES, ids=lambda path: path.stem)
def test_the_abi_is_that_of_the_baseline(baseline, tmp_path):
    if os.environ.get("LINKRANK_WRITE_ABI") == "1" and baseline == CURRENT:
        flags = [
            "--no-corpus-path",
            "--no-comp-dir-path",
            "--no-show-locs",
            "--type-id-style",
            "hash",
        ]
        baseline.write_text(run("abidw", *flags, library_of(HEADER.read_text(), tmp_path)))
    assert differences(HEADER.read_text(), baseline, tmp_path) is None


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
@pytest.mark.parametrize("baseline", BASELINES, ids=lambda path: path.stem)
def test_a_break_is_noticed(tmp_path, baseline, old, new, reported):
    assert reported in differences(HEADER.read_text().replace(old, new), baseline, tmp_path)
