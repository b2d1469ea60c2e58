# Builds the wheel and the programs for each system, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: |
          rustup update stable
          crates/playground/build
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: crates/playground/dist

  build:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        # The binaries need at least the C library of the Linux that builds them.
        system: [ubuntu-22.04, ubuntu-22.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build and pack the programs
        run: |
          rustup update stable
          cargo build --release --locked -p rushhour-cli -p gametree-cli -p graphsearch-cli -p pacman-cli
          name=search-kit-$(rustc --print host-tuple)
          suffix=$([ "$RUNNER_OS" = Windows ] && echo .exe || true)
          mkdir dist "$name"
          cp target/release/{rushhour,minimax_a_b,graphsearch,pacman}"$suffix" LICENSE crates/pacman-report/LICENSE-DEJAVU "$name"
          tar -czf "dist/$name.tar.gz" "$name"
      - uses: actions/download-artifact@v5
        with:
          name: site
          path: crates/python/python/search_kit/site
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          manylinux: auto
          args: --release --manifest-path crates/python/Cargo.toml --out dist
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          rushhour 2 fixtures/rushhour/example.txt
          minimax_a_b fixtures/gametree/example.txt
          graphsearch fixtures/graph/romania.txt
          pacman play --agent fsm --turns 20
      - uses: actions/upload-artifact@v4
        with:
          name: built-${{ matrix.system }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: built-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
