#!/usr/bin/env bash
# Puts the contracts on a network that the Stellar CLI knows, and writes a site for them. It shows the total and asks
# first. Run it again to finish after an interruption, or to renew the rent. docs/deploying.md has the options.
# Usage: host.sh NETWORK SOURCE FOLDER [--yes] [--days N] [--token ADDRESS] [--public-rpc URL] [--relay URL]...
#                [--wallet-connect PROJECT_ID] [--wasm-dir FOLDER] [--replace] [--pool N]
#        host.sh FOLDER --relay URL...        a site for casual games only, which needs no network and no lumens
#        host.sh NETWORK FOLDER --status      says when each piece expires
set -euo pipefail
# shellcheck source=scripts/env.sh
source "$(dirname "$0")/env.sh"

[ -f "${DOTS_SITE:-$DOTS_ROOT/web/app/dist}/index.html" ] || make --no-print-directory -C "$DOTS_ROOT" site >&2
run_operator host "$@"
