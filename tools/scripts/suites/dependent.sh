# shellcheck shell=bash
# Builds tests/dependent/ as someone else would: without our .bazelrc, and with a rules_cc of its own.

home=$WORK/dependent
modules=$home/modules
rm -rf "$home"
mkdir -p "$modules"
cp -r tests/dependent "$home/workspace"
ln -s "$ROOT" "$home/linkrank"
cd "$home/workspace" || exit

# stand_in MODULE [FILE TEXT]: a module that Bazel would otherwise download.
stand_in() {
  install -D -m 644 /dev/stdin "$modules/$1/MODULE.bazel" <<<"module(name = '$1')"
  touch "$modules/$1"/{WORKSPACE,BUILD}
  if [[ $# -gt 1 ]]; then
    install -D -m 644 /dev/stdin "$modules/$1/$2" <<<"$3"
    touch "$(dirname "$modules/$1/$2")/BUILD"
  fi
}

# macros BODY NAME...: Starlark functions; % in the body stands for the name.
macros() {
  local name
  for name in "${@:2}"; do echo "def $name(tags = [], **kwargs): ${1//%/$name}"; done
}

stand_in rules_cc cc/defs.bzl \
  "$(macros 'native.%(tags = tags + ["theirs"], **kwargs)' cc_{binary,import,library,test,toolchain,toolchain_suite})"
stand_in rules_python python/defs.bzl "$(macros pass py_{binary,library,test})"
stand_in bazel_skylib bzl_library.bzl "$(macros pass bzl_library)"
for module in apple_support buildozer protobuf rules_java rules_license rules_proto zlib; do stand_in "$module"; done

their_bazel() {
  local command=$1
  shift
  JAVA_HOME=$DEPS/lib/jvm "$DEPS/bin/bazel" --nohome_rc --output_base="$WORK/bazel-dependent" --max_idle_secs=60 \
    "$command" --disk_cache="$CACHE/actions" --experimental_repository_disable_download --noshow_progress "$@"
}

# These would change the bits, if the rules did not overrule them.
careless=(-c opt --incompatible_strict_action_env --cxxopt=-std=c++17 --copt={-ffast-math,-ffp-contract=fast})
if grep -qw fma /proc/cpuinfo; then careless+=(--copt=-mfma); fi

as_workspace=(--noenable_bzlmod --override_repository={rules_python="$modules/rules_python",bazel_skylib="$modules/bazel_skylib"})

ranks_with_the_recorded_bits() {
  local digest
  digest=$(their_bazel run "$@" "${careless[@]}" //:main | sha256sum) &&
    grep -q "web-16.*\"plain_sha256\": \"${digest%% *}" "$ROOT/tests/vectors/shapes.json"
}

keeps_its_rules_cc() {
  [[ $(their_bazel cquery "$@" "${careless[@]}" 'attr(tags, theirs, deps(//:main))') == *//capi:shared* ]]
}

check "a dependent workspace gets the recorded bits" ranks_with_the_recorded_bits "${as_workspace[@]}"
check "a dependent workspace keeps its rules_cc" keeps_its_rules_cc "${as_workspace[@]}"

# Bazel carries a copy of platforms, though not as a module.
cp -r "$(their_bazel info "${as_workspace[@]}" install_base)/platforms" "$modules/"
rm -r "$modules/bazel_skylib"
cat >"$modules/platforms/MODULE.bazel" <<'MODULE'
module(name = "platforms")
use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")
MODULE
as_module=(--enable_bzlmod --noenable_workspace --lockfile_mode=off --registry="file://$home/no-registry")
for module in "$modules"/*; do as_module+=(--override_module="${module##*/}=$module"); done

# Analysis alone: compiling the same rules again would take a minute and show nothing new.
check "a dependent module resolves, and keeps its rules_cc" keeps_its_rules_cc "${as_module[@]}"
