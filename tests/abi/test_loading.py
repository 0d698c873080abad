"""The library inside other people's programs."""

import os
from pathlib import Path

import pytest
from support import HERE, LIBRARY, PREFIX, build, run

DEVICE = "gpu" if os.environ.get("LINKRANK_REQUIRE_GPU") == "1" else "auto"


def test_repeated_dlopen_and_dlclose(tmp_path):
    program = build("gcc", HERE / "reload.c", tmp_path, "-ldl", "-pthread")
    assert run(program, LIBRARY, DEVICE) == "100 rounds\n"


@pytest.mark.parametrize("libstdcxx", ["-static-libstdc++", "-shared-libgcc"])
def test_static_linking_beside_a_programs_own_runtimes(tmp_path, libstdcxx):
    flags = [libstdcxx, PREFIX / "lib/liblinkrank.a"]
    if cuda := os.environ.get("CUDA_HOME"):
        places = ("targets/x86_64-linux/lib", "lib64", "lib")
        runtime = next(
            path for place in places for path in Path(cuda, place).glob("libcudart_static.a")
        )
        flags += ["-DLINKRANK_WITH_CUDA", "-I", runtime.parent.parent / "include", runtime]
    program = build("g++", HERE / "own_runtimes.cc", tmp_path, *flags, "-ldl", "-lrt", "-pthread")
    assert run(program, DEVICE).startswith("caught: options->threads is 5000")
