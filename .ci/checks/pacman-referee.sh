#!/usr/bin/env bash
# An independent referee checks a game of every agent against every ghost on every built-in map.
set -euo pipefail

referee=${PUBLIC_DATA:-}/tools/pacman_reference.py
if [ -z "${PUBLIC_DATA:-}" ] || [ ! -f "$referee" ]; then
  echo "skipped: PUBLIC_DATA does not name a folder with tools/pacman_reference.py"
  exit 0
fi
command -v python3 >/dev/null || { apt-get update -qq && apt-get install -y -qq python3 >/dev/null; }

cargo build --quiet --release -p pacman-cli
python3 -B .ci/checks/pacman_referee.py "${CARGO_TARGET_DIR:-target}/release/pacman" "$referee"
