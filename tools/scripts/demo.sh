# shellcheck shell=bash
# Builds the command line and ranks a small graph. Any arguments go to `linkrank rank`.

prepare_build
bazel build //cli:linkrank
cd "$ROOT" || exit
say
say "\$ linkrank rank cli/demo-links.csv $*"
"$(built cli/linkrank)" rank cli/demo-links.csv "$@"
