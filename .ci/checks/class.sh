#!/usr/bin/env bash
# Marks a class of 30 for each assignment, confined, in Python, Java and C.
. "$(dirname "$0")/../lib.sh"

command -v javac >/dev/null || apt_install default-jdk-headless
command -v make >/dev/null || apt_install make
python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
use_programs debug
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python3 -B .ci/checks/marking.py "$scratch"
