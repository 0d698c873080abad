# shellcheck shell=bash
# Makes the release in dist/: a relocatable archive and a wheel, each with its checksum. Prints the
# archive's path. It brings its own compilers: a CUDA that still knows Pascal, and an old glibc.

# shellcheck source=tools/package/languages.sh
source "$ROOT/tools/package/languages.sh"

GLIBC=2.28

# Fails if a program or library under the folder needs a symbol of a newer glibc.
require_old_glibc() {
  local file needed
  while read -r file; do
    needed=$(readelf --version-info --wide "$file" | grep -oP 'Name: GLIBC_\K\S+' | sort -V | tail -n 1)
    [[ $(printf '%s\n' "$needed" "$GLIBC" | sort -V | tail -n 1) == "$GLIBC" ]] ||
      die "$file needs glibc $needed, but the release may need only $GLIBC"
    say "${file#"$1"/} needs glibc $needed"
  done < <(find "$1" -type f -perm -u+x)
}

# install_licences FOLDER TOOLSET PACKAGE...: conda keeps them with the packages that it has unpacked.
install_licences() {
  local into=$1 toolset=$2 package unpacked
  shift 2
  for package; do
    unpacked=$(grep -ohP '"extracted_package_dir": "\K[^"]+' "$toolset/conda-meta/$package"-[0-9]*.json)
    install -D -m 644 -t "$into/$package" "$unpacked"/info/licenses/* ||
      die "the licence of $package has left conda's cache; remove $toolset, and run this again"
  done
}

[[ $# -eq 0 ]] || die "usage: tools/dev package"
compilers=$(toolset release)
old_runtime=$(toolset old-runtime)/lib
gcc=$compilers/bin/x86_64-conda-linux-gnu-gcc
CXX=${gcc%gcc}g++ CUDA_HOME=$compilers prepare_build
export VARIANT=release

# A build for fewer GPUs says so in its name, and gets a folder of its own since a wheel's name cannot.
subset=${LINKRANK_ARCHS:+${LINKRANK_ARCHS// /-}}
[[ -n $CUDA ]] || subset=cpu
name=linkrank-$(version)-linux-x86_64${subset:+-$subset}
LINKRANK_ARCHS=${LINKRANK_ARCHS:-$(supported_archs)}

stage=$WORK/release
rm -rf "$stage"
# Only the compiler's own linker knows its old glibc, but Bazel prefers the system's gold or lld. The
# built-in specs leave out the compiler's folder, which it would otherwise record as a search path.
# The command line shares libstdc++ with Arrow. Linked with the one that came with that glibc, it takes
# all that is newer from the static library.
install_prefix "$stage/$name" --repo_env=CC="$gcc" --linkopt=-fuse-ld=bfd --features=-supports_start_end_lib \
  --linkopt=-specs="$("$gcc" -print-file-name=builtin.specs)" --strip=always \
  --linkopt=-L"$old_runtime" --linkopt=-Wl,--exclude-libs,libstdc++.a
require_old_glibc "$stage/$name"
LD_BIND_NOW=1 LD_LIBRARY_PATH=$old_runtime "$stage/$name/bin/linkrank" --version >&2

licences=$stage/$name/share/licenses/linkrank
install_licences "$licences/cli" "$DEPS" cli11 fast_float nlohmann_json
[[ -z $CUDA ]] || install_licences "$licences" "$compilers" cuda-cudart-static cuda-cccl_linux-64
install -D -m 644 -t "$licences/cli/arrow" "$LINKRANK_ARROW"-*.dist-info/licenses/*
install -D -m 644 -t "$licences/gcc" "$compilers/share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION"
[[ ! -e $ROOT/LICENSE ]] || install -m 644 -t "$licences" "$ROOT/LICENSE"

mkdir -p "$ROOT/dist/$subset"
cd "$ROOT/dist/$subset" || exit
tar --create --gzip --file="$name.tar.gz" --directory="$stage" --sort=name --owner=0 --group=0 --numeric-owner \
  --mode=go=rX --mtime=@315532800 "$name"
sha256sum "$name.tar.gz" >"$name.tar.gz.sha256"

use_python
LINKRANK_LIBRARY=$stage/$name/lib/liblinkrank.so.1 LINKRANK_WHEEL_PLATFORM=manylinux_${GLIBC/./_}_x86_64 \
  pip wheel --quiet --no-index --no-deps --no-build-isolation --wheel-dir="$stage" "$ROOT/bindings/python" >&2
wheel=$(basename "$stage"/*.whl)
mv "$stage/$wheel" .
sha256sum "$wheel" >"$wheel.sha256"

echo "$PWD/$name.tar.gz"
