#!/usr/bin/env bash
# Plays each starter as Pac-Man and as the ghost, and lints the Java one.
. "$(dirname "$0")/../lib.sh"

command -v javac >/dev/null || apt_install default-jdk-headless
use_programs debug
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

pacman starter python "$scratch" >/dev/null
pacman starter java "$scratch" >/dev/null
javac -Xlint:all,-auxiliaryclass -Werror -d "$scratch/classes" "$scratch/Agent.java"

python3 .ci/checks/pacman_starters.py pacman "$scratch"
