load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

# The runtime API for host code. nvcc finds CUB by itself.
cc_library(
    name = "runtime",
    srcs = glob(["lib/libcudart_static.a"]),
    hdrs = glob([
        "include/builtin_types.h",
        "include/channel_descriptor.h",
        "include/crt/*",
        "include/cuComplex.h",
        "include/cuda_*",
        "include/cusparse.h",
        "include/device_*.h",
        "include/driver_*.h",
        "include/library_types.h",
        "include/nv/**",
        "include/surface_types.h",
        "include/texture_types.h",
        "include/vector_*",
    ]),
    includes = ["include"],
    linkopts = [
        "-ldl",
        "-lpthread",
        "-lrt",
    ],
    linkstatic = True,
)

# For the benchmark only.
cc_library(
    name = "cusparse",
    srcs = glob([
        "lib/libcusparse.so.*",
        "lib/libnvJitLink.so.*",
    ]),
    deps = [":runtime"],
)
