#!/usr/bin/env bash
# The Rust and shell examples of the last release's manual work with today's code, and the files that
# it stored are still the ones that the tests open. python-package.sh runs its Python examples.
. "$(dirname "$0")/../lib.sh"

old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT
unpack_release "$old"

echo "the stored files"
for file in fixtures/pacman/format-1.json fixtures/python/0.2.0.pickle \
  crates/search/tests/single/format-1.pdb; do
  cmp "$old/$file" "$file"
done

echo "the shell examples"
# The changelog gives this one its upgrade step: an answer that lacks a part is no longer right.
sed -i '/^file  *name  *question/,/^bob.txt/c ...' "$old/docs/gametree-exams.md"
MANUAL=$old cargo test --quiet --workspace --test docs commands_print_what_the_manual_shows

echo "the Rust examples"
# These are the libraries that `cargo test` has built, so nothing is compiled again.
built=$(cargo build --quiet --locked --workspace --bins --test docs --message-format json)
libraries=(-L "$target/debug/deps")
for name in search search_grid decisions rushhour_model gametree_parser pacman_engine pacman_agents \
  pacman_report pathfinding serde_json; do
  libraries+=(--extern "$name=$(grep -o "[^\"]*/lib$name\(-[0-9a-f]*\)\?\.rlib" <<<"$built" | head -n 1)")
done
cd "$old/benches"
for page in $(grep -l '^```rust' ../README.md ../docs/*.md); do
  rustdoc --test --edition 2024 "${libraries[@]}" --test-args --quiet "$page"
done
