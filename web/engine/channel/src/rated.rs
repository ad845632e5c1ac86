//! How a rated game starts and is closed. `now_ms` and `now` are by the ledger's clock.

use alloc::string::String;
use alloc::vec::Vec;

use dots_channel::Site;
use dots_channel::live::{self, Account, Terms};
use dots_match::{Error, wire};
use dots_web_glue::failure::to_json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::live::{array, read_terms};
use crate::{Outcome, chain, seat};

fn account(text: &str) -> Outcome<Account> {
    Ok(wire::read(text, "An account")?)
}

/// Null, or why this key could not start a game for this stake.
#[wasm_bindgen]
pub fn unfitness(own: &str, key: &[u8], stake: &str, now: u64) -> Outcome<String> {
    let stake = stake.parse().map_err(|_| Error::bad_input("That stake is too large."))?;
    Ok(to_json(account(own)?.check(&array(key)?, stake, now).err()))
}

/// The domain of this round of a pooled match. `keys` are by seat, joined.
#[wasm_bindgen]
pub fn domain_of(network: &[u8], contract: &[u8], round: u32, keys: &[u8]) -> Outcome<Vec<u8>> {
    let (one, two) = keys.split_at(keys.len() / 2);
    let site = Site { network: array(network)?, contract: array(contract)? };
    Ok(site.domain(round, &[array(one)?, array(two)?]).into())
}

/// The preset of a room with these terms.
#[wasm_bindgen]
pub fn preset_in(terms: &[u8]) -> Outcome<String> {
    Ok(to_json(read_terms(terms)?.preset()))
}

#[wasm_bindgen]
pub struct Handshake(live::Handshake);

#[wasm_bindgen]
impl Handshake {
    pub fn visit(secret: &[u8], network: &[u8], name: &[u8]) -> Outcome<Handshake> {
        Ok(Self(live::Handshake::new(&array(secret)?, array(network)?, array(name)?)))
    }

    pub fn on(
        secret: &[u8],
        network: &[u8],
        terms: &[u8],
        guest: Option<Vec<u8>>,
        rating: Option<u16>,
    ) -> Outcome<Handshake> {
        let guest = guest.as_deref().map(array).transpose()?;
        Ok(Self(live::Handshake::on(&array(secret)?, array(network)?, read_terms(terms)?, guest, rating)))
    }

    pub fn name(&self) -> Vec<u8> {
        self.0.name().into()
    }

    pub fn preset(&self) -> String {
        to_json(self.0.room().map(Terms::preset))
    }

    pub fn is_host(&self) -> bool {
        self.0.is_host()
    }

    pub fn want(&mut self, player: &[u8], now_ms: u64) -> Outcome {
        self.0.want(array(player)?, now_ms);
        Ok(())
    }

    pub fn withdraw(&mut self) {
        self.0.withdraw();
    }

    pub fn decline(&mut self, player: &[u8]) -> Outcome {
        self.0.decline(array(player)?);
        Ok(())
    }

    pub fn wishes(&self, now_ms: u64) -> String {
        to_json(self.0.wishes(now_ms))
    }

    pub fn announce(&mut self, contract: &[u8], round: u32) -> Outcome {
        self.0.announce(array(contract)?, round);
        Ok(())
    }

    pub fn hear(&mut self, message: &[u8], now_ms: u64) -> bool {
        self.0.hear(message, now_ms)
    }

    pub fn message(&mut self, now_ms: u64) -> Option<Vec<u8>> {
        self.0.message(now_ms)
    }

    pub fn step(&mut self, now_ms: u64) -> String {
        to_json(self.0.step(now_ms))
    }

    /// `{ Ok }` with an offer or null, or `{ Err }` with why this side is unfit.
    pub fn propose(&mut self, own: &str, theirs: &str, now_ms: u64) -> Outcome<String> {
        Ok(to_json(self.0.propose(&account(own)?, &account(theirs)?, now_ms)))
    }

    pub fn sign(&mut self) {
        self.0.sign();
    }

    pub fn start_over(&mut self, now_ms: u64) {
        self.0.start_over(now_ms);
    }
}

#[wasm_bindgen]
pub struct Closing(dots_channel::Closing);

#[wasm_bindgen]
impl Closing {
    pub fn open(seat_number: u32, expires_at: u64) -> Outcome<Closing> {
        Ok(Self(dots_channel::Closing::new(seat(seat_number)?, expires_at)))
    }

    pub fn next(&mut self, stored: &str, holds_log: bool, now: u64) -> Outcome<String> {
        Ok(to_json(self.0.next(&chain(stored)?, holds_log, now)))
    }
}
