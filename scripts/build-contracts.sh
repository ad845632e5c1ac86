#!/usr/bin/env bash
# Builds and optimises contracts into target/wasm32v1-none/release/.
# Usage: build-contracts.sh [PACKAGE...]   (default: those of contracts/manifest.txt)
set -euo pipefail
# shellcheck source=scripts/env.sh
source "$(dirname "$0")/env.sh"
cd "$DOTS_ROOT"
scripts/setup.sh wasm-target wasm-opt

packages=${*:-$(list_contracts)}

# The SDK's metadata names the compiler and itself. Ours adds the optimiser, and this script as the way to rebuild.
wasmoptver=$(wasm-opt --version | cut -d' ' -f3)
[[ $(rustc --version) != 'rustc 1.91.0 '* ]] || die "Stellar's tools refuse Rust 1.91.0 for contracts; run: rustup update"
# The SDK builds only for a tool that drops unused types from the interface, as dots-contract-finish does.
export SOROBAN_SDK_BUILD_SYSTEM_SUPPORTS_SPEC_SHAKING_V2=1
# This keeps the home folder's name out of the bytes. Cargo would split a flag that has a blank in it.
registry=${CARGO_HOME:-$HOME/.cargo}/registry/src
remap=--remap-path-prefix=$registry=
[[ $registry != *[[:space:]]* ]] || remap=

# Cargo writes into a folder of their own, so that the published one only ever holds
# finished files, and a contract whose raw bytes are unchanged is not optimised again.
raw=$DOTS_ROOT/target/contracts
mkdir -p "$DOTS_WASM_DIR" "$raw/built"

cargo_for_wasm() {
  CARGO_TARGET_DIR=$raw CARGO_BUILD_RUSTFLAGS="${CARGO_BUILD_RUSTFLAGS:-} $remap" with_wasm_target with_progress \
    cargo "$@" --target=wasm32v1-none --release
}

for package in $packages; do
  name=${package//-/_}.wasm
  say "Building $name"
  version=$(cargo pkgid --quiet --package "$package" | sed 's/.*[#@]//')
  cargo_for_wasm rustc --package "$package" --crate-type=cdylib || die "$package does not build"
  DOTS_FINISH=$(printf '%s\n' "$raw/wasm32v1-none/release/$name" "$raw/built/$name" \
    "name=$package" "binver=$version" "wasmoptver=$wasmoptver" "bldscript=scripts/build-contracts.sh") \
    cargo_for_wasm build --package dots-contract-finish
  # `stellar contract build` writes to the published folder too, so its file counts only if it is still ours.
  if [ "$raw/$name" -nt scripts/build-contracts.sh ] && cmp -s "$raw/built/$name" "$raw/$name" &&
    cmp -s "$raw/$name.published" "$DOTS_WASM_DIR/$name"; then continue; fi
  # The linker exports __data_end and __heap_base, which the host never reads but meters on each call.
  wasm-opt --remove-exports='__*_*' -Oz --converge \
    --mvp-features --enable-mutable-globals --enable-bulk-memory --enable-sign-ext \
    "$raw/built/$name" --output "$raw/$name.optimised"
  cp "$raw/$name.optimised" "$raw/$name.published"
  mv "$raw/$name.optimised" "$DOTS_WASM_DIR/$name"
  cp "$raw/built/$name" "$raw/$name"
done
