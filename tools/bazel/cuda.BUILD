load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

# The runtime API for host code. nvcc finds CUB by itself.
cc_library(
    name = "runtime",
    srcs = ["lib/libcudart_static.a"],
    hdrs = glob([
        "include/*_types.h",
        "include/channel_*.h",
        "include/crt/*",
        "include/cuda_*",
        "include/device_*.h",
        "include/driver_*.h",
        "include/vector_*",
    ]),
    includes = ["include"],
    linkopts = [
        "-ldl",
        "-lpthread",
        "-lrt",
    ],
    linkstatic = True,
    tags = ["manual"],
)
