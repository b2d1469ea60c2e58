#!/usr/bin/env bash
# The published move counts of public Rush Hour puzzles, from the files as they are.
. "$(dirname "$0")/../lib.sh"

need_public_data
data=$PUBLIC_DATA/rushhour/public

use_programs release

same() { # WHAT EXPECTED FOUND
  if [ -z "$2" ] || [ "$2" != "$3" ]; then
    echo "$1: the counts differ" >&2
    diff <(echo "$2") <(echo "$3") | head >&2
    exit 1
  fi
}

# The first word of each line, without leading zeros.
counts() { awk '{ print $1 ~ /^[0-9]+$/ ? $1 + 0 : $1 }' "$@"; }

# Solves a puzzle, replays the solution, and compares its count.
solves() { # EXPECTED FILE METRIC COMMAND...
  local solution
  solution=$(rushhour "${@:4}" "$2")
  rushhour verify "$2" - --metric "$3" <<<"$solution" >/dev/null
  same "${*:4} $2" "$1" "${solution%%$'\n'*}"
}

while read -r count _ board; do
  modes="0 1 2"
  case $board in 9x9_5 | 9x9_6) modes=2 ;; esac
  for mode in $modes; do
    solves "$count" "$data/amsterdam/$board.txt" slides "$mode"
  done
  solves "$count" "$data/amsterdam/Rushhour$board.csv" slides solve
done <"$data/amsterdam/grids.txt"

# Its optimum is not published. The best public solution has 27 moves.
solves 25 "$data/amsterdam/12x12_7.txt" slides 2
solves 25 "$data/amsterdam/12x12_7.txt" slides solve

for known in 6x6_1:35 6x6_2:29 6x6_3:83 9x9_4:51; do
  solves "${known#*:}" "$data/amsterdam/Rushhour${known%:*}.csv" steps solve --metric steps
done

for file in amsterdam/grids.txt jams-answers.txt fogleman/{sample,hardest}1000.txt; do
  same "$file" "$(counts "$data/$file")" "$(rushhour batch "$data/$file" | counts)"
done
for algorithm in auto bfs blocking advanced; do
  found=$(rushhour batch "$data/jams.txt" --algorithm $algorithm | counts)
  same "jams.txt by $algorithm" "$(counts "$data/jams-answers.txt")" "$found"
done

# A line is the move count, the grid and the number of states.
for file in fogleman/{sample,hardest}1000.txt; do
  found=$(rushhour analyse "$data/$file" --json |
    sed -E 's/.*"states":([0-9]+),"count":([0-9]+),.*/\2 \1/')
  same "the analysis of $file" "$(awk '{ print $1 + 0, $3 }' "$data/$file")" "$found"
done
echo "every published count is reproduced"

expanded() { # ALGORITHM
  rushhour batch "$data/jams.txt" --algorithm "$1" --stats 2>&1 | awk '$2 == "expanded," { print $1 }'
}
plain=$(expanded bfs) advanced=$(expanded advanced)
echo "on the 40 cards, the advanced heuristic expands $advanced nodes and breadth-first search $plain"
((0 < advanced && 2 * advanced < plain))
