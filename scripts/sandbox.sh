# shellcheck shell=bash
# Source this after env.sh, for a devnet and CLI settings that end with the script.

DEVNET_PASSPHRASE='Standalone Network ; February 2017'

# Starts a devnet on a free port, and sets SANDBOX, a temporary folder, and DEVNET_URL.
start_devnet() {
  SANDBOX=$(mktemp -d)
  trap stop_sandbox EXIT
  trap 'exit 130' INT TERM
  mkfifo "$SANDBOX/announcement"
  "$DOTS_ROOT/target/debug/dots-devnet" --port 0 >"$SANDBOX/announcement" &
  sandbox_devnet=$!
  exec {sandbox_pipe}<"$SANDBOX/announcement"
  read -r -u "$sandbox_pipe" _ _ DEVNET_URL || die "the devnet did not start"
  say "A devnet is listening on $DEVNET_URL"
}

# Starts a devnet. From then on `stellar` uses it as its network `local`, and never sees the user's identities.
start_sandbox() {
  start_devnet
  prefer_fit_stellar
  unset "${!STELLAR_@}" "${!SOROBAN_@}"
  export XDG_CONFIG_HOME=$SANDBOX/config XDG_DATA_HOME=$SANDBOX/data STELLAR_NO_UPDATE_CHECK=1
  # The CLI also reads the nearest `.env` in the working directory or its parents.
  cd "$SANDBOX" || exit
  touch .env
  stellar network add local --rpc-url "$DEVNET_URL/rpc" --network-passphrase "$DEVNET_PASSPHRASE"
  export STELLAR_NETWORK=local
}

# Ends a child process, if it still runs, and waits for it.
stop_child() { kill "$1" 2>/dev/null && wait "$1" 2>/dev/null || true; }

stop_sandbox() {
  stop_child "$sandbox_devnet"
  rm -rf "$SANDBOX"
}

# Makes a funded identity. Not `generate --fund`, which exits 0 when the funding fails.
fund() {
  stellar keys generate --quiet "$1"
  stellar keys fund --quiet "$1"
}
