#!/usr/bin/env bash
# Plays a whole match on a devnet and with keys of its own: through `stellar contract invoke` if there is a Stellar
# CLI, and otherwise through Stellar's JS SDK. It needs what `make demo` builds first.
set -euo pipefail
# shellcheck source=scripts/env.sh
source "$(dirname "$0")/env.sh"
# shellcheck source=scripts/sandbox.sh
source "$DOTS_ROOT/scripts/sandbox.sh"

play() { phase "Deploying a match and playing it" node "$DOTS_ROOT/scripts/demo/main.ts" "$DOTS_WASM_DIR/dots.wasm" "$@"; }

prefer_fit_stellar
if has_fit_stellar; then
  start_sandbox
  fund alice
  fund bob
  play cli
else
  start_devnet
  play sdk "$DEVNET_URL/rpc" "$DEVNET_PASSPHRASE"
  say "This was played through Stellar's JS SDK, since there is no Stellar CLI ${DOTS_STELLAR_VERSION%%.*} or later here."
  say "With one installed, the demo shows its commands. The README says how."
fi
