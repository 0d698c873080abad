# shellcheck shell=bash
# Runs the named linters, or all of them. Any warning is an error.

prepare_build
start_tally
linters=("$@")
[[ $# -gt 0 ]] || mapfile -t linters < <(basename -s .sh "$ROOT"/tools/scripts/linters/*.sh)
for linter in "${linters[@]}"; do
  [[ -e $ROOT/tools/scripts/linters/$linter.sh ]] || die "there is no linter '$linter'"
  check "lint $linter" run_part "tools/scripts/linters/$linter.sh"
done
report_tally
