# shellcheck shell=bash
# Builds for every GPU that the CUDA Toolkit supports, and installs into a prefix.

# shellcheck source=tools/package/prefix.sh
source "$ROOT/tools/package/prefix.sh"

[[ $# -eq 1 && -n $1 && $1 != -* ]] || die "usage: tools/dev install PREFIX"
prefix=$(realpath --canonicalize-missing --no-symlinks "$1")
if ! mkdir -p "$prefix" || [[ ! -w $prefix ]]; then
  die "cannot write to $prefix"
fi

prepare_build
LINKRANK_ARCHS=${LINKRANK_ARCHS:-$(supported_archs)}
[[ -z $CUDA ]] || say "Building for $LINKRANK_ARCHS; LINKRANK_ARCHS can name fewer."
install_prefix "$prefix"
[[ ${MPICC:-} == none ]] || install_mpi "$prefix"
say "Installed linkrank $(version). To build against it: export PKG_CONFIG_PATH=$prefix/lib/pkgconfig"
