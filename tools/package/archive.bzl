"""The static library."""

_TOOLCHAIN = "@bazel_tools//tools/cpp:toolchain_type"

# buildifier: disable=native-cc-info
def _sealed_archive_impl(ctx):
    toolchain = ctx.toolchains[_TOOLCHAIN]
    toolchain = getattr(toolchain, "cc", toolchain)
    whole, as_needed = [], []
    for linker_input in ctx.attr.library[CcInfo].linking_context.linker_inputs.to_list():
        for library in linker_input.libraries:
            archive = library.pic_static_library or library.static_library
            (whole if library.alwayslink else as_needed).append(archive)

    output = ctx.actions.declare_file(ctx.label.name + ".a")
    args = ctx.actions.args()
    args.add_all([toolchain.compiler_executable, output])
    args.add_all(["-Wl,--whole-archive"] + whole + ["-Wl,--no-whole-archive"] + as_needed)
    ctx.actions.run(
        executable = ctx.executable._seal,
        arguments = [args],
        inputs = depset(whole + as_needed, transitive = [toolchain.all_files]),
        outputs = [output],
        env = {"PATH": "/usr/bin:/bin"},
        mnemonic = "SealArchive",
    )
    return DefaultInfo(files = depset([output]))

# buildifier: disable=native-cc-info
sealed_archive = rule(
    _sealed_archive_impl,
    doc = "NAME.a: a library with all it depends on, which defines only linkrank_* for a program.",
    attrs = {
        "library": attr.label(providers = [CcInfo]),
        "_seal": attr.label(default = "seal.sh", allow_single_file = True, executable = True, cfg = "exec"),
    },
    toolchains = [_TOOLCHAIN],
)
