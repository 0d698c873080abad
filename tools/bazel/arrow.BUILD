load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

# Arrow's libraries need the shared libstdc++, and exceptions pass between them and their user. So
# the user links that too, ahead of the static one that .bazelrc asks for.
cc_library(
    name = "headers",
    hdrs = glob([
        "include/arrow/**",
        "include/parquet/**",
    ]),
    includes = ["include"],
    linkopts = [
        "-l:libstdc++.so.6",
        "-l:libgcc_s.so.1",
    ],
)

cc_library(
    name = "arrow",
    srcs = [":libraries"],
    deps = [":headers"],
)

filegroup(
    name = "libraries",
    srcs = [
        "libarrow.so.2700",
        "libparquet.so.2700",
    ],
)
