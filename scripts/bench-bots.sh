#!/usr/bin/env bash
# Measures the bots and the solver in CPU time, and fails if a target is missed. See docs/bots.md.
# Usage: [RIVAL=COMMIT] bench-bots.sh [PART...]   (any of ALL_PARTS below; default: all)
set -euo pipefail
# shellcheck source=scripts/env.sh
source "$(dirname "$0")/env.sh"

OPEN_SPIEL_VERSION=2.0.2
# The commit whose expert is the one to beat. Default: the last release.
RIVAL=${RIVAL:-da9aa37}
ALL_PARTS=(levels rival five-by-five network pace solver exact open-spiel three-by-five four-by-four)
ALL_PARTS+=(perfect past-the-book book chromium wasm wild-dots)
venv=$DOTS_CACHE/open-spiel-$OPEN_SPIEL_VERSION
bench=${CARGO_TARGET_DIR:-$DOTS_ROOT/target}/release/examples/bots-bench

setup_open_spiel() {
  if "$venv/bin/python" -c 'import pyspiel' 2>/dev/null; then return; fi
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
    die "OpenSpiel needs python3, version 3.11 or later"
  say "Installing OpenSpiel $OPEN_SPIEL_VERSION into $venv"
  python3 -m venv --clear "$venv"
  # Its C++ core needs none of the Python packages that it lists.
  "$venv/bin/pip" install --quiet --disable-pip-version-check --no-deps "open_spiel==$OPEN_SPIEL_VERSION"
}

build_bench() { cargo build --quiet --release --package dots-bots --features training --example bots-bench; }

# It gets today's `seat`, so that both sides speak alike.
play_rival() {
  local tree=$DOTS_ROOT/target/rival
  rm -rf "$tree" && mkdir -p "$tree" &&
    git archive "$RIVAL" | tar -x -C "$tree" &&
    cp crates/bots/bench/seat.rs "$tree/crates/bots/bench/" &&
    (cd "$tree" && CARGO_TARGET_DIR=target build_bench) &&
    "$bench" rival "$tree/target/release/examples/bots-bench"
}

run_part() {
  if [ "$1" = open-spiel ]; then
    "$venv/bin/python" "$DOTS_ROOT/crates/bots/bench/against_open_spiel.py" "$bench"
  elif [ "$1" = rival ]; then
    play_rival
  elif [ "$1" = chromium ]; then
    node tests/browser/bench/perfect.ts
  elif [ "$1" = wasm ]; then
    node tests/browser/bench/wasm.ts "$bench"
  else
    "$bench" "$1"
  fi
}

if [ $# -eq 0 ]; then set -- "${ALL_PARTS[@]}"; fi
for part; do
  printf '%s\n' "${ALL_PARTS[@]}" | grep -qxF -- "$part" ||
    die "no part is called '$part'; the parts are: ${ALL_PARTS[*]}"
  if [ "$part" = open-spiel ]; then setup_open_spiel; fi
  if [[ $part = chromium || $part = wasm ]]; then make -C "$DOTS_ROOT" site && "$DOTS_ROOT/scripts/setup.sh" chromium; fi
done

cd "$DOTS_ROOT"
build_bench
missed=()
for part; do
  run_part "$part" || missed+=("$part")
done
[ ${#missed[@]} -eq 0 ] || die "failed, or missed a target: ${missed[*]}"
