load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "libcsv",
    srcs = ["lib/libcsv.a"],
    hdrs = ["include/csv.h"],
    includes = ["include"],
    visibility = ["//visibility:public"],
)
