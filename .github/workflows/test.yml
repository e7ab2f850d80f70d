name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      CARGO_TARGET_DIR: ${{ github.workspace }}/target
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: scripts/test
      - name: Play one replay to its end
        run: target/debug/muster replay tests/stored/0.1.0/marches/replays/Fight.replay --verify --json >replay.json
      - uses: actions/upload-artifact@v4
        with:
          name: replay-${{ matrix.os }}
          path: replay.json

  same-hash:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: replay-*
      - name: Compare the three systems
        run: |
          jq --raw-output '"\(.hash) \(input_filename)"' replay-*/replay.json
          jq --exit-status --slurp 'length == 3 and (map(.hash) | unique | length == 1)' replay-*/replay.json
