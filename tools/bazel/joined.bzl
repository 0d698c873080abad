"""Joins a target's sources, so that the compiler reads their headers once.

The standard library's headers are most of what a short file costs, and nvcc reads them three times.
In return, a name in an unnamed namespace must be unique among the target's files.
"""

_JOIN = r"""
output=$1
shift
awk 'BEGIN {
  # GCC takes a file that #line names for a header, where local types would be suspect.
  print "#ifndef __clang__"
  print "#pragma GCC diagnostic ignored \"-Wsubobject-linkage\""
  print "#endif"
}
FNR == 1 { print "#line 1 \"" FILENAME "\"" }
{ print }' "$@" >"$output"
"""

def _joined_sources_impl(ctx):
    sources = [file for file in ctx.files.srcs if file.extension in ("cc", "cu")]
    if len(sources) < 2:
        return DefaultInfo(files = depset(ctx.files.srcs))
    joined = ctx.actions.declare_file(ctx.label.name + ".cc")
    ctx.actions.run_shell(
        command = _JOIN,
        arguments = [file.path for file in [joined] + sources],
        inputs = sources,
        outputs = [joined],
        mnemonic = "JoinSources",
    )
    return DefaultInfo(files = depset([joined] + [file for file in ctx.files.srcs if file not in sources]))

_joined_sources = rule(_joined_sources_impl, attrs = {"srcs": attr.label_list(allow_files = True)})

def joined(name, srcs, testonly = False):
    """Declares the joined source of a target.

    Args:
      name: the target's name.
      srcs: its files.
      testonly: whether only tests use it.

    Returns:
      The labels of one source, and of the other files as they are.
    """
    if not srcs:
        return []
    _joined_sources(name = name + "_joined", srcs = srcs, testonly = testonly)
    return [name + "_joined"]
