# shellcheck shell=bash
# Runs the named suites, or all of them. A suite adds its counts to the tally.

prepare_build
start_tally
suites=("$@")
[[ $# -gt 0 ]] || mapfile -t suites < <(basename -s .sh "$ROOT"/tools/scripts/suites/*.sh)
for suite in "${suites[@]}"; do
  [[ -e $ROOT/tools/scripts/suites/$suite.sh ]] || die "there is no test suite '$suite'"
  say "== $suite"
  run_part "tools/scripts/suites/$suite.sh" || tally 0 1 0
done
report_tally
