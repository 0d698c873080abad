"""The outside world: the CUDA Toolkit and the pinned libraries, both found by tools/dev."""

def _generated_impl(ctx):
    for path, text in ctx.attr.files.items():
        ctx.file(path, text)

_generated = repository_rule(_generated_impl, attrs = {"files": attr.string_dict()})

def _macros(names, body):
    return "".join(["def %s(**kwargs):\n    %s\n" % (name, body.format(name)) for name in names])

def _libraries_impl(ctx):
    prefix = ctx.os.environ.get(ctx.attr.variable)
    if not prefix:
        fail("run Bazel through tools/dev, which installs the libraries it needs")
    for path in ctx.attr.paths:
        ctx.symlink(prefix + "/" + path, path)
    ctx.symlink(ctx.attr.build_file, "BUILD.bazel")

_libraries = repository_rule(
    _libraries_impl,
    attrs = {"build_file": attr.label(), "paths": attr.string_list(), "variable": attr.string()},
    environ = ["LINKRANK_DEPS", "LINKRANK_ARROW"],
)

def _cuda_impl(ctx):
    home = ctx.os.environ.get("LINKRANK_CUDA_HOME", "")
    version = ""
    if home:
        version = ctx.execute([home + "/bin/nvcc", "--version"]).stdout.strip().split("\n")[-1]
        libraries = [
            path
            for path in [ctx.path(home + lib) for lib in ["/targets/x86_64-linux/lib", "/lib64", "/lib"]]
            if path.get_child("libcudart_static.a").exists
        ]
        if not libraries:
            fail("the CUDA Toolkit in %s has no libcudart_static.a" % home)
        ctx.symlink(libraries[0], "lib")
        ctx.symlink(libraries[0].dirname.get_child("include"), "include")
    ctx.file("toolkit.bzl", "NVCC = %r\nVERSION = %r\n" % (home + "/bin/nvcc", version))
    ctx.symlink(ctx.attr.build_file, "BUILD.bazel")

_cuda = repository_rule(
    _cuda_impl,
    attrs = {"build_file": attr.label()},
    environ = ["LINKRANK_CUDA_HOME"],
    local = True,
)

# buildifier: disable=unnamed-macro
def linkrank_repositories():
    """Declares all that the library needs besides rules_cc. A dependent's WORKSPACE calls this."""
    _cuda(name = "linkrank_cuda", build_file = Label(":cuda.BUILD"))

# The same for MODULE.bazel.
repositories = module_extension(lambda _: linkrank_repositories())

# buildifier: disable=unnamed-macro
def development_repositories():
    """Declares what only this workspace needs, to build its tests and command line offline."""

    # Bazel 7 would download these three; the native rules are all that is needed of them.
    _generated(name = "rules_cc", files = {
        "cc/BUILD": "",
        "cc/defs.bzl": _macros(
            ["cc_binary", "cc_import", "cc_library", "cc_test", "cc_toolchain", "cc_toolchain_suite"],
            "native.{}(**kwargs)",
        ),
    })
    _generated(name = "bazel_skylib", files = {
        "BUILD": "",
        "bzl_library.bzl": _macros(["bzl_library"], "pass"),
    })
    _generated(name = "rules_python", files = {
        "python/BUILD": "",
        "python/defs.bzl": _macros(["py_binary", "py_library", "py_test"], "pass"),
    })

    # Named one by one, so that the prefix's other headers cannot shadow the system's.
    _libraries(
        name = "libraries",
        build_file = "//tools/bazel:libraries.BUILD",
        paths = [
            "include/CLI",
            "include/doctest",
            "include/fast_float",
            "include/nlohmann",
            "include/zconf.h",
            "include/zlib.h",
            "lib/libz.a",
        ],
        variable = "LINKRANK_DEPS",
    )
    _libraries(
        name = "arrow",
        build_file = "//tools/bazel:arrow.BUILD",
        paths = ["include", "libarrow.so.2700", "libparquet.so.2700"],
        variable = "LINKRANK_ARROW",
    )
