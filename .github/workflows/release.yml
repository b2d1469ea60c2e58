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
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    # What is built on Linux needs at least the C library that it was built with, here glibc 2.28.
    container: ${{ startsWith(matrix.system, 'ubuntu') && 'almalinux:8' || '' }}
    defaults:
      run:
        shell: bash
    steps:
      - if: runner.os == 'Linux'
        run: |
          dnf install --assumeyes gcc git python3.12-pip
          python3.12 -m venv /opt/python
          echo /opt/python/bin >>"$GITHUB_PATH"
          echo "MATURIN_PEP517_ARGS=--compatibility manylinux_2_28" >>"$GITHUB_ENV"
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/download-artifact@v5
        with:
          name: site
          path: crates/python/python/search_kit/site
      - name: Build the wheel
        run: pip wheel ./crates/python --no-deps --wheel-dir dist
      - name: Build and pack the programs
        run: |
          cargo build --release --locked -p rushhour-cli -p gametree-cli -p graphsearch-cli -p pacman-cli
          name=search-kit-$(rustc --print host-tuple)
          suffix=$([ "$RUNNER_OS" = Windows ] && echo .exe || true)
          mkdir "$name"
          cp target/release/{rushhour,minimax_a_b,graphsearch,pacman}"$suffix" crates/python/LICENSE* "$name"
          tar -czf "dist/$name.tar.gz" "$name"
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
