#!/usr/bin/env bash
# Builds the wheel, installs it where there is no Rust, and tests it there.
. "$(dirname "$0")/../lib.sh"

export CARGO_TARGET_DIR=$target PIP_DISABLE_PIP_VERSION_CHECK=1 PYTHONDONTWRITEBYTECODE=1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
programs=$scratch/venv/bin

cargo fmt --manifest-path crates/python/Cargo.toml --check
cargo clippy --quiet --locked --manifest-path crates/python/Cargo.toml -- -D warnings

if [ ! -d crates/python/python/search_kit/site ]; then
  command -v npm >/dev/null || apt_install nodejs npm
  crates/playground/build
fi
python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
python3 -m venv "$scratch/venv"
# The tests do not measure speed, and light optimisation halves the time of the build.
CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
  "$programs/pip" wheel --quiet --no-deps --wheel-dir "$scratch" ./crates/python
mkdir "$scratch/release"
unpack_release "$scratch/release"

(
  PATH=$programs:/usr/bin:/bin
  pip install --quiet --no-compile "$scratch"/*.whl --requirement crates/python/requirements-test.txt
  cd crates/python
  [ "$(rushhour --version)" = "rushhour $(python -c 'import search_kit; print(search_kit.__version__)')" ]
  pytest --quiet -p no:cacheprovider
  echo "the examples of the last release's manual"
  MANUAL=$scratch/release pytest --quiet -p no:cacheprovider -k each_python_block
  mypy --strict --cache-dir "$target/mypy-cache" python/search_kit backend.py bench.py
  cd "$scratch"
  python -m mypy.stubtest search_kit._native
)

echo "the commands against the frozen outputs"
PROGRAMS=$programs cargo test --quiet --workspace --test it each_release_keeps
