#!/usr/bin/env bash
# Builds the references into target/doc. Any warning, such as a broken link, fails it.
# Usage: docs.sh [rust] [typescript]   (default: both; the second needs `make client`)
set -euo pipefail
# shellcheck source=scripts/env.sh
source "$(dirname "$0")/env.sh"
cd "$DOTS_ROOT"

# The crates that other projects depend on.
crates=(dots-interface dots-table{,-interface,-rules} dots-{bots,channel,coach,match,move-log})
features=
for contract in $(list_contracts); do
  for manifest in "contracts/$contract"/{.,rules,interface}/Cargo.toml; do
    [ ! -f "$manifest" ] || crates+=("$(sed -n 's/^name = "\(.*\)"/\1/p' "$manifest" | head -n 1)")
  done
  if grep -q '^testutils' "contracts/$contract/Cargo.toml"; then features+=" $contract/testutils"; fi
done

build_rust() {
  say "Building target/doc/dots_interface/index.html and the other crates' pages"
  local findings file line status=0
  findings=$(RUSTDOCFLAGS='-D warnings --force-warn missing_docs' cargo doc --quiet --keep-going --locked --no-deps --lib \
    --message-format short "${crates[@]/#/--package=}" --features "$features" 2>&1) ||
    die "$findings"
  # The SDK's macros make items without docs, so the interface crates cannot turn on `missing_docs` as the others do.
  while IFS=: read -r file line _; do
    if sed -n "${line}p" "$file" | grep -Eq '#\[(soroban_sdk::)?contract|^game_(client|error)!'; then continue; fi
    echo "error: $file:$line has no doc comment" >&2
    status=1
  done < <(grep '^contracts/[a-z/-]*interface/src/.*missing documentation' <<<"$findings")
  return "$status"
}

build_typescript() {
  say "Building target/doc/typescript/index.html"
  [ scripts/docs/node_modules/.package-lock.json -nt scripts/docs/package-lock.json ] ||
    with_progress npm ci --prefix scripts/docs
  with_progress scripts/docs/node_modules/.bin/typedoc --options scripts/docs/typedoc.json
}

[ $# -gt 0 ] || set -- rust typescript
for part in "$@"; do
  declare -F "build_$part" >/dev/null || die "unknown reference: $part"
  "build_$part"
done
