//! dots-channel, for the npm client. It is apart from the engine, so that a local game loads no ed25519.
//!
//! `stored` is what `dots_web_glue::state::from_contract` reads, and `now` is in Unix seconds.
#![cfg_attr(target_family = "wasm", no_std)]

extern crate alloc;

mod live;
mod rated;
mod tower;

use alloc::string::String;
use alloc::vec::Vec;

use dots_channel::{DueCall, Record, Site};
use dots_match::{Error, Refusal, Seat, State, TimeControl};
use dots_web_glue::failure::{Failure, to_json};
use dots_web_glue::request;
use dots_web_glue::state::{from_contract, match_state};
use dots_web_runtime as _;
use wasm_bindgen::prelude::wasm_bindgen;

type Outcome<T = ()> = Result<T, Failure>;

fn chain(stored: &str) -> Outcome<State> {
    Ok(from_contract(stored)?.ok_or_else(|| Error::bad_input("The state lacks its channel."))?)
}

fn record(text: &str) -> Outcome<Record> {
    Record::from_text(text).map_err(bad_save)
}

fn bad_save(error: Error) -> Failure {
    Failure::new("bad-save", error)
}

fn seat(number: u32) -> Outcome<Seat> {
    Ok(request::seat(number)?)
}

/// A pooled match's clock for the whole game, from the arena's numbers.
fn control(game_seconds: u32, increment_seconds: u32) -> Option<TimeControl> {
    // Only a key that no client of ours holds can have signed a clock that is out of range.
    TimeControl::new(None, Some(game_seconds).filter(|seconds| *seconds > 0), Some(increment_seconds)).ok()?
}

#[wasm_bindgen]
pub struct Spectator(dots_channel::Spectator);

#[wasm_bindgen]
impl Spectator {
    pub fn open(stored: &str, now: u64) -> Outcome<Spectator> {
        Ok(Self(dots_channel::Spectator::new(chain(stored)?, now)))
    }

    pub fn pool(&mut self, game_seconds: u32, increment_seconds: u32) {
        self.0.pool(control(game_seconds, increment_seconds));
    }

    pub fn read(&mut self, stored: &str, now: u64) -> Outcome {
        self.0.read(chain(stored)?, now);
        Ok(())
    }

    pub fn hear(&mut self, message: &[u8], since: Option<u64>, now: u64) -> bool {
        self.0.hear(message, since, now)
    }

    pub fn relay(&mut self, is_reachable: bool, now: u64) {
        self.0.relay(is_reachable, now);
    }

    pub fn absent(&mut self, now: u64) {
        self.0.absent(now);
    }

    /// As `Player::next`, with no call by a key.
    pub fn rescue(&mut self, seat_number: u32, player: &str, now: u64) -> Outcome<String> {
        Ok(calls(self.0.rescue(seat(seat_number)?, now), player, player))
    }

    pub fn has_stake_in(&self, seat_number: u32) -> Outcome<bool> {
        Ok(self.0.has_stake_in(seat(seat_number)?))
    }

    pub fn view(&self, address: String) -> String {
        match_state(&self.0.view(), Some(address))
    }
}

#[wasm_bindgen]
pub struct Player(dots_channel::Player);

#[wasm_bindgen]
impl Player {
    /// Without a `saved` record, it begins one. `site` is the network's id, then the contract's.
    pub fn open(
        seat_number: u32,
        secret: &[u8],
        saved: Option<String>,
        stored: &str,
        site: &[u8],
        now: u64,
    ) -> Outcome<Player> {
        let ((&[secret], []), (&[network, contract], [])) = (secret.as_chunks(), site.as_chunks()) else {
            return Err(Error::bad_input("A player needs a key of 32 bytes, and a site of 64.").into());
        };
        let (seat, chain, site) = (seat(seat_number)?, chain(stored)?, Site { network, contract });
        Ok(Self(match saved {
            Some(saved) => dots_channel::Player::resume(seat, &secret, record(&saved)?, chain, site, now)
                .map_err(bad_save)?,
            None => dots_channel::Player::begin(seat, &secret, chain, site, now)?,
        }))
    }

    /// The record with which a seat begins a round of a pooled match.
    pub fn seated(
        secret: &[u8],
        round: u32,
        game_seconds: u32,
        increment_seconds: u32,
        now: u64,
    ) -> Outcome<String> {
        let control = control(game_seconds, increment_seconds);
        Ok(dots_channel::Player::seated(&live::array(secret)?, round, control, now).to_text())
    }

    pub fn tell_time(&mut self, now_ms: u64) {
        self.0.tell_time(now_ms);
    }

    pub fn has_flagged(&self) -> bool {
        self.0.has_flagged()
    }

    pub fn can_resign(&self) -> bool {
        self.0.can_resign()
    }

    pub fn resign(&mut self, now: u64) -> Outcome {
        Ok(self.0.resign(now)?)
    }

    pub fn fork(&self) -> Player {
        Self(self.0.clone())
    }

    pub fn round(&self) -> u32 {
        self.0.round()
    }

    pub fn has_domain(&self) -> bool {
        self.0.has_domain()
    }

    pub fn since(&self) -> u64 {
        self.0.since()
    }

    pub fn record(&self) -> String {
        self.0.record().to_text()
    }

    pub fn adopt(&mut self, saved: &str, now: u64) -> Outcome {
        self.0.adopt(record(saved)?, now).map_err(bad_save)
    }

    pub fn read(&mut self, stored: &str, is_overdue: bool, now: u64) -> Outcome {
        self.0.read(chain(stored)?, is_overdue, now);
        Ok(())
    }

    pub fn hear(&mut self, message: &[u8], since: Option<u64>, now: u64) -> bool {
        self.0.hear(message, since, now)
    }

    pub fn absent(&mut self, now: u64) {
        self.0.absent(now);
    }

    pub fn hide(&mut self, is_hidden: bool) {
        self.0.hide(is_hidden);
    }

    pub fn forgive_late_posts(&mut self, are_forgiven: bool) {
        self.0.forgive_late_posts(are_forgiven);
    }

    pub fn offering(&mut self, is_offering: bool, now: u64) {
        self.0.offering(is_offering, now);
    }

    pub fn relay(&mut self, is_reachable: bool, now: u64) {
        self.0.relay(is_reachable, now);
    }

    /// The moves were decided on the view of this `revision`.
    pub fn play(&mut self, moves: &str, revision: u32, now: u64) -> Outcome {
        let moves = request::turn(self.view_at(revision)?.board.game(), moves)?;
        Ok(self.0.play(&moves, now)?)
    }

    pub fn go_on_chain(&mut self) {
        self.0.go_on_chain();
    }

    pub fn ask_draw(&mut self) -> Outcome {
        Ok(self.0.ask_draw()?)
    }

    pub fn decline_draw(&mut self) -> Outcome {
        Ok(self.0.decline_draw()?)
    }

    pub fn require_draw_asked(&self, revision: u32) -> Outcome {
        self.view_at(revision)?;
        Ok(self.0.require_draw_asked()?)
    }

    pub fn is_active(&self) -> bool {
        self.0.is_active()
    }

    pub fn is_done(&self) -> bool {
        self.0.is_done()
    }

    pub fn is_obsolete(&self) -> bool {
        self.0.is_obsolete()
    }

    pub fn view(&self, address: String) -> String {
        match_state(&self.0.view(), Some(address))
    }

    pub fn message(&self) -> Option<Vec<u8>> {
        self.0.message()
    }

    /// Null, or the purpose of what is due, its call by the player and, unless that must sign, its call by the key.
    pub fn next(&mut self, player: &str, key: &str, now: u64) -> String {
        let due = self.0.next(now);
        calls(due, player, key)
    }

    pub fn catch_up(&mut self, player: &str, key: &str) -> String {
        calls(self.0.catch_up(), player, key)
    }
}

impl Player {
    fn view_at(&self, revision: u32) -> Result<State, Error> {
        Some(self.0.view()).filter(|view| view.revision() == revision).ok_or(Refusal::StaleRevision.into())
    }
}

fn calls(due: Option<DueCall>, player: &str, key: &str) -> String {
    to_json(due.map(|due| (due.purpose(), due.call(player), due.call(key).filter(|_| !due.needs_player()))))
}
