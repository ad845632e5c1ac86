//! Sealed cards: this machine's card key, and the hands that it opens.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use dots_match::{CardKey, Refusal, Seat, SeatKey, State};
use serde::{Deserialize, Serialize};

use super::{Match, seat_of};
use crate::error::{Error, Result};
use crate::files::{self, Fault};
use crate::stellar::Identity;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct KeyFile {
    version: u32,
    key: String,
}

impl Match<'_> {
    /// `state` as these seats know it, as far as this machine made their hidden moves.
    pub fn opened(&self, state: &State, seats: &[Seat]) -> Result<State> {
        let seats = if state.board.game().has_secrets { seats } else { &[] };
        seats.iter().try_fold(state.clone(), |state, &seat| {
            let key = card_key(&self.stellar.own_folder().join("card-key.json"))?;
            Ok(state.opened(&SeatKey { address: &self.address(), seat, key })?)
        })
    }

    /// As the seat on turn knows it, only for one who may move for it: a call shows its card to the RPC server.
    pub(super) fn opened_to_move(&self, state: &State, signer: &Identity) -> Result<State> {
        let turn = state.board.standing().turn;
        let player = state.players.as_ref().map(|players| players[turn.index()].as_str());
        if state.board.game().has_secrets && seat_of(state, signer, player).is_err() {
            return seat_of(state, signer, None).and(Err(Refusal::NotYourTurn.into()));
        }
        self.opened(state, &[turn])
    }
}

/// Makes the key if there is none. It never replaces one, since that would lose every sealed card.
fn card_key(path: &Path) -> Result<CardKey> {
    if fs::metadata(path).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        let mut key = [0; 32];
        getrandom::fill(&mut key).map_err(Error::failed)?;
        files::keep_first(path, &KeyFile { version: VERSION, key: hex::encode(key) })?;
    }
    let key = files::open(path, parse).map_err(|fault| {
        fault.advising("It holds the card key: restore it, or delete it and play on without its cards.")
    })?;
    key.ok_or(Error::failed("The card key was deleted just as it was made."))
}

fn parse(text: &str) -> std::result::Result<CardKey, Fault> {
    let file: KeyFile = files::versioned(text, VERSION)?;
    CardKey::parse(&file.key).or(Err(files::DAMAGED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_opens_and_another_version_does_not() {
        let sample = include_str!("../../samples/card-key-v1.json");
        assert_eq!(parse(sample).map(|key| key.0), Ok([7; 32]));
        assert!(parse(&sample.replace("\"version\": 1", "\"version\": 2")).is_err());
    }

    #[test]
    fn a_key_is_made_once_and_a_damaged_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("dots/card-key.json");
        assert_eq!(card_key(&path).unwrap().0, card_key(&path).unwrap().0);
        fs::write(&path, "{").unwrap();
        assert!(card_key(&path).is_err_and(|error| error.to_string().contains("card-key.json is damaged")));
        assert_eq!(fs::read_to_string(&path).unwrap(), "{");
    }
}
