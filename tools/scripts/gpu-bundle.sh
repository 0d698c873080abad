# shellcheck shell=bash
# Gathers all that a GPU host needs to test and time this build without the toolchain.

# shellcheck source=tools/package/prefix.sh
source "$ROOT/tools/package/prefix.sh"
prepare_build
[[ -n $CUDA ]] || die "the GPU bundle needs a CUDA Toolkit"
BUNDLE=$ROOT/gpu-bundle
rm -rf "$BUNDLE"
mkdir -p "$BUNDLE"/{tests,python,vectors}

install_prefix "$BUNDLE/prefix"
# Unpacked, Arrow is larger than all the rest. The script 'run' unpacks it.
strip "$BUNDLE"/prefix/lib/linkrank/cli/*
xz -3 --threads=0 "$BUNDLE"/prefix/lib/linkrank/cli/*
bazel build //tests/... //bench/graphs:libworkloads.so
while read -r source; do
  for binary in "$(built "$source")"/*_test; do
    [[ ! -x $binary ]] || install -s "$binary" "$BUNDLE/tests/"
  done
done < <(cd "$ROOT" && git grep -l --untracked -e TEST_ON_DEVICES -e TEST_ON_GPU -- 'tests/*_test.cc' | xargs dirname | sort -u)
install -s "$(built tests/dropin/cbdrank_test)" "$BUNDLE/tests/"
install -s "$(built bench/graphs/libworkloads.so)" "$BUNDLE/"
cp "$ROOT"/tests/vectors/*.{json,snapshot} "$BUNDLE/vectors/"
cp -r "$ROOT/bench" "$ROOT/bindings/python/linkrank" "$BUNDLE/python/"
cp "$ROOT/tests/mpi/on_gpu.py" "$BUNDLE/"
install "$ROOT/tools/scripts/run-bundle.sh" "$BUNDLE/run"

# shellcheck source=tools/scripts/bundle-bindings.sh
source "$ROOT/tools/scripts/bundle-bindings.sh"
say "Copy $BUNDLE to the GPU host; its script 'run' lists what it can do."
