#!/usr/bin/env bash
# Lints the release workflow.
. "$(dirname "$0")/../lib.sh"

PATH=$PATH:$tools/actionlint/bin
command -v actionlint >/dev/null ||
  micromamba create --yes --prefix "$tools/actionlint" --channel conda-forge actionlint >/dev/null
actionlint .github/workflows/*.yml
echo "the workflows pass actionlint"
