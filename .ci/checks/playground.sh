#!/usr/bin/env bash
# Builds the site, lints it, and tries each page in Chromium beside the programs, and in Firefox.
. "$(dirname "$0")/../lib.sh"

command -v npm >/dev/null || apt_install nodejs npm
command -v chromium >/dev/null || apt_install chromium
command -v firefox-esr >/dev/null || apt_install firefox-esr
command -v pdftotext >/dev/null || apt_install poppler-utils
use_programs release

cd crates/playground
cargo fmt --all --check
CARGO_TARGET_DIR=$target cargo clippy --quiet --locked --package playground -- -D warnings
CARGO_TARGET_DIR=$target ./build
npm run --silent lint
npm test --silent
