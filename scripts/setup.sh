#!/usr/bin/env bash
# Installs the named tools into the per-user cache, unless a fitting one is already on PATH.
# Usage: setup.sh TOOL...
# Tools: wasm-target, stellar, node, wasm-opt, packages, shellcheck, ruff, chromium,
#   firefox, nostr-relay, cargo-mutants, cargo-fuzz
set -euo pipefail
# shellcheck source=scripts/env.sh
source "$(dirname "$0")/env.sh"

has() { command -v "$1" >/dev/null; }

# from_conda DIRECTORY ADVICE PACKAGE...: ADVICE is what to tell a user who has no micromamba.
from_conda() {
  local directory=$1 advice=$2
  shift 2
  has micromamba || die "$advice"
  with_progress micromamba create --yes --prefix "$directory" --override-channels --channel conda-forge "$@"
}

# Unoptimised, because these tools are quick enough so and compile several times sooner.
from_crates() {
  CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off with_progress cargo install --locked "$@"
}

build_wasm_sysroot() (
  local version work libraries
  version=$(rustc --version | cut -d' ' -f2)
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  local source
  source=$(rustc --print sysroot)/lib/rustlib/src/rust/library
  if [ ! -d "$source" ]; then
    from_conda "$work/rust" "run: rustup target add wasm32v1-none" --no-deps "rust-src=$version"
    source=$work/rust/lib/rustlib/src/rust/library
  fi
  cargo new --quiet --lib --vcs none "$work/empty"
  echo '#![no_std]' >"$work/empty/src/lib.rs"
  # The remapping keeps the temporary folder's name out of the contracts' bytes.
  RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source \
    RUSTFLAGS="-Cembed-bitcode=yes --remap-path-prefix=$source=library" \
    with_progress cargo build --release --manifest-path "$work/empty/Cargo.toml" --target-dir "$work/out" \
    --target wasm32v1-none -Zbuild-std=core,alloc -Zbuild-std-features=compiler-builtins-mem
  libraries=$work/sysroot/lib/rustlib/wasm32v1-none/lib
  mkdir -p "$libraries"
  cp "$work"/out/wasm32v1-none/release/deps/lib{core,alloc,compiler_builtins}-*.{rlib,rmeta} "$libraries"
  mv "$work/sysroot" "$(wasm_sysroot)"
)

setup_wasm_target() {
  if has_rustup_wasm_target || [ -d "$(wasm_sysroot)" ]; then return; fi
  say "Adding Rust's wasm32v1-none target"
  if has rustup && RUSTUP_MAX_RETRIES=0 RUSTUP_DOWNLOAD_TIMEOUT=15 rustup target add wasm32v1-none 2>/dev/null; then return; fi
  say "rustup cannot supply it; building it from Rust's source into $DOTS_CACHE"
  build_wasm_sysroot
}

setup_stellar() {
  prefer_fit_stellar
  if has_fit_stellar; then return; fi
  say "The next step takes about ten CPU minutes, once. To skip it, install a prebuilt CLI; the README says how"
  phase "Compiling the Stellar CLI $DOTS_STELLAR_VERSION into $DOTS_CACHE" \
    from_crates --no-default-features stellar-cli --version "$DOTS_STELLAR_VERSION" \
    --root "$DOTS_CACHE/stellar-cli-$DOTS_STELLAR_VERSION"
}

setup_node() {
  local new_enough='const [a, b] = process.versions.node.split(".").map(Number); process.exit(a * 100 + b >= 2218 ? 0 : 1)'
  if has node && node -e "$new_enough"; then return; fi
  phase "Installing Node.js $NODE_VERSION into $DOTS_CACHE" \
    from_conda "$DOTS_CACHE/node-${NODE_VERSION%%.*}" "install Node.js 22.18 or later" "nodejs==$NODE_VERSION"
  hash -r
}

# One exact version, since the optimiser decides the contracts' bytes and so their hashes.
setup_wasm_opt() {
  local directory=$DOTS_CACHE/binaryen-$BINARYEN_VERSION
  setup_node
  if [ -x "$directory/node_modules/.bin/wasm-opt" ]; then return; fi
  if has wasm-opt && wasm-opt --version | grep -q "version ${BINARYEN_VERSION%%.*}\b"; then return; fi
  phase "Installing Binaryen $BINARYEN_VERSION into $DOTS_CACHE" \
    npm install --silent --no-audit --no-fund --prefix "$directory" "binaryen@$BINARYEN_VERSION"
}

# cargo_plugin NAME VERSION
cargo_plugin() {
  if [ "$(cargo "${1#cargo-}" --version 2>/dev/null)" = "$1 $2" ]; then return; fi
  phase "Compiling $1 $2 into $DOTS_CACHE" from_crates "$1" --version "$2" --root "$DOTS_CACHE/$1-$2"
}

setup_cargo_mutants() { cargo_plugin cargo-mutants "$CARGO_MUTANTS_VERSION"; }

setup_cargo_fuzz() { cargo_plugin cargo-fuzz "$CARGO_FUZZ_VERSION"; }

setup_packages() {
  setup_node
  if [ "$DOTS_ROOT/node_modules/.package-lock.json" -nt "$DOTS_ROOT/package-lock.json" ]; then return; fi
  (cd "$DOTS_ROOT" && phase "Installing Node packages" with_progress npm ci --no-audit --no-fund)
}

# One exact version, since its findings change between releases.
setup_shellcheck() {
  if [ "$(shellcheck --version 2>/dev/null | sed -n 's/^version: //p')" = "$SHELLCHECK_VERSION" ]; then return; fi
  phase "Installing ShellCheck $SHELLCHECK_VERSION into $DOTS_CACHE" \
    from_conda "$DOTS_CACHE/shellcheck-$SHELLCHECK_VERSION" "install ShellCheck $SHELLCHECK_VERSION, or micromamba" \
    "shellcheck==$SHELLCHECK_VERSION"
}

# One exact version, since its findings and its formatting change between releases.
setup_ruff() {
  local directory=$DOTS_CACHE/ruff-$RUFF_VERSION
  if [ "$(ruff --version 2>/dev/null)" = "ruff $RUFF_VERSION" ]; then return; fi
  say "Installing Ruff $RUFF_VERSION into $DOTS_CACHE"
  if python3 -m pip --version >/dev/null 2>&1; then
    PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --disable-pip-version-check \
      --upgrade --target "$directory" "ruff==$RUFF_VERSION"
  else
    from_conda "$directory" "install Python's pip, or Ruff $RUFF_VERSION" "ruff==$RUFF_VERSION"
  fi
}

# It gets a Python environment of its own, of which only its launcher goes on PATH.
setup_nostr_relay() {
  local directory=$DOTS_CACHE/nostr-relay-$NOSTR_RELAY_VERSION
  if [ -x "$directory/launcher/nostr-relay" ]; then return; fi
  say "Installing nostr-relay $NOSTR_RELAY_VERSION into $DOTS_CACHE"
  local is_fit='import ensurepip, sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))'
  rm -rf "$directory"
  if python3 -c "$is_fit" 2>/dev/null; then
    python3 -m venv "$directory"
  else
    from_conda "$directory" "install Python 3.11 to 3.13 with venv, or micromamba" python=3.11 pip
  fi
  with_progress "$directory/bin/python" -m pip install --disable-pip-version-check --no-deps \
    --requirement "$DOTS_ROOT/tests/support/nostr-relay.txt"
  mkdir "$directory/launcher"
  ln -s ../bin/nostr-relay "$directory/launcher/nostr-relay"
}

# browser_from_apt NAME VARIABLE PACKAGE...
browser_from_apt() {
  if [ "$(id -u)" != 0 ] || ! has apt-get; then die "install $1, or set $2 to its path"; fi
  say "Installing $1 with apt-get"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${@:3}" fonts-dejavu-core >/dev/null
}

setup_chromium() {
  if [ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome; then return; fi
  browser_from_apt Chromium CHROMIUM chromium chromium-headless-shell
}

setup_firefox() {
  if [ -n "${FIREFOX:-}" ] || has firefox-esr || has firefox; then return; fi
  browser_from_apt Firefox FIREFOX firefox-esr
}

has cargo || die "install Rust first: https://rustup.rs"
mkdir -p "$DOTS_CACHE"
for tool in "$@"; do
  declare -F "setup_${tool//-/_}" >/dev/null || die "unknown tool: $tool"
  "setup_${tool//-/_}"
done
