# shellcheck shell=bash
# What an installed prefix holds. Sourced after common.sh and prepare_build.

version() { sed -nE 's/^#define LINKRANK_VERSION_(MAJOR|MINOR|PATCH) //p' "$ROOT/capi/linkrank.h" | paste -sd.; }

# Code for a generation's first GPU runs on the rest of it, so one of each covers Pascal onward.
# Generation 11 is in no x86 machine.
supported_archs() {
  [[ -n $CUDA ]] || return 0
  "$CUDA/bin/nvcc" --list-gpu-code | sort -V |
    awk -F_ '{ generation = int($2 / 10) } generation >= 6 && generation != 11 && !seen[generation]++' | paste -sd' '
}

# install_prefix PREFIX [BAZEL_FLAGS...]: builds and installs. Files are replaced, never written
# into, so that a running program keeps the library it has loaded.
install_prefix() {
  local prefix=$1 signature
  shift
  bazel build "$@" //capi:liblinkrank.so.1 //tools/package:liblinkrank //cli:linkrank \
    //dropin:{full,rank}/libcbdrank.so

  install_header "$prefix"
  install -m 755 "$(built capi/liblinkrank.so.1)" "$prefix/lib/liblinkrank.so.1"
  ln -sfn liblinkrank.so.1 "$prefix/lib/liblinkrank.so"
  install -m 644 "$(built tools/package/liblinkrank.a)" "$prefix/lib/liblinkrank.a"
  install -D -m 755 "$(built cli/linkrank)" "$prefix/bin/linkrank"
  install -D -m 755 -t "$prefix/lib/linkrank/cli" "$LINKRANK_ARROW"/lib{arrow,parquet}.so.2700
  for signature in full rank; do
    install -D -m 755 -t "$prefix/lib/linkrank/cbdrank-$signature" "$(built "dropin/$signature/libcbdrank.so")"
    install -m 644 -t "$prefix/lib/linkrank/cbdrank-$signature" "$ROOT/dropin/$signature/cbdrank.h"
  done
}

# install_mpi PREFIX [COMPILER_FLAGS...]: liblinkrank_mpi, by the compiler wrapper that MPICC names, or
# else by the pinned Open MPI's.
install_mpi() {
  local prefix=$1 library=$WORK/liblinkrank_mpi.so.1 compiler=${MPICC:-}
  shift
  [[ -n $compiler ]] || compiler=$(toolset mpi)/bin/mpicc
  OMPI_CC=${OMPI_CC:-${CC:-gcc}} "$compiler" -std=c99 -O2 -Wall -Wextra -shared -fPIC -fvisibility=hidden "$@" \
    -Wl,-soname,liblinkrank_mpi.so.1 -I"$ROOT/capi" "$ROOT/bindings/mpi/linkrank_mpi.c" -o "$library"
  install -D -m 755 -t "$prefix/lib" "$library"
  ln -sfn liblinkrank_mpi.so.1 "$prefix/lib/liblinkrank_mpi.so"
  install -D -m 644 -t "$prefix/include" "$ROOT/bindings/mpi/linkrank_mpi.h"
}

# install_header PREFIX: the part that needs no build.
install_header() {
  local file
  install -D -m 644 -t "$1/include" "$ROOT"/capi/linkrank.{h,hpp}
  for file in "$ROOT"/tools/package/pkgconfig/*; do
    install_with_version "$file" "$1/lib/pkgconfig"
  done
  for file in "$ROOT"/tools/package/cmake/*; do
    install_with_version "$file" "$1/lib/cmake/linkrank"
  done
}

# install_with_version FILE FOLDER
install_with_version() {
  sed "s/@VERSION@/$(version)/" "$1" | install -D -m 644 /dev/stdin "$2/${1##*/}"
}

# use_prefix PREFIX: makes pkg-config, CMake and the Python package find that installation.
use_prefix() {
  export PKG_CONFIG_PATH=$1/lib/pkgconfig CMAKE_PREFIX_PATH=$1 LINKRANK_LIBRARY=$1/lib/liblinkrank.so.1
}

# Installs the build that the tests use into PREFIX, a folder of the cache, and uses it.
use_test_prefix() {
  PREFIX=$WORK/prefix
  install_prefix "$PREFIX"
  use_prefix "$PREFIX"
}
