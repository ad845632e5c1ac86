# Every target installs what it needs into a per-user cache; see scripts/setup.sh.
SHELL := bash
.NOTPARALLEL:
.DEFAULT_GOAL := build

# Puts the cached tools on PATH for one command.
WITH_TOOLS := source scripts/env.sh && prefer_fit_stellar &&
DEVNET_PORT ?= 8000
TESTED := --workspace --exclude dots-devnet --exclude testkit-devnet --exclude dots-fuzz
MAKEFLAGS += --no-print-directory

# $(call beside_devnet,TARGET) makes a target while the devnet compiles. The devnet gives way, and so fills the time that
# the other spends on downloads and on single threads. A pipe joins the two so that Ctrl-C reaches both.
beside_devnet = build() { nice -n 5 $(MAKE) devnet-binary >&2 | $(MAKE) $(1); } && set -o pipefail && \
	$(WITH_TOOLS) phase 'Building everything' build

.PHONY: build contracts stellar plugin debug-plugin devnet-binary quick-devnet yardsticks client site demo-parts demo devnet play \
	test test-rust test-web lint bench bench-bots bench-instant bench-live dist load load-live test-slow check-dist mutants fuzz disputes exhaustive \
	docs simulate simulate-faults

build: contracts stellar plugin

contracts:
	@scripts/setup.sh wasm-target wasm-opt
	@$(WITH_TOOLS) phase 'Building the contracts' scripts/build-contracts.sh

stellar:
	@scripts/setup.sh stellar

plugin:
	@$(WITH_TOOLS) phase 'Building target/release/stellar-dots' with_progress cargo build --release --package stellar-dots

devnet-binary:
	@$(WITH_TOOLS) phase 'Building the devnet' with_progress cargo build --package dots-devnet

quick-devnet:
	@$(WITH_TOOLS) phase 'Building an optimised devnet' with_progress \
		cargo build --config .cargo/quick-devnet.toml --package dots-devnet

yardsticks:
	@scripts/build-contracts.sh bench-floor bench-naive

client: contracts
	@scripts/setup.sh packages
	@$(WITH_TOOLS) phase 'Building the npm client' scripts/build-web.sh

site: client
	@$(WITH_TOOLS) phase 'Building the site' with_progress npm run --silent --prefix web/app build

# Without a Stellar CLI, the demo needs the JS SDK.
demo-parts:
	@scripts/setup.sh wasm-target wasm-opt
	@$(WITH_TOOLS) { has_fit_stellar || scripts/setup.sh packages; }
	@$(WITH_TOOLS) phase 'Building the contract' scripts/build-contracts.sh dots

demo:
	@$(call beside_devnet,demo-parts)
	@scripts/demo.sh

devnet: devnet-binary
	@target/debug/dots-devnet --port $(DEVNET_PORT) $(DEVNET_FLAGS)

play:
	@$(call beside_devnet,site)
	@scripts/play.sh

test: test-rust test-web

# The devnet goes alone, so that its host is built without the test features of the contracts' SDK.
test-rust: contracts stellar yardsticks devnet-binary
	$(WITH_TOOLS) cargo test --quiet --package dots-devnet -- --include-ignored
	$(WITH_TOOLS) cargo test --quiet $(TESTED) -- --include-ignored

# The build that the plugin's Rust tests use, which spares the other tests a release build.
debug-plugin:
	@$(WITH_TOOLS) phase 'Building target/debug/stellar-dots' with_progress cargo test --no-run $(TESTED) --test plugin

# Each test file is a process of its own, so Node's cache saves compiling the SDK for each.
test-web: stellar debug-plugin site devnet-binary
	@scripts/setup.sh chromium firefox nostr-relay
	$(WITH_TOOLS) NODE_COMPILE_CACHE="$(CURDIR)/target/node-cache" npm test

# Matches at a real network's five seconds a ledger, and one on a large board. They use the release plugin.
test-slow: build site devnet-binary
	@scripts/setup.sh chromium
	$(WITH_TOOLS) DOTS_PLUGIN="$(CURDIR)/target/release/stellar-dots" npm run --prefix tests test:slow

lint: client
	@scripts/setup.sh shellcheck ruff
	$(WITH_TOOLS) node tests/layers/check.ts
	cargo fmt --all --check
	cargo clippy --quiet --workspace --all-targets --features dots-fuzz/libfuzzer,dots-bots/training -- -D warnings
	scripts/docs.sh rust
	$(WITH_TOOLS) shellcheck --external-sources scripts/*.sh .ci/run
	$(WITH_TOOLS) ruff check --quiet && ruff format --check --quiet
	$(WITH_TOOLS) npm run lint
	$(WITH_TOOLS) npm run typecheck
	$(WITH_TOOLS) node tests/client/example-types.ts

bench: contracts yardsticks
	@cargo run --quiet --package dots-bench

bench-bots:
	@scripts/bench-bots.sh

bench-instant: client devnet-binary
	@$(WITH_TOOLS) node tests/bench/instant.ts

bench-live: client devnet-binary
	@$(WITH_TOOLS) node tests/bench/live.ts

# LOAD_FLAGS is the number of players, then the milliseconds between their arrivals.
load-live: client devnet-binary
	@$(WITH_TOOLS) node tests/bench/live-load.ts $(LOAD_FLAGS)

load: devnet-binary
	@scripts/build-contracts.sh dots
	@scripts/setup.sh packages
	@$(WITH_TOOLS) node tests/devnet/load.ts $(LOAD_FLAGS)

docs: client
	@scripts/docs.sh

dist: build site
	@scripts/dist.sh

check-dist: dist devnet-binary
	@scripts/check-dist.sh

mutants:
	@scripts/setup.sh cargo-mutants
	$(WITH_TOOLS) cargo mutants --workspace $(MUTANTS_FLAGS)

fuzz:
	@scripts/fuzz.sh

# Instant play's honest player against a random cheat. DISPUTES_FLAGS is the number of games, then the first seed.
disputes:
	@cargo run --quiet --profile soak --package testkit-channel -- $(DISPUTES_FLAGS)

# The same player against every order of a cheat's acts. EXHAUSTIVE_FLAGS keeps the searches whose names hold that text.
exhaustive:
	@cargo run --quiet --profile soak --package testkit-exhaustive -- $(EXHAUSTIVE_FLAGS)

# The whole client against a cheat and faults, in simulated time. SIMULATE_FLAGS takes --first, --seeds,
# --workers, --trace and --without.
simulate: client quick-devnet
	@$(WITH_TOOLS) node tests/simulation/simulate.ts $(SIMULATE_FLAGS)

# Takes each of the client's defences out, and fails unless the simulation notices.
simulate-faults: client quick-devnet
	@$(WITH_TOOLS) node --test tests/simulation/slow/defences.test.ts
