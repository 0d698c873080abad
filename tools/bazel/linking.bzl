"""Linking for files that leave this tree."""

load(":cc.bzl", "cc_binary")

def self_contained_library(name, exports, deps, soname = None, **kwargs):
    """A shared library that needs only glibc, and exports what its version script lists.

    Args:
      name: the file's name.
      exports: the version script.
      deps: what goes into it.
      soname: the name that programs record; by default, the file's.
      **kwargs: passed on to cc_binary.
    """
    cc_binary(
        name = name,
        additional_linker_inputs = [exports],
        linkopts = [
            "-Wl,--version-script=$(location %s)" % exports,
            "-Wl,-soname," + (soname or name),
            "-Wl,-z,defs",
            # The CUDA runtime and thread-local destructors must outlive a dlclose.
            "-Wl,-z,nodelete",
        ],
        linkshared = True,
        deps = deps,
        **kwargs
    )
