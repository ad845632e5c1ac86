#!/usr/bin/env bash
# Deploys a contract of contracts/manifest.txt to any network that the Stellar CLI knows, and prints its address.
# Where lumens are not free, it shows the total and asks first.
# Usage: deploy.sh NETWORK SOURCE CONTRACT [CONSTRUCTOR ARGUMENT...] [--yes]
#   deploy.sh local alice dots --grid_size 6 --player_one alice --player_two bob --match_id match-1
#   deploy.sh local alice chain-link
#   deploy.sh local alice arena [--token ADDRESS]      (stakes are in lumens by default)
set -euo pipefail
# shellcheck source=scripts/env.sh
source "$(dirname "$0")/env.sh"

contracts=$(list_contracts)
[ $# -ge 3 ] || die "usage: deploy.sh NETWORK SOURCE ${contracts//$'\n'/|} [CONSTRUCTOR ARGUMENT...] [--yes]"
grep -qxF -- "$3" <<<"$contracts" || die "unknown contract: $3 (there are ${contracts//$'\n'/, })"
run_operator deploy "$@"
