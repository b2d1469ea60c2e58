#!/usr/bin/env bash
# Each crate has its metadata and states the oldest Rust that its dependencies allow.
set -euo pipefail

python3 .ci/checks/manifests.py check

# Clippy finds calls that are too new for a crate, but only an old compiler finds new syntax.
read -r version crates < <(python3 .ci/checks/manifests.py oldest)
if ! command -v micromamba >/dev/null; then
  echo "skipped the build on Rust $version: micromamba is not installed"
  exit
fi
folder=$(realpath -m "${CARGO_TARGET_DIR:-target}")/rust-$version
if [ ! -x "$folder/toolchain/bin/rustc" ]; then
  micromamba create --yes --quiet --prefix "$folder/toolchain" --channel conda-forge "rust=$version.0"
fi
read -ra crates <<<"$crates"
PATH=$folder/toolchain/bin:$PATH CARGO_TARGET_DIR=$folder/build \
  cargo check --quiet --locked --all-features "${crates[@]/#/--package=}"
echo "Rust $version builds ${crates[*]}"
