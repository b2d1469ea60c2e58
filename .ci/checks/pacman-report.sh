#!/usr/bin/env bash
# Reads the Python starter's report with another program.
. "$(dirname "$0")/../lib.sh"

command -v pdftotext >/dev/null || apt_install poppler-utils
use_programs debug
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "pacman-report: $1" >&2
  exit 1
}

pacman starter python . >/dev/null
sed -i 's/^# Design$/&\n\nMy <own> words./' notes.md
pacman report --agent-command 'python3 agent.py' --seeds 2 --name 'Zoë 李' --notes notes.md \
  --parts parts --out report.pdf 2>/dev/null
pdftotext -layout report.pdf report.txt
# The command is taken from the page, as a reader would take it.
if grep -F agent.py report.txt; then fail "the report shows the agent's command"; fi
score=$(AGENT='python3 agent.py' sh -c "$(grep -m1 'pacman play' report.txt)" | awk '$1 == "score" { print $2 }')
for text in '1. Set-up' '2. Design' '3. Paths' '4. Score and distance' '5. Design against behaviour' \
  '6. Comparison' '7. Strengths and weaknesses' 'Zoë [U+674E]' "Pac-Man scored $score points"; do
  grep -qF "$text" report.txt || fail "the report lacks '$text'"
done
[[ $(pdftotext parts/2-design.pdf -) = *'Zoë'*'2. Design'*'My <own> words.'* ]] || fail "part 2 lacks the notes"
echo "pacman-report: the report reads back"
