#!/usr/bin/env bash
# An independent referee checks a game of every agent against every ghost on every built-in map.
. "$(dirname "$0")/../lib.sh"

need_public_data
referee=$PUBLIC_DATA/tools/pacman_reference.py

use_programs release
python3 -B .ci/checks/pacman_referee.py pacman "$referee"
