#!/usr/bin/env bash
# Uses the project from outside: installs the programs from Git and from the packaged crates, and
# builds each library's features and runs its README against those crates.
. "$(dirname "$0")/../lib.sh"

programs=(rushhour-cli gametree-cli graphsearch-cli pacman-cli)
export CARGO_TARGET_DIR=$target/install-check CARGO_TERM_QUIET=true CARGO_INCREMENTAL=0
export CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=false
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "install.sh: line $LINENO failed: $BASH_COMMAND" >&2' ERR
set -o errtrace

# try_programs ROOT: runs what is installed there, in a folder that holds nothing else.
try_programs() (
  cd "$1"
  for program in rushhour minimax_a_b graphsearch pacman; do
    [ "$(bin/$program --version)" = "$program $version" ]
    for shell in bash zsh fish; do
      [[ $(bin/$program --completions $shell) = *"$program"* ]]
    done
  done

  printf '4\nh 2 0 1 1\nv 2 3 0 0\n' >puzzle.txt
  [ "$(bin/rushhour 2 puzzle.txt)" = $'2\nB D 2\nA R 2' ]
  bin/rushhour solve puzzle.txt | bin/rushhour show puzzle.txt - --html player.html
  grep -q '<script' player.html

  echo "['A', ['B', ('D', 3), ('E', 5)], ['C', ('F', 2), ('G', 9)]]" >tree.txt
  [[ $(bin/minimax_a_b tree.txt) = *'pruned (1): G' ]]

  printf 'start S\ngoal G\nS -> G 2\n' >graph.txt
  [[ $(bin/graphsearch graph.txt --algorithm astar) = *'path: S G, cost 2' ]]

  bin/pacman play --agent fsm --turns 20 --json >game.json
  [[ $(bin/pacman replay game.json) = *'still free after turn 20'* ]]
  printf 'P.o..\n.###.\n....G\n' >map.txt
  bin/pacman report --map map.txt --turns 20 --seeds 1 --rivals fsm --out report.pdf >/dev/null
  [ "$(head -c 4 report.pdf)" = %PDF ]
)

# Only other people's crates are kept from the last run.
mapfile -t crates < <(python3 .ci/checks/manifests.py names)
if [ -d "$CARGO_TARGET_DIR" ]; then cargo clean "${crates[@]/#/--package=}"; fi
version=$(cargo pkgid search-kit | sed 's/.*@//')
features=$(python3 .ci/checks/manifests.py features)

# A repository of our own has the uncommitted work too, whatever the state of the branch.
mkdir "$scratch/repository"
git ls-files -z --cached --others --exclude-standard |
  tar -c --null --ignore-failed-read -T - | tar -x -C "$scratch/repository"
(
  unset "${!GIT_@}"
  cd "$scratch/repository"
  git init --quiet
  git add --all
  git -c user.name=check -c user.email= -c commit.gpgsign=false commit --quiet --message Snapshot
)

echo "installing from Git"
cargo install --debug --locked --git "file://$scratch/repository" --root "$scratch/from-git" "${programs[@]}"
try_programs "$scratch/from-git"

# Cargo's own verification would build every dependency again. The steps below build each crate.
echo "packaging"
cd "$scratch/repository"
cargo package "${crates[@]/#/--package=}" --locked --no-verify --target-dir "$scratch/packaged"
mkdir "$scratch/crates" "$scratch/.cargo"
echo '[patch.crates-io]' >"$scratch/.cargo/config.toml"
for crate in "${crates[@]}"; do
  folder=$scratch/crates/$crate
  mkdir "$folder"
  tar -xmf "$scratch/packaged/package/$crate-$version.crate" -C "$folder" --strip-components 1
  [ -s "$folder/README.md" ]
  cmp LICENSE "$folder/LICENSE"
  echo "$crate.path = 'crates/$crate'" >>"$scratch/.cargo/config.toml"
done
[ -s "$scratch/crates/pacman-report/LICENSE-DEJAVU" ]
mkdir -p "$scratch/outside/src"
cp Cargo.lock "$scratch/outside"
cd "$scratch"
rm -rf repository

echo "installing from the packages"
for crate in "${programs[@]}"; do
  cargo install --debug --locked --path "crates/$crate" --root from-packages
done
try_programs from-packages

echo "building each feature alone"
while read -r crate feature; do
  cargo rustc --manifest-path "crates/$crate/Cargo.toml" --lib --no-default-features \
    --features "$feature" -- -D warnings
done <<<"$features"

echo "running the libraries' READMEs in an outside project"
printf '[package]\nname = "outside"\nedition = "2024"\n[dependencies]\n' >outside/Cargo.toml
for crate in $(cut -d ' ' -f 1 <<<"$features" | uniq); do
  echo "$crate = '$version'" >>outside/Cargo.toml
  echo "#[doc = include_str!(\"$scratch/crates/$crate/README.md\")] mod ${crate//-/_} {}" >>outside/src/lib.rs
done
cargo test --doc --manifest-path outside/Cargo.toml
