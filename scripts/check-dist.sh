#!/usr/bin/env bash
# Uses dist/ and the last commit as a stranger would, outside the checkout. It needs the package
# registries, and compiles from scratch. `make check-dist` builds what it needs first.
# Usage: check-dist.sh [CHECK...]   (default: wasm plugin crates import npm recipes rebuild cli)
set -euo pipefail
# shellcheck source=scripts/env.sh
source "$(dirname "$0")/env.sh"
# shellcheck source=scripts/sandbox.sh
source "$DOTS_ROOT/scripts/sandbox.sh"

dist=$DOTS_ROOT/dist
repository=file://$DOTS_ROOT
# Two dots each way: whoever draws the fourth edge wins.
edges=('0,0-1,0' '1,0-1,1' '1,1-0,1' '0,1-0,0')
movers=(alice bob alice bob)

expect_bob_to_win() {
  local winner
  winner=$(stellar contract invoke --quiet --id "$1" --source alice -- get_winner)
  [ "$winner" = "\"$(stellar keys address bob)\"" ] || die "the winner is $winner, not bob"
}

check_wasm() {
  local match move
  (cd "$dist/contracts" && shasum --check --quiet SHA256SUMS)
  match=$(stellar contract deploy --quiet --source alice --wasm "$dist/contracts/dots.wasm" \
    -- --grid_size 2 --player_one alice --player_two bob --match_id dist)
  for move in "${!edges[@]}"; do
    stellar contract invoke --quiet --id "$match" --source "${movers[move]}" -- play \
      --submitter "${movers[move]}" --from "[${edges[move]%-*}]" --to "[${edges[move]#*-}]" >/dev/null
  done
  expect_bob_to_win "$match"
}

check_plugin() (
  cargo install --quiet --locked --git "$repository" stellar-dots --root "$SANDBOX/plugin"
  PATH=$SANDBOX/plugin/bin:$PATH
  unset DOTS_WASM_DIR
  stellar dots new --source alice --opponent bob --size 2 --alias installed \
    --wasm "$dist/contracts/dots.wasm" >/dev/null
  for move in "${!edges[@]}"; do
    stellar dots move installed "${edges[move]}" --source "${movers[move]}" >/dev/null
  done
  expect_bob_to_win installed
)

check_crates() {
  git clone --quiet "$repository" source
  cp -R source/contracts/interface/example trophy
  sed "s|path = \"[./a-z]*\"|git = \"$repository\"|" source/contracts/interface/example/Cargo.toml >trophy/Cargo.toml
  CARGO_PROFILE_DEV_DEBUG=false cargo test --quiet --manifest-path trophy/Cargo.toml
}

check_npm() { node "$DOTS_ROOT/tests/client/packed.ts" "$dist"/*.tgz; }

check_recipes() {
  "$DOTS_ROOT/scripts/setup.sh" chromium
  node "$DOTS_ROOT/tests/client/recipes.ts" "$dist"/*.tgz
}

# A contract on the newest SDK, which our crates do not resolve beside, calls a match by the Wasm's own interface.
check_import() {
  cp -R "$DOTS_ROOT/tests/import" import
  cp "$dist"/contracts/*.wasm import
  CARGO_PROFILE_DEV_DEBUG=false cargo test --quiet --manifest-path import/Cargo.toml
}

check_rebuild() {
  grep -q "$(shasum --algorithm 256 "$dist/contracts/source.tar.gz" | cut -d' ' -f1)" "$dist/contracts/source.json"
  mkdir 'another folder'
  tar -xzf "$dist/contracts/source.tar.gz" -C 'another folder' --strip-components 1
  'another folder/scripts/build-contracts.sh'
  (cd 'another folder/target/wasm32v1-none/release' && shasum --check "$dist/contracts/SHA256SUMS")
}

# Our build of each contract, before it is optimised, is the Stellar CLI's own but for the metadata.
check_cli() {
  local package name
  if [[ $(stellar --version) != "stellar $DOTS_STELLAR_VERSION "* ]]; then
    say "Skipped: our build follows the Stellar CLI $DOTS_STELLAR_VERSION"
    return
  fi
  for package in $(list_contracts); do
    name=${package//-/_}.wasm
    (cd "$DOTS_ROOT" && CARGO_TARGET_DIR=target/contracts-by-cli with_wasm_target with_progress \
      stellar contract build --package "$package" --out-dir "$SANDBOX/by-cli" --optimize=false)
    node "$DOTS_ROOT/tests/contracts/same-but-metadata.ts" "$SANDBOX/by-cli/$name" "$DOTS_ROOT/target/contracts/built/$name"
  done
}

[ $# -gt 0 ] || set -- wasm plugin crates import npm recipes rebuild cli
for check in "$@"; do
  declare -F "check_$check" >/dev/null || die "unknown check: $check"
done
start_sandbox
fund alice
fund bob
for check in "$@"; do
  say "Checking: $check"
  "check_$check"
done
say "All checks passed"
