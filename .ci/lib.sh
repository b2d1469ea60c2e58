# What the checks share. Each sources this, and so can be run alone, from any folder.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
# Tools are kept outside the clone, so that a machine builds or fetches each only once.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/search-kit-ci

# The last release, whose manual is the promise.
release=3cc6de1 # 0.2.0

# unpack_release FOLDER
unpack_release() {
  git cat-file -e "$release^{commit}" || { echo "this needs the history: git fetch --unshallow" >&2 && exit 1; }
  git archive "$release" | tar -x -C "$1"
}

# Ends a check that has no public data. Where the folder is named, a missing file is a failure.
need_public_data() {
  [ -n "${PUBLIC_DATA:-}" ] || { echo "skipped: PUBLIC_DATA is not set" && exit 0; }
}

# apt_install PACKAGE...
apt_install() {
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# use_rust VERSION [PACKAGE...]: switches to conda-forge's build of that Rust, for `cargo check`.
use_rust() {
  local folder=$tools/rust-$1
  if [ ! -e "$folder/.installed" ]; then
    # Its dependencies are a C toolchain, which the machine has already.
    micromamba create --yes --no-deps --prefix "$folder" --channel conda-forge "rust=$1" \
      "rust-std-$(rustc --print host-tuple)=$1" "${@:2}" >/dev/null
    touch "$folder/.installed"
  fi
  export PATH=$folder/bin:$PATH CARGO_TARGET_DIR=$target/rust-$1
  # Only build scripts and macros are compiled, and each runs once.
  export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false
}

# use_programs debug|release: builds the programs, and puts them first on PATH.
#
# Selecting the whole workspace and a test or benchmark gives each dependency the features that it
# has under `cargo test` or `cargo bench`. With `--package`, much would be built a second time.
use_programs() {
  case $1 in
    debug) cargo build --quiet --locked --workspace --bins --test docs ;;
    release) cargo build --quiet --locked --workspace --bins --bench search --release ;;
  esac
  PATH=$target/$1:$PATH
}

command -v python3 >/dev/null || apt_install python3
