# shellcheck shell=bash
# Follows each binding's README in folders outside the checkout: from a clone after `tools/dev install`,
# and from the unpacked archive that LINKRANK_ARCHIVE names.

# shellcheck source=tools/package/languages.sh
source tools/package/languages.sh

scratch=$(mktemp -d)
clone=$scratch/clone
clean_up() {
  if [[ -x $clone/tools/dev ]]; then
    "$clone/tools/dev" bazel clean --expunge 2>/dev/null
    bash -c 'source "$1/tools/scripts/common.sh" && rm -rf "$WORK"' - "$clone"
  fi
  rm -rf "$scratch"
}
trap clean_up EXIT

# block BINDING LANGUAGE: the README's code of that language, for the installation under test.
block() {
  awk -v fence="\`\`\`$2" '/^```/ { inside = $0 == fence; next } inside' "$clone/bindings/$1/README.md" |
    sed "s|PREFIX|$prefix|; s|CHECKOUT|$clone|"
}

c_with_pkg_config() { block c c >main.c && eval "$(block c sh)" && ./main; }

c_statically() { block c c >main.c && eval "$(block c sh | sed 's/libs linkrank/&-static/')" && ./main; }

cmake_builds() { cmake -B build -DCMAKE_PREFIX_PATH="$prefix" >/dev/null && cmake --build build >/dev/null && build/main; }

c_with_cmake() { block c c >main.c && block c cmake >CMakeLists.txt && cmake_builds; }

c_with_cmake_statically() {
  block c c >main.c && block c cmake | sed s/::linkrank/::static/ >CMakeLists.txt && cmake_builds
}

c_with_dlopen() {
  cc "$clone/bindings/c/dlopen.c" -I"$prefix/include" -ldl && ./a.out "$prefix/lib/liblinkrank.so.1" | grep 'vertex 2'
}

go_module() {
  block go go >main.go && go mod init example 2>/dev/null && eval "$(block go sh)" && use_go && go run .
}

rust_crate() {
  cargo init --quiet --name example --vcs none && block rust rust >src/main.rs && eval "$(block rust sh)" &&
    CARGO_TARGET_DIR=target cargo run --quiet
}

python_examples() { block python python >main.py && PYTHONPATH=$python_packages python main.py | tail -n 1; }

python_script() {
  export PIP_NO_INDEX=1 PIP_NO_DEPS=1 PIP_QUIET=1 PIP_ROOT_USER_ACTION=ignore PIP_TARGET=$PWD
  export PIP_NO_BUILD_ISOLATION=0 # to pip, 0 means that isolation is off
  eval "$(block python sh)" && test -e linkrank/liblinkrank.so.1 && python_examples
}

python_wheel() {
  pip install --quiet --no-index --no-deps --root-user-action=ignore --target . "${LINKRANK_ARCHIVE%/*}"/*.whl &&
    python_examples
}

wheel_has_licences() {
  python -m zipfile --extract "$(dirname "$LINKRANK_ARCHIVE")"/*.whl "$scratch/wheel" &&
    diff --recursive --exclude=cli "$prefix/share/licenses/linkrank" "$scratch/wheel/linkrank/licenses"
}

rust_crate_from_git() {
  cargo init --quiet --name example --vcs none && block rust rust >src/main.rs || return
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig CARGO_HOME=$PWD/home CARGO_TARGET_DIR=target CARGO_NET_OFFLINE=false
  cargo add --quiet linkrank --git "file://$clone" && cargo run --quiet
}

command_line() {
  printf '0,1\n1,2\n2,0\n3,2\n' | "$prefix/bin/linkrank" rank - --output - 2>/dev/null |
    awk -F, '$1 == 2 { printf "vertex 2 has rank %.4f\n", $2 }'
}

ranks_as_promised() { [[ $(cd "$(mktemp -d -p "$scratch")" && "$1") == "vertex 2 has rank 0.3326" ]]; }

# try_users ORIGIN: runs each kind of user's program against $prefix.
try_users() {
  local user
  for user in c_with_pkg_config c_statically c_with_cmake c_with_cmake_statically c_with_dlopen \
    go_module rust_crate python_script command_line; do
    check "${user//_/ }, from $1" ranks_as_promised "$user"
  done
}

# The origin holds the working tree, committed or not, so the clone finds its build in Bazel's cache.
git init --quiet "$scratch/origin"
sources | tar --create --ignore-failed-read --files-from=- | tar --extract --directory="$scratch/origin"
git -C "$scratch/origin" add --all
git -C "$scratch/origin" -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message=Snapshot
git clone --quiet "file://$scratch/origin" "$clone"
prefix=$scratch/installed
LINKRANK_ARCHS=${LINKRANK_ARCHS:-$(local_arch)} "$clone/tools/dev" install "$prefix"

use_rust
use_python
python_packages=$(wheels tables)
use_tools go
unset LINKRANK_LIBRARY LD_LIBRARY_PATH PYTHONPATH
export GOCACHE=$CACHE/go-build
try_users "a clone"
check "rust crate, from a git URL" ranks_as_promised rust_crate_from_git

if [[ -n ${LINKRANK_ARCHIVE:-} ]]; then
  LINKRANK_ARCHIVE=$(realpath "$LINKRANK_ARCHIVE")
  rm -r "$prefix"
  checksum_holds() (cd "$(dirname "$LINKRANK_ARCHIVE")" && sha256sum --check --quiet "${LINKRANK_ARCHIVE##*/}.sha256")
  check "the archive's checksum" checksum_holds
  tar --extract --file="$LINKRANK_ARCHIVE" --directory="$scratch"
  prefix=$scratch/$(basename "$LINKRANK_ARCHIVE" .tar.gz)
  try_users "the archive"
  # Only there does the command line mix two versions of libstdc++.
  bazel build //tests/cli:command_test
  LINKRANK_CLI=$prefix/bin/linkrank LD_LIBRARY_PATH=$(toolset old-runtime)/lib \
    check "the archive's command line" "$(built tests/cli/command_test)" --no-intro
  check "the wheel beside the archive" ranks_as_promised python_wheel
  check "the wheel's licences" wheel_has_licences
else
  skip "users of the archive: set LINKRANK_ARCHIVE to the one that tools/dev package makes"
fi
