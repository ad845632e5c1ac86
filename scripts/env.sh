# shellcheck shell=bash
# Source this to put the tools that scripts/setup.sh installed on PATH. It installs nothing.

DOTS_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
DOTS_CACHE=${DOTS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/dots-and-boxes}
DOTS_WASM_DIR=$DOTS_ROOT/target/wasm32v1-none/release
export DOTS_ROOT DOTS_CACHE DOTS_WASM_DIR

STELLAR_CLI_VERSION=28.1.0
NODE_VERSION=24
BINARYEN_VERSION=132.0.0
WASM_BINDGEN_VERSION=0.2.130
RUFF_VERSION=0.17.8
CARGO_MUTANTS_VERSION=27.1.0
CARGO_FUZZ_VERSION=0.13.2

# A tool is in the cache only when the user's own was missing or unfit, so the cache goes first.
for dots_tool in "stellar-cli-$STELLAR_CLI_VERSION/bin" "node-$NODE_VERSION/bin" \
  "binaryen-$BINARYEN_VERSION/node_modules/.bin" "wasm-bindgen-$WASM_BINDGEN_VERSION/bin" shellcheck/bin \
  "ruff-$RUFF_VERSION/bin" "cargo-mutants-$CARGO_MUTANTS_VERSION/bin" "cargo-fuzz-$CARGO_FUZZ_VERSION/bin"; do
  case ":$PATH:" in
    *":$DOTS_CACHE/$dots_tool:"*) ;;
    *) PATH=$DOTS_CACHE/$dots_tool:$PATH ;;
  esac
done
unset dots_tool
export PATH STELLAR_NO_UPDATE_CHECK=1

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# Where the Wasm target's `core` and `alloc` go when rustup cannot supply them.
wasm_sysroot() { echo "$DOTS_CACHE/wasm-sysroot-$(rustc --version | cut -d' ' -f2)"; }

has_rustup_wasm_target() { [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32v1-none" ]; }

# Runs a command that compiles for wasm32v1-none.
with_wasm_target() {
  if has_rustup_wasm_target; then
    "$@"
  else
    CARGO_BUILD_RUSTFLAGS="--sysroot=$(wasm_sysroot) ${CARGO_BUILD_RUSTFLAGS:-}" "$@"
  fi
}
