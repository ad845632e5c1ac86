# shellcheck shell=bash
# Source this to put the tools that scripts/setup.sh installed on PATH. It installs nothing.

DOTS_ROOT=$(cd -P "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
DOTS_CACHE=${DOTS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/dots-and-boxes}
DOTS_WASM_DIR=$DOTS_ROOT/target/wasm32v1-none/release
export DOTS_ROOT DOTS_CACHE DOTS_WASM_DIR

DOTS_STELLAR_VERSION=28.1.0
NODE_VERSION=24.16.0
BINARYEN_VERSION=132.0.0
SHELLCHECK_VERSION=0.11.0
RUFF_VERSION=0.17.8
NOSTR_RELAY_VERSION=1.14
CARGO_MUTANTS_VERSION=27.1.0
CARGO_FUZZ_VERSION=0.13.2

# A tool is in the cache only when the user's own was missing or unfit, so the cache goes first.
for dots_tool in "node-${NODE_VERSION%%.*}/bin" \
  "binaryen-$BINARYEN_VERSION/node_modules/.bin" "shellcheck-$SHELLCHECK_VERSION/bin" \
  "ruff-$RUFF_VERSION/bin" "nostr-relay-$NOSTR_RELAY_VERSION/launcher" \
  "cargo-mutants-$CARGO_MUTANTS_VERSION/bin" "cargo-fuzz-$CARGO_FUZZ_VERSION/bin"; do
  case ":$PATH:" in
    *":$DOTS_CACHE/$dots_tool:"*) ;;
    *) PATH=$DOTS_CACHE/$dots_tool:$PATH ;;
  esac
done
unset dots_tool
# Our build of the Stellar CLI cannot sign with the system's key store or a Ledger, so it goes after the user's own.
DOTS_STELLAR_BIN=$DOTS_CACHE/stellar-cli-$DOTS_STELLAR_VERSION/bin
[[ ":$PATH:" == *":$DOTS_STELLAR_BIN:"* ]] || PATH=$PATH:$DOTS_STELLAR_BIN
export PATH STELLAR_NO_UPDATE_CHECK=1

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

# Prints the package of each contract that we ship.
list_contracts() { awk '/^[a-z]/ { print $1 }' "$DOTS_ROOT/contracts/manifest.txt"; }

has_fit_stellar() {
  local major
  major=$(stellar --version 2>/dev/null | sed -n '1s/^stellar \([0-9]*\)\..*/\1/p') || true
  [ "${major:-0}" -ge "${DOTS_STELLAR_VERSION%%.*}" ]
}

# For the demo and the tests, which have keys of their own: passes over a CLI that is too old.
prefer_fit_stellar() { has_fit_stellar || PATH=$DOTS_STELLAR_BIN:$PATH; }

# Runs a long command. Every ten seconds it prints the latest line of its output, or all of that if it fails.
with_progress() {
  local log ticker status=0 started=$SECONDS
  log=$(mktemp)
  (
    while sleep 10 >/dev/null 2>&1 && kill -0 $$ 2>/dev/null; do
      printf '    %4d s  %s\n' $((SECONDS - started)) "$(tail -n 1 "$log" | sed 's/^ *//' | cut -c 1-80)"
    done
  ) >&2 &
  ticker=$!
  "$@" >"$log" 2>&1 || status=$?
  kill "$ticker" 2>/dev/null && wait "$ticker" 2>/dev/null || true
  [ "$status" = 0 ] || cat "$log" >&2
  rm -f "$log"
  return "$status"
}

# phase TITLE COMMAND...: announces a command, and then says how long it took.
phase() {
  local started=$SECONDS
  say "$1"
  "${@:2}" || return
  say "$1: $((SECONDS - started)) s"
}

# Runs one of scripts/operator's commands. They use the npm client.
run_operator() {
  [ -d "$DOTS_ROOT/node_modules/smol-toml" ] || "$DOTS_ROOT/scripts/setup.sh" packages
  [ -f "$DOTS_ROOT/web/client/dist/index.js" ] || make --no-print-directory -C "$DOTS_ROOT" client >&2
  exec node "$DOTS_ROOT/scripts/operator/$1.ts" "${@:2}"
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
