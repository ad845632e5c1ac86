#!/usr/bin/env bash
# Gathers what `make dist` has built into dist/.
set -euo pipefail
# shellcheck source=scripts/env.sh
source "$(dirname "$0")/env.sh"
cd "$DOTS_ROOT"

rm -rf dist
mkdir -p dist/contracts dist/bin
for contract in $(list_contracts); do cp "$DOTS_WASM_DIR/${contract//-/_}.wasm" dist/contracts/; done
# A contract's hash on the network is the SHA-256 of its file.
(cd dist/contracts && shasum --algorithm 256 ./*.wasm | sed 's|\./||' >SHA256SUMS)
# SEP-58's source archive. Its hash cannot be in the Wasm, since the archive lists the Wasm's.
if [ -e .git ]; then
  git diff --quiet HEAD || say "The source archive is the last commit, without your changes since"
  git archive --prefix=dots-and-boxes/ --output dist/contracts/source.tar.gz HEAD
  printf '{"source_sha256": "%s"}\n' "$(shasum --algorithm 256 dist/contracts/source.tar.gz | cut -d' ' -f1)" \
    >dist/contracts/source.json
fi
npm pack --silent --pack-destination dist ./web/client >/dev/null
cp -R web/app/dist dist/site
cp target/release/stellar-dots dist/bin/
cp LICENSE dist/
# The plugin and the site both hold the opening book.
cp crates/bots/books/LICENSE dist/LICENSE.book
say "Wrote dist/"
cat dist/contracts/SHA256SUMS
