//! The watchtower's decisions, and its caps.

use alloc::string::String;
use alloc::vec::Vec;

use dots_channel::Caps;
use dots_web_glue::failure::to_json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Outcome, bad_save, chain};

#[wasm_bindgen]
pub struct Tower(dots_channel::Tower);

#[wasm_bindgen]
impl Tower {
    pub fn open(stored: &str, has_stake: bool, now: u64) -> Outcome<Tower> {
        let tower = dots_channel::Tower::new(chain(stored)?, now);
        Ok(Self(if has_stake { tower.with_stake() } else { tower }))
    }

    pub fn pooled(self, abandoned_at: Option<u64>) -> Tower {
        Self(self.0.pooled(abandoned_at))
    }

    pub fn has_round_passed(&self) -> bool {
        self.0.has_round_passed()
    }

    pub fn posted(&mut self) {
        self.0.posted();
    }

    pub fn read(&mut self, stored: &str, is_overdue: bool, now: u64) -> Outcome {
        self.0.read(chain(stored)?, is_overdue, now);
        Ok(())
    }

    pub fn hear(&mut self, message: &[u8], now: u64) -> bool {
        self.0.hear(message, now)
    }

    pub fn proof(&self) -> Option<Vec<u8>> {
        self.0.proof().map(Vec::from)
    }

    /// Null, or the purpose of what is due and its call.
    pub fn next(&self, sender: &str, now: u64) -> String {
        to_json(self.0.next(now).map(|due| (due.purpose(), due.call(sender))))
    }

    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    pub fn is_done(&self) -> bool {
        self.0.is_done()
    }
}

#[wasm_bindgen]
pub struct Budget(dots_channel::Budget);

#[wasm_bindgen]
impl Budget {
    pub fn open(saved: Option<String>, matches: usize, per_day: u64, per_match: u64) -> Outcome<Budget> {
        let caps = Caps { matches, per_day, per_match };
        let fresh = dots_channel::Budget::open(caps, None)?;
        let resumed = saved.map(|saved| dots_channel::Budget::open(caps, Some(&saved)).map_err(bad_save));
        Ok(Self(resumed.unwrap_or(Ok(fresh))?))
    }

    pub fn record(&self) -> String {
        self.0.to_text()
    }

    /// A list of addresses, as JSON.
    pub fn matches(&self) -> String {
        to_json(Vec::from_iter(self.0.matches()))
    }

    pub fn watch(&mut self, address: &str, stake: u64, now: u64) -> Outcome<bool> {
        Ok(self.0.watch(address, stake, now)?)
    }

    pub fn forget(&mut self, address: &str) {
        self.0.forget(address);
    }

    pub fn left(&self, address: &str, now: u64) -> u64 {
        self.0.left(address, now)
    }

    pub fn spend(&mut self, address: &str, stroops: u64, now: u64) -> bool {
        self.0.spend(address, stroops, now)
    }

    pub fn refund(&mut self, address: &str, stroops: u64, spent_at: u64) {
        self.0.refund(address, stroops, spent_at);
    }
}
