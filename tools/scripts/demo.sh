# shellcheck shell=bash
# Builds the command line and ranks a small graph. Any arguments go to `linkrank rank`.

prepare_build
bazel build //tools/cli:linkrank
cd "$ROOT" || exit
say
say "\$ linkrank rank tools/cli/demo-links.csv $*"
"$(built tools/cli/linkrank)" rank tools/cli/demo-links.csv "$@"
