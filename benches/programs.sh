#!/usr/bin/env bash
# Times `rushhour` beside the baseline on the public boards, as whole commands, in one run.
# It needs hyperfine, GNU time and PUBLIC_DATA, and takes a few minutes on an idle machine.
set -euo pipefail
cd "$(dirname "$0")/.."
data=${PUBLIC_DATA:?name the folder that docs/benchmarks.md describes}/rushhour/public

cargo build --quiet --release -p rushhour-cli
cargo build --quiet --release -p benches --bin rushhour-baseline
PATH=${CARGO_TARGET_DIR:-target}/release:$PATH

for file in "$data"/fogleman/{sample,hardest}1000.txt; do
  hyperfine --warmup 1 --runs 7 --style basic \
    -n "baseline ${file##*/}" "rushhour-baseline < '$file'" \
    -n "one job" "rushhour batch '$file' --jobs 1" \
    -n "two jobs" "rushhour batch '$file' --jobs 2"
done

once() { command time -f "$1: %e s, %M KB" "${@:2}" >/dev/null; }
for board in 9x9_5 9x9_6; do
  grep "$board" "$data/amsterdam/grids.txt" | once "baseline $board" rushhour-baseline
  once "rushhour 2 $board" rushhour 2 "$data/amsterdam/$board.txt"
done
once "rushhour 2 12x12_7" rushhour 2 "$data/amsterdam/12x12_7.txt"

for algorithm in bfs blocking advanced; do
  echo "the 40 cards by $algorithm:"
  rushhour batch "$data/jams.txt" --algorithm $algorithm --stats >/dev/null
done
