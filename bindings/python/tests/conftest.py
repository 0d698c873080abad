import importlib
import os

import pytest

import linkrank


def go_without(reason):
    if os.environ.get("LINKRANK_REQUIRE_GPU") == "1":
        pytest.fail(f"LINKRANK_REQUIRE_GPU is set, but {reason}")
    pytest.skip(reason)


@pytest.fixture(scope="session")
def cpu():
    return linkrank.Context("cpu")


@pytest.fixture(scope="session")
def gpu():
    try:
        return linkrank.Context("gpu")
    except linkrank.NoGpuError as refusal:
        go_without(str(refusal))


@pytest.fixture(params=["cpu", "gpu"])
def context(request):
    return request.getfixturevalue(request.param)


def gpu_module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        go_without(f"{name} is not installed")


@pytest.fixture
def cupy(gpu):
    return gpu_module("cupy")


@pytest.fixture
def torch(gpu):
    return gpu_module("torch")


@pytest.fixture
def graph(context):
    """A cycle of three, and a fourth vertex that links into it."""
    return linkrank.Graph(context, [0, 1, 2, 3], [1, 2, 0, 2])
