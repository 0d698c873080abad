#!/usr/bin/env bash
# seal.sh COMPILER OUTPUT.a LINKER_INPUTS...
# Links the inputs and libstdc++ into one object and makes all but linkrank_* local to it, so that a
# program can bring any libstdc++ or CUDA runtime of its own.
set -euo pipefail

compiler=$1 archive=$2
shift 2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
object=$scratch/linkrank.o
tool() { "$("$compiler" -print-prog-name="$1")" "${@:2}"; }

# Section groups are dissolved, or the program's linker would swap our templates for its own.
"$compiler" -r -nostdlib -fuse-ld=bfd -Wl,--force-group-allocation,-d,--strip-debug -o "$object" \
  -Wl,--start-group "$@" -l:libstdc++.a -Wl,--end-group

# A "unique" symbol must become weak before it can become local. Binutils before 2.39 cannot do
# that, so each also gets a name that nothing else has.
tool nm --defined-only "$object" | awk '$2 == "u" { print $3, $3 ".linkrank" }' >"$scratch/unique"
tool objcopy --redefine-syms="$scratch/unique" --wildcard --weaken-symbol='*.linkrank' "$object"
tool objcopy --wildcard --keep-global-symbol='linkrank_*' "$object"
tool ar rcsD "$archive" "$object"
