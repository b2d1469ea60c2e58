#!/usr/bin/env bash
# Lints every Python file, and type-checks all but the package, which python-package.sh does.
. "$(dirname "$0")/../lib.sh"

ruff=0.14 mypy=1.18
venv=$tools/ruff-$ruff-mypy-$mypy
if ! "$venv/bin/mypy" --version >/dev/null 2>&1; then
  python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
  python3 -m venv --clear "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check "ruff==$ruff.*" "mypy==$mypy.*"
fi

"$venv/bin/ruff" check --quiet --no-cache
"$venv/bin/ruff" format --quiet --no-cache --diff
mapfile -t sources < <(git ls-files --cached --others --exclude-standard '*.py' ':!crates/python')
"$venv/bin/mypy" --strict --cache-dir "$target/mypy-cache" "${sources[@]}"
