# shellcheck shell=bash
# The CPU build for 64-bit Arm, under emulation. The recorded digests and snapshots came from x86-64.

if [[ $(uname -m) == aarch64 ]]; then
  skip "emulating Arm: the other suites run on it here"
  exit
fi

tools=$(toolset arm)
target=aarch64-conda-linux-gnu
CUDA='' VARIANT=arm bazel_tests --repo_env=CC="$tools/bin/$target-gcc" \
  --linkopt=-fuse-ld=bfd --features=-supports_start_end_lib --test_timeout=900 \
  --run_under="$tools/bin/qemu-execve-aarch64" --test_env=QEMU_LD_PREFIX="$tools/$target/sysroot" \
  --test_arg='--test-case-exclude=stress*' \
  //tests/{capi:capi_test,commit:all,iterate:all,rank:all,snapshot:all}
