#!/usr/bin/env bash
# Builds the npm client in web/client. The contracts must be built first: scripts/build-contracts.sh.
# Usage: build-web.sh            the engine, then the client
#        build-web.sh engine     the rules and bots, as Wasm for the browser, and their types
#        build-web.sh bindings   bundles the contracts, and generates their bindings
#        build-web.sh client     does that, and compiles the TypeScript
set -euo pipefail
# shellcheck source=scripts/env.sh
source "$(dirname "$0")/env.sh"
cd "$DOTS_ROOT"

client=$DOTS_ROOT/web/client
work=$DOTS_ROOT/target/web

# Each engine's package, then the name of its files.
engines=(dots-web-engine:engine dots-web-rules:rules chain-link-web-engine:chain_link)
engines+=(dots-web-channel:channel dots-web-coach:coach)

# bind_wasm PACKAGE NAME writes web/client/wasm/NAME{.js,.d.ts,_bg.wasm}.
bind_wasm() {
  local name=$2 raw=$work/wasm32v1-none/release/${1//-/_}.wasm
  if [ "$client/wasm/${name}_bg.wasm" -nt "$raw" ]; then return; fi
  "$work/debug/dots-bindgen" "$raw" "$work/bound" "$name"
  wasm-opt -Os --mvp-features --enable-sign-ext --enable-mutable-globals --enable-simd \
    "$work/bound/${name}_bg.wasm" --output "$work/bound/$name.optimised"
  mkdir -p "$client/wasm"
  cp "$work/bound/$name".{js,d.ts} "$client/wasm/"
  mv "$work/bound/$name.optimised" "$client/wasm/${name}_bg.wasm"
}

build_engine() {
  local engine packages=()
  scripts/setup.sh wasm-target wasm-opt
  for engine in "${engines[@]}"; do packages+=(--package "${engine%:*}"); done
  # The expert's network needs vector instructions. With one set of flags, the engines share every crate's build.
  CARGO_TARGET_DIR=$work CARGO_BUILD_RUSTFLAGS="-Ctarget-feature=+simd128 ${CARGO_BUILD_RUSTFLAGS:-}" \
    with_wasm_target phase "Compiling the browser's engines" \
    with_progress cargo build --release --target wasm32v1-none "${packages[@]}"
  # These run for a moment, so they go without the optimisation that the dev profile gives the rules and bots.
  CARGO_TARGET_DIR=$work CARGO_INCREMENTAL=0 CARGO_BUILD_RUSTFLAGS='-Copt-level=0 -Cdebug-assertions=off' \
    phase "Compiling the generators of their glue and types" \
    with_progress cargo build --package dots-bindgen --package dots-typescript
  for engine in "${engines[@]}"; do
    bind_wasm "${engine%:*}" "${engine#*:}"
    node "$client/scripts/wasm-sources.ts" "${engine#*:}"
  done
  cp crates/bots/books/connect-four-12.bin "$client/wasm/book.bin"
  cp crates/bots/books/LICENSE "$client/wasm/book.LICENSE.txt"
  node "$client/scripts/wasm-sources.ts" book book.bin
  "$work/debug/dots-typescript" >"$client/wasm/model.d.ts"
  "$work/debug/dots-typescript" wire >"$client/wasm/wire_model.d.ts"
  "$work/debug/dots-typescript" coach >"$client/wasm/coach_model.d.ts"
  "$work/debug/dots-typescript" chain-link >"$client/wasm/chain_link_model.d.ts"
}

build_bindings() { node "$client/scripts/bindings.ts"; }

build_client() {
  build_bindings
  cp LICENSE "$client/"
  phase "Compiling the client" npm run --silent --prefix "$client" build
}

[ -d node_modules ] || scripts/setup.sh packages
case ${1:-all} in
  all)
    build_engine
    build_client
    ;;
  engine | bindings | client) "build_$1" ;;
  *) die "unknown step: $1" ;;
esac
