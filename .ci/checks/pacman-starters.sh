#!/usr/bin/env bash
# Plays each starter as Pac-Man and as the ghost, and lints the Python one.
set -euo pipefail

install() {
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}
command -v javac >/dev/null || install default-jdk-headless
python3 -c 'import ensurepip' 2>/dev/null || install python3-venv

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
venv=$target/python-lints
if ! "$venv/bin/mypy" --version >/dev/null 2>&1; then
  python3 -m venv --clear "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check 'ruff==0.14.*' 'mypy==1.18.*'
fi

cargo build --quiet -p pacman-cli
pacman=$target/debug/pacman
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$pacman" starter python "$scratch" >/dev/null
"$pacman" starter java "$scratch" >/dev/null
sources=("$scratch"/*.py .ci/checks/*.py)
"$venv/bin/ruff" check --quiet --no-cache --line-length 100 --select E,F,W,B,UP,SIM,ANN "${sources[@]}"
"$venv/bin/ruff" format --quiet --no-cache --line-length 100 --diff "${sources[@]}"
"$venv/bin/mypy" --strict --cache-dir "$target/mypy-cache" "${sources[@]}"
javac -Xlint:all,-auxiliaryclass -Werror -d "$scratch/classes" "$scratch/Agent.java"

python3 .ci/checks/pacman_starters.py "$pacman" "$scratch"
