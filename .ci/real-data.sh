# shellcheck shell=bash
# Ranks real link files with the installed command line. SHARED names the folder that holds data/.

# shellcheck source=tools/package/prefix.sh
source tools/package/prefix.sh
use_test_prefix

cli_data=$SHARED/data
cli_scratch=$WORK/cli-data
cli_python=$(toolset python)/bin/python
mkdir -p "$cli_scratch"

# prints PATTERN ARGUMENTS...: what `linkrank rank` prints, as one line, matches the pattern.
prints() {
  local pattern=$1 output
  shift
  output=$("$PREFIX/bin/linkrank" rank "$@") || return
  grep -qE "$pattern" <<<"${output//$'\n'/ }" || {
    say "$output"
    return 1
  }
}

# bostrom_prints PATTERN ARGUMENTS...
bostrom_prints() { prints "$@" "$cli_data/bostrom-links.csv" --model cyber --damping 0.8; }

# openrank_gives ITERATIONS DIGEST ARGUMENTS...: the digest is of --output's ranks, read back.
openrank_gives() {
  local iterations=$1 digest=$2 ranks=$cli_scratch/ranks.csv
  shift 2
  prints "\"iterations\": $iterations," "$@" --tolerance 1e-12 --json --output "$ranks" || return
  "$cli_python" -c '
import csv, struct, sys
sys.stdout.buffer.writelines(struct.pack("<d", float(row["rank"])) for row in csv.DictReader(sys.stdin))
' <"$ranks" | sha256sum | grep -q "^$digest "
}

stakes=$cli_data/bostrom-stakes.csv
check "Bostrom: the top id and its rank" bostrom_prints \
  ' 1 +0\.0010693540090581752 +QmReuU5gTyEGZJTk3nxs5ViJjMMvYVoRzYr9j4r6TeKjFX ' --stakes "$stakes"
check "Bostrom: the root with stakes per account" bostrom_prints \
  'iterations +1,.* 8f7ed672966e560ce8991b2ecb053100a73d5b772c8edc714993707266baa80f' --stakes "$stakes"
check "Bostrom: the root at tolerance 1e-12" bostrom_prints \
  'iterations +89,.* dcf136ed3ae51e0bf9afef264895be47bbb48c32ed35370b5409af30eaf69efb' \
  --stakes "$stakes" --tolerance 1e-12

# The chain divides a stake by the account's rows, a repeated link among them.
tail -n +2 "$stakes" | while IFS=, read -r account stake; do
  rows=$(grep -c "^$account," "$cli_data/bostrom-links.csv") || rows=1
  echo "$account,$((stake / rows))"
done | sed '1i account,stake' >"$cli_scratch/stakes-per-link.csv"
check "Bostrom: the root with stakes per link" bostrom_prints \
  b2193262aa550c8218c40a4f9d935d6d04a6df5ea53e6a6d37a9d3c05675dec5 \
  --stakes "$cli_scratch/stakes-per-link.csv" --stakes-per-link

trust=$cli_data/openrank-trust.csv
printf 'id,weight\n2211,1\n16565,3\n' >"$cli_scratch/seeds.csv"
sed '2,$s/$/e-1/' "$trust" >"$cli_scratch/tenths.csv"
check "OpenRank: integer weights" openrank_gives 138 \
  b32917e4ffe5964b44c653e85b486e87d052dfe93550e17be8c3198af69dc163 "$trust"
check "OpenRank: within 1e-10 of NetworkX" "$cli_python" .ci/compare_networkx.py "$trust" "$cli_scratch/ranks.csv"
check "OpenRank: seeds" openrank_gives 128 \
  413adb00ccaeadeebe7b11f0676102f6673368061204b2ef7e2988d6440974c6 "$trust" --seeds "$cli_scratch/seeds.csv"
check "OpenRank: double weights" openrank_gives 138 \
  63c476cde34441688a0b803a139d1db8e868f5e7a1bde2f55eb361bdf43cd541 "$cli_scratch/tenths.csv"
