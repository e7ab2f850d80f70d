name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu on offer, since a binary needs the C library that it was built with.
          - { os: ubuntu-22.04, binary: muster }
          - { os: windows-latest, binary: muster.exe }
          - { os: macos-latest, binary: muster }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      BINARY: target/release/${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes pkg-config libasound2-dev libwayland-dev
      - run: cargo build --release --locked --bin muster
      - name: Verify a replay of the first release
        run: '"$BINARY" replay tests/stored/0.1.0/marches/replays/Fight.replay --verify'
      - run: scripts/package "$BINARY" dist
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum muster-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes muster-* SHA256SUMS
