# shellcheck shell=bash
# Release 1.0's own tests, from git history: against today's library, and against today's bindings.

# shellcheck source=tools/package/languages.sh
source tools/package/languages.sh

commit=e13c4cb
release=$WORK/release-1.0
mixed=$WORK/release-1.0-on-new-bindings

# These link the release's private C++, which no user's program can. Today's tests cover it.
private='tests/exec/|link_log_test|faults_test|errands|lost_gpu_test|tests/cli/(read|fuzz)'

# A case may be named here only if it pins a message's words, the version or a corrected result.
cases_left_out=(
  'bad flags exit with 2*' # the refusal of --output NAME.gz, which is now written
  'shorter options get their*' # the message's count of the bytes that this version knows
  'bad parameters?*are refused' # the first number that is no model in this version
  'bad ids and bad lookups*' # the failure of a lookup whose id the map's type cannot hold, now -1
)

# unpack FOLDER [PATH...]
unpack() {
  local folder=$1
  shift
  mkdir -p "$folder"
  git archive "$commit" "$@" | tar --extract --directory="$folder"
}

# The objects depend only on the release, so they are kept. They see its header, not today's.
c_tests() {
  local objects=$WORK/release-1.0-objects${CUDA:+-cuda} libraries=(-lutil -ldl -pthread)
  local flags=(-std=c++20 -O1 -ffp-contract=off -DDOCTEST_CONFIG_SUPER_FAST_ASSERTS -I. -idirafter "$DEPS/include")
  if [[ -n $CUDA ]]; then
    flags+=(-DLINKRANK_WITH_CUDA -isystem "$CUDA/include" -isystem "$CUDA/targets/x86_64-linux/include")
    libraries=(-L"$CUDA"/{lib,lib64,targets/x86_64-linux/lib} -lcudart_static -lrt "${libraries[@]}")
  fi
  if [[ ! -e $objects/.complete ]]; then
    printf '%s\n' tests/* tools/workloads impl/merkle | xargs -I{} mkdir -p "$objects/{}"
    printf '%s\n' tests/*/*.cc tools/workloads/workloads.cc impl/merkle/sha256_cpu.cc | grep -vE "tests/abi/|$private" |
      xargs -P "$(nproc)" -I{} "${CXX:-g++}" "${flags[@]}" -c {} -o "$objects/{}.o" || return
    touch "$objects/.complete"
  fi
  "${CXX:-g++}" -o c_tests "$objects"/*/*/*.o -L"$PREFIX/lib" -Wl,-rpath,"$PREFIX/lib" -llinkrank \
    "$DEPS/lib/libz.a" "${libraries[@]}" || return
  LINKRANK_PREFIX=$PREFIX LINKRANK_CLI=$PREFIX/bin/linkrank \
    ./c_tests --no-intro --test-case-exclude="$(IFS=, && echo "${cases_left_out[*]}")" | tee c_tests.log >&2 &&
    tally_doctest c_tests.log
}

go_tests() { cd bindings/go && counted_tests go go test -count=1 -v ./...; }

rust_tests() { cd bindings/rust && counted_tests rust cargo test --locked; }

python_tests() { PYTHONPATH=$PWD/bindings/python counted_tests python pytest --verbose bindings/python/tests; }

loading_tests() { CUDA_HOME=$CUDA counted_tests python pytest --verbose tests/abi/test_loading.py; }

# run_in FOLDER TESTS...
run_in() {
  local folder=$1 tests
  shift
  for tests; do
    say "${tests/_/ } of ${folder##*/}"
    (cd "$folder" && "$tests") || tally 0 1 0
  done
}

git cat-file -e "$commit^{commit}" || die "release 1.0 is not in this clone's history; try git fetch --unshallow"
rm -rf "$release" "$mixed"
unpack "$release"

# Today's bindings, with the release's tests and examples in place of their own.
callers=(bindings/go/{'*_test.go',examples,internal/workload} bindings/rust/linkrank/{tests,examples} bindings/python/tests)
unpack "$mixed" tests/vectors "${callers[@]}"
sources bindings "${callers[@]/#/:!:}" | tar --create --ignore-failed-read --files-from=- | tar --extract --directory="$mixed"

use_test_prefix
use_go
use_rust
use_python
run_in "$release" c_tests loading_tests go_tests rust_tests python_tests
run_in "$mixed" go_tests rust_tests python_tests
