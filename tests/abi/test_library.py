"""What the installed files offer to a linker, and what they ask of the system."""

import re

import pytest
from generate import read_header
from support import HEADER, LIBRARY, PREFIX, run

FUNCTIONS = sorted(read_header().functions)
GLIBC = {"libc.so.6", "libm.so.6", "libdl.so.2", "librt.so.1", "libpthread.so.0"}
ARROW = {"libarrow.so.2700", "libparquet.so.2700", "libstdc++.so.6", "libgcc_s.so.1"}
WRAPPER = HEADER.with_suffix(".hpp")
LOADER = "ld-linux-x86-64.so.2"


def defined(path, *flags):
    listed = run("nm", "--defined-only", "--extern-only", "--format=posix", *flags, path)
    return sorted(name for name, kind in re.findall(r"^(\S+) (\w) ", listed, re.M) if kind != "A")


def test_the_header_is_read_whole():
    assert len(FUNCTIONS) == len(re.findall(r"^LINKRANK_API ", HEADER.read_text(), re.M))


def test_the_shared_library_exports_just_the_header():
    assert defined(LIBRARY, "--dynamic") == sorted(f"{name}@@LINKRANK_1" for name in FUNCTIONS)


def test_the_static_library_defines_just_the_header():
    # Older binutils leave a few symbols visible, under names that only this library has.
    names = defined(PREFIX / "lib/liblinkrank.a")
    assert [name for name in names if not name.endswith(".linkrank")] == FUNCTIONS


@pytest.mark.parametrize("signature", ["full", "rank"])
def test_a_drop_in_exports_one_function(signature):
    library = PREFIX / f"lib/linkrank/cbdrank-{signature}/libcbdrank.so"
    assert defined(library, "--dynamic") == ["calculate_rank"]


@pytest.mark.parametrize(
    ("path", "besides"),
    [
        ("lib/liblinkrank.so.1", set()),
        ("lib/linkrank/cbdrank-full/libcbdrank.so", set()),
        ("lib/linkrank/cbdrank-rank/libcbdrank.so", set()),
        ("bin/linkrank", {"liblinkrank.so.1", *ARROW}),
    ],
)
def test_only_glibc_is_needed(path, besides):
    dynamic = run("readelf", "--dynamic", PREFIX / path)
    assert set(re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic)) - GLIBC - {LOADER} == besides
    for folders in re.findall(r"\(R(?:UN)?PATH\).*\[(.*)\]", dynamic):
        assert all(folder.startswith("$ORIGIN") for folder in folders.split(":"))


def test_the_library_is_named_and_never_unloaded():
    dynamic = run("readelf", "--dynamic", LIBRARY)
    assert "[liblinkrank.so.1]" in dynamic
    assert "NODELETE" in dynamic


@pytest.mark.parametrize("standard", ["c99", "c11", "c++11", "c++20"])
def test_the_header_compiles_alone(standard):
    language = "c++" if "++" in standard else "c"
    warnings = ["-Wall", "-Wextra", "-Wpadded", "-pedantic-errors", "-Werror"]
    run("gcc", "-x", language, f"-std={standard}", *warnings, "-fsyntax-only", HEADER)


@pytest.mark.parametrize("standard", ["c++17", "c++20"])
def test_the_wrapper_compiles_alone(standard):
    warnings = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic-errors", "-Werror"]
    run("g++", "-x", "c++", f"-std={standard}", *warnings, "-fsyntax-only", WRAPPER)


def test_the_wrapper_owns_every_kind_of_handle():
    owned = re.findall(r"^using \w+ = Handle<(\w+)>;", WRAPPER.read_text(), re.M)
    assert sorted(owned) == sorted(read_header().handles)


def test_the_header_prefixes_every_name():
    header = read_header()
    constants = [name for values in header.enums.values() for name in values]
    names = [
        *header.macros,
        *constants,
        *header.enums,
        *header.handles,
        *header.structs,
        *FUNCTIONS,
    ]
    assert [name for name in names if not name.lower().startswith("linkrank_")] == []
    assert re.findall(r"#include (\S+)", HEADER.read_text()) == ["<stddef.h>", "<stdint.h>"]
