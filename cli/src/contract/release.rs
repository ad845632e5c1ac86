//! Whether a contract's code is trusted. Other code may have other rules.

use std::env;
use std::path::PathBuf;

use dots_match::{GAMES, GameInfo};
use serde_json::Value;

use super::Code;
use crate::error::{Error, Result};
use crate::output::{self, printable};
use crate::stellar::Stellar;

const HASHES: &str = include_str!("../../../contracts/released-hashes.json");

#[derive(Clone, Copy)]
pub enum Kind {
    /// Of any game.
    Match,
    Game(&'static GameInfo),
    Arena,
}

impl Kind {
    /// A release, a hash that the user named, or the user's own build, which another compiler gives another hash.
    pub fn is_trusted(self, stellar: &Stellar, hash: &str) -> bool {
        let released: Value = serde_json::from_str(HASHES).unwrap_or_default();
        let is_release =
            |name: &str| released[name].as_array().is_some_and(|hashes| hashes.iter().any(|it| it == hash));
        let is_built = |name: &str| {
            built(name)
                .is_some_and(|path| Code::in_file(&path).is_ok_and(|code| code.hash.to_string() == hash))
        };
        let names = match self {
            Self::Match => GAMES.iter().map(|game| game.name).collect(),
            Self::Game(game) => vec![game.name],
            Self::Arena => vec!["arena"],
        };
        names.iter().copied().any(is_release)
            || stellar.trusted.iter().any(|named| named == hash)
            || !stellar.released_only && names.into_iter().any(is_built)
    }
}

/// A contract's file in the folder that the user names, or where `make build` and `make dist` put it beside
/// this program.
pub fn built(contract: &str) -> Option<PathBuf> {
    let root = env::current_exe().ok().and_then(|program| Some(program.parent()?.parent()?.to_owned()));
    let beside =
        root.into_iter().flat_map(|root| [root.join("wasm32v1-none/release"), root.join("contracts")]);
    let named = env::var_os("DOTS_WASM_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let name = contract.replace('-', "_") + ".wasm";
    named.into_iter().chain(beside).map(|folder| folder.join(&name)).find(|path| path.is_file())
}

/// Warns of other code, or refuses it under `--released-only`. `what` begins the sentence.
pub fn vet(stellar: &Stellar, kind: Kind, what: &str, hash: &str) -> Result<()> {
    if kind.is_trusted(stellar, hash) {
        return Ok(());
    }
    let finding = printable(&format!(
        "{what} is not a release that this program knows, so its rules may differ. Its hash is {hash}."
    ));
    if stellar.released_only {
        return Err(Error::Failed(finding));
    }
    output::note(format_args!("warning: {finding}"));
    Ok(())
}
