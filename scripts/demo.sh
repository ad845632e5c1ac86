#!/usr/bin/env bash
# Plays a whole match through `stellar contract invoke`, on a devnet and with identities of its own.
# It needs what `make demo` builds first.
set -euo pipefail
# shellcheck source=scripts/env.sh
source "$(dirname "$0")/env.sh"
# shellcheck source=scripts/sandbox.sh
source "$DOTS_ROOT/scripts/sandbox.sh"

start_sandbox
say "Funding alice and bob"
fund alice
fund bob
lumens=$(stellar contract id asset --asset native)

# What the two players hold between them, in stroops.
holdings() {
  local player total=0 balance
  for player in alice bob; do
    balance=$(stellar contract invoke --quiet --id "$lumens" --source alice -- balance --id "$player")
    total=$((total + ${balance//\"/}))
  done
  echo "$total"
}

xlm() { printf '%d.%07d XLM' $(($1 / 10000000)) $(($1 % 10000000)); }

# call PLAYER FUNCTION ARGUMENT...
call() {
  printf '\n$ stellar contract invoke --id match --source %s -- %s\n' "$1" "${*:2}" | sed "s/\[[^ ]*/'&'/g"
  stellar contract invoke --quiet --id match --source "$1" -- "${@:2}"
  stellar dots show match
}

play() { call "$1" play --submitter "$1" --from "$2" --to "$3"; }

say "Uploading dots.wasm and deploying a match"
at_start=$(holdings)
code=$(stellar contract upload --quiet --source alice --wasm "$DOTS_WASM_DIR/dots.wasm")
uploaded=$(holdings)
stellar contract deploy --quiet --source alice --wasm-hash "$code" --alias match \
  -- --grid_size 3 --player_one alice --player_two bob --match_id match-1 >/dev/null
deployed=$(holdings)

play alice '[0,0]' '[1,0]'
play bob '[0,0]' '[0,1]'
play alice '[0,1]' '[1,1]'
play bob '[1,0]' '[1,1]'
play bob '[1,0]' '[2,0]'
play alice '[0,1]' '[0,2]'
play bob '[1,2]' '[2,2]'
play alice '[2,1]' '[2,2]'
play bob '[2,0]' '[2,1]'
call alice play_turn --submitter alice --edges '[[[1,1],[2,1]],[[1,1],[1,2]],[[0,2],[1,2]]]'
finished=$(holdings)

# A view's answer, with names in place of addresses and without JSON's punctuation.
view() {
  stellar contract invoke --quiet --id match --source alice -- "$1" |
    sed "s/$(stellar keys address alice)/alice/; s/$(stellar keys address bob)/bob/; s/[\"{}]//g; s/:/ /g" |
    tr , '\n' | sort | paste -sd, - | sed 's/,/, /'
}

score=$(view get_score)
winner=$(view get_winner)
echo
echo "Score:  $score"
echo "Winner: $winner"
echo "Fees:   $(xlm $((deployed - finished))) for all the moves"
echo "        $(xlm $((uploaded - deployed))) to deploy the match, nearly all of it rent"
echo "        $(xlm $((at_start - uploaded))) to upload the code, once for every match on a network"
echo "        The devnet charges the Soroban SDK's rates, which overstate rent: see docs/costs.md."
