load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

[
    cc_library(
        name = name,
        hdrs = glob(["include/%s/**" % folder]),
        includes = ["include"],
    )
    for name, folder in {
        "cli11": "CLI",
        "doctest": "doctest",
        "fast_float": "fast_float",
        "json": "nlohmann",
    }.items()
]

cc_library(
    name = "zlib",
    srcs = ["lib/libz.a"],
    hdrs = [
        "include/zconf.h",
        "include/zlib.h",
    ],
    includes = ["include"],
)
