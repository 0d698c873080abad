"""Rules that compile with nvcc."""

load("@linkrank_cuda//:toolkit.bzl", "NVCC", "VERSION")
load(":cc.bzl", "HOST_FLAGS", "STANDARD", "cc_library")
load(":joined.bzl", "joined")

_TOOLCHAIN = "@bazel_tools//tools/cpp:toolchain_type"

_ArchsInfo = provider("The GPU architectures to compile for.", fields = ["numbers"])

def _cuda_archs_impl(ctx):
    names = [name for name in ctx.build_setting_value.split(",") if name]
    for name in names:
        if not name.startswith("sm_") or not name[3:].isdigit():
            fail("'%s' is no GPU architecture; they look like sm_90" % name)
    if names and not VERSION:
        fail("GPU architectures need a CUDA Toolkit: pass --repo_env=LINKRANK_CUDA_HOME=FOLDER")
    return _ArchsInfo(numbers = sorted([int(name[3:]) for name in names]))

cuda_archs = rule(_cuda_archs_impl, build_setting = config.string(flag = True))

_NVCC_FLAGS = [
    "-x=cu",
    STANDARD,
    "-O3",
    "-DNDEBUG",
    "-fmad=false",
    "--extended-lambda",
    "--expt-relaxed-constexpr",
    "--Werror=all-warnings",
    "-Wno-deprecated-gpu-targets",
    "-Xfatbin=-compress-all",
    "-Xcompiler=-fPIC,-ffunction-sections,-fdata-sections," + ",".join(HOST_FLAGS),
]

# buildifier: disable=native-cc-common
# buildifier: disable=native-cc-info
def _cuda_objects_impl(ctx):
    toolchain = ctx.toolchains[_TOOLCHAIN]
    toolchain = getattr(toolchain, "cc", toolchain)
    headers = cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.deps]).compilation_context
    archs = ctx.attr._archs[_ArchsInfo].numbers

    objects = []
    for source in ctx.files.srcs if archs else []:
        output = ctx.actions.declare_file("_objs/%s/%s.gpu.pic.o" % (ctx.label.name, source.basename))
        args = ctx.actions.args()
        args.add_all(["-c", source, "-o", output, "-ccbin", toolchain.compiler_executable])
        args.add_all(_NVCC_FLAGS)
        args.add_all(["-gencode=arch=compute_%d,code=sm_%d" % (arch, arch) for arch in archs])

        # PTX lets the driver compile for GPUs newer than any of these.
        args.add("-gencode=arch=compute_%d,code=compute_%d" % (archs[-1], archs[-1]))
        args.add_all(headers.quote_includes, format_each = "-I%s")
        args.add_all(headers.includes, format_each = "-I%s")
        args.add_all(
            [path for path in headers.system_includes.to_list() if "linkrank_cuda/" not in path],
            before_each = "-isystem",
        )
        args.add_all(headers.defines, format_each = "-D%s")
        ctx.actions.run(
            executable = NVCC,
            arguments = [args],
            inputs = depset([source], transitive = [headers.headers, toolchain.all_files]),
            outputs = [output],
            env = {"PATH": "/usr/bin:/bin", "TOOLKIT_VERSION": VERSION},  # a new toolkit rebuilds
            mnemonic = "CudaCompile",
            progress_message = "Compiling %s for the GPU" % source.short_path,
        )
        objects.append(output)
    return DefaultInfo(files = depset(objects))

# buildifier: disable=native-cc-info
_cuda_objects = rule(
    _cuda_objects_impl,
    attrs = {
        "deps": attr.label_list(providers = [CcInfo]),
        "srcs": attr.label_list(allow_files = [".cc", ".cu"]),
        "_archs": attr.label(default = "//tools/bazel:cuda_archs"),
    },
    toolchains = [_TOOLCHAIN],
)

def if_cuda(items, otherwise = []):
    return select({"//tools/bazel:cpu_only": otherwise, "//conditions:default": items})

def backend_library(name, hdrs = [], srcs = [], portable_srcs = [], cuda_srcs = [], deps = [], defines = [], **kwargs):
    """A C++ library with code for both back ends.

    Args:
      name: the library's name.
      hdrs: its headers.
      srcs: files for the host compiler.
      portable_srcs: files compiled twice, by the host compiler for the CPU and by nvcc for the GPU.
      cuda_srcs: files for nvcc, which a CPU-only build leaves out.
      deps: libraries it uses.
      defines: macros for it and all that depends on it.
      **kwargs: passed on to cc_library.
    """
    testonly = kwargs.get("testonly", False)
    cc_library(name = name + "_headers", hdrs = hdrs, defines = defines, deps = deps, testonly = testonly)
    _cuda_objects(
        name = name + "_gpu",
        srcs = joined(name + "_gpu", portable_srcs + cuda_srcs, testonly),
        deps = [name + "_headers"],
        testonly = testonly,
    )
    cc_library(
        name = name,
        srcs = srcs + portable_srcs,
        objects = if_cuda([name + "_gpu"] if portable_srcs or cuda_srcs else []),
        hdrs = hdrs,
        copts = kwargs.pop("copts", []) + ["-O3"],
        defines = defines,
        linkstatic = True,
        deps = deps + if_cuda(["@linkrank_cuda//:runtime"]),
        **kwargs
    )
