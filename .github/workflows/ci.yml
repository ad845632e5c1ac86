name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Between them, these run what .ci/run does.
  check:
    name: make ${{ matrix.target }}
    strategy:
      fail-fast: false
      matrix:
        target: [lint, test-rust, test-web]
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      # The versions of Node.js and the Stellar CLI are those of scripts/env.sh.
      - uses: actions/setup-node@v4
        with:
          node-version: 24.16.0
          cache: npm
      - if: matrix.target != 'lint'
        uses: stellar/stellar-cli@v28.1.0
      # scripts/setup.sh takes its version of ShellCheck from conda-forge.
      - if: matrix.target == 'lint'
        uses: mamba-org/setup-micromamba@v2
      # Contracts' hashes and Clippy's findings both follow the compiler's version.
      - run: rustup toolchain install 1.95.0 --profile default --target wasm32v1-none && rustup default 1.95.0
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.target }}
          workspaces: |
            . -> target
            . -> target/contracts
            . -> target/web
      - uses: actions/cache@v4
        with:
          path: ~/.cache/dots-and-boxes
          key: tools-${{ matrix.target }}-${{ hashFiles('scripts/env.sh') }}
      - run: make ${{ matrix.target }}
