"""The C++ rules for every target of this tree.

They carry the flags that the code relies on, because a workspace that depends on this one never
reads its .bazelrc. A rule's flags come after the command line's, and so prevail.
"""

load("@rules_cc//cc:defs.bzl", _cc_binary = "cc_binary", _cc_library = "cc_library", _cc_test = "cc_test")
load(":joined.bzl", "joined")

# For the host compiler, whether Bazel or nvcc calls it.
HOST_FLAGS = [
    "-fvisibility=hidden",
    "-fno-fast-math",
    # A fused multiply-add rounds once where the models round twice.
    "-ffp-contract=off",
]

STANDARD = "-std=c++20"

def _declare(rule, name, srcs = [], objects = [], copts = [], **kwargs):
    srcs = joined(name, srcs, kwargs.get("testonly", False)) + objects
    rule(name = name, srcs = srcs, copts = [STANDARD] + HOST_FLAGS + copts, **kwargs)

def cc_library(name, **kwargs):
    _declare(_cc_library, name, **kwargs)

def cc_binary(name, **kwargs):
    _declare(_cc_binary, name, **kwargs)

def cc_test(name, copts = [], **kwargs):
    # A test spends longer in the compiler than in its own code.
    _declare(_cc_test, name, copts = ["-O1"] + copts, **kwargs)
