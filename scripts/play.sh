#!/usr/bin/env bash
# Serves the web app with a devnet and a watchtower of its own, until interrupted. `make play` builds them first.
# PLAY_PORT is the app's port (default 4173, or the next free one; 0 takes any).
set -euo pipefail
# shellcheck source=scripts/env.sh
source "$(dirname "$0")/env.sh"
# shellcheck source=scripts/sandbox.sh
source "$DOTS_ROOT/scripts/sandbox.sh"

site=${DOTS_SITE:-$DOTS_ROOT/web/app/dist}
port=${PLAY_PORT:-4173}
[ -f "$site/index.html" ] || die "the app is not built; run: make play"
if ! [[ $port =~ ^[0-9]{1,5}$ ]] || ((10#$port > 65535)); then die "PLAY_PORT must be a number from 0 to 65535"; fi

stop_all() {
  stop_child "${server:-}"
  stop_child "$watchtower"
  stop_sandbox
}

start_devnet
say "Uploading the games, deploying the arena and Chain Link, and stocking the pool for live games"
node "$DOTS_ROOT/scripts/operator/play.ts" "$DEVNET_URL" "$DEVNET_PASSPHRASE" "$SANDBOX/site" "$SANDBOX/key"

XDG_STATE_HOME=$SANDBOX/state node "$DOTS_ROOT/web/client/dist/watchtower/command.js" \
  "$SANDBOX/site/config.json" --key-file "$SANDBOX/key" >&2 &
watchtower=$!
trap stop_all EXIT

mkfifo "$SANDBOX/address"
node "$DOTS_ROOT/web/app/scripts/serve.ts" "$SANDBOX/site" "$port" >"$SANDBOX/address" &
server=$!
read -r address <"$SANDBOX/address" || die "the app's server did not start"
say "Ready. Ctrl-C stops the app, the watchtower and the devnet, which forgets its matches."
echo "Play at $address"
wait "$server"
