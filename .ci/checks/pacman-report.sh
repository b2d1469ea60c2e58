#!/usr/bin/env bash
# Reads the Python starter's report with another program, and tries --watch in a real terminal.
set -euo pipefail

if ! command -v pdftotext >/dev/null || ! command -v tmux >/dev/null || ! command -v python3 >/dev/null; then
  sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    poppler-utils tmux python3 >/dev/null
fi

cargo build --quiet -p pacman-cli
PATH=$(realpath -m "${CARGO_TARGET_DIR:-target}")/debug:$PATH
scratch=$(mktemp -d)
terminal() { tmux -u -f /dev/null -S "$scratch/socket" "$@"; }
trap 'terminal kill-session 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "pacman-report: $1" >&2
  exit 1
}

pacman starter python . >/dev/null
pacman report --agent-command 'python3 agent.py' --seeds 2 --author 'Zoë 李' --out report.pdf 2>/dev/null
pdftotext -layout report.pdf report.txt
# The command is taken from the page, as a reader would take it.
score=$(sh -c "$(grep -m1 'pacman play' report.txt)" | awk '$1 == "score" { print $2 }')
for text in '1. Set-up' '2. Design' '3. Paths' '4. Score and distance' '5. Design against behaviour' \
  '6. Comparison' '7. Strengths and weaknesses' 'Zoë [U+674E]' "Pac-Man scored $score points"; do
  grep -qF "$text" report.txt || fail "the report lacks '$text'"
done

shows() {
  for _ in $(seq 600); do
    grep -qF -- "$1" <<<"$(terminal capture-pane -p)" && return
    sleep 0.1
  done
  terminal capture-pane -p >&2
  fail "the terminal does not show '$1'"
}

# Runs a command, then says how it ended and whether the terminal's modes are as they were.
cat >try <<'SCRIPT'
before=$(stty -g)
"$@"
echo "status $? $([ "$before" = "$(stty -g)" ] && echo restored)"
SCRIPT
start() { terminal send-keys "clear; sh try $1" Enter; }
ends_with() {
  shows "status $1 restored"
  [ "$(terminal display -p '#{alternate_on}#{cursor_flag}#{wrap_flag}')" = 011 ] || fail "the screen is not restored"
}

pacman play --agent fsm --json >game.json
terminal new-session -d -x 80 -y 24 'env -u NO_COLOR TERM=xterm sh'
start 'pacman replay game.json --watch'
shows 'turns/s'
terminal send-keys Home Right Right Right Left
shows 'turn 2/1000  score 3  paused'
shows 'why '
terminal send-keys + Space
shows '20 turns/s'
terminal send-keys q
ends_with 0

start 'pacman play --agent fsm --watch'
shows 'turns/s'
terminal resize-window -x 60 -y 10
shows 'too small'
terminal send-keys C-c
ends_with 3

start 'pacman replay game.json --watch'
ends_with 2
shows 'too small'
echo "pacman-report: the report reads back, and --watch restores the terminal"
