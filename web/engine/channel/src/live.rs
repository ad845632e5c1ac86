//! Casual games and the lobby. Here `now` is in Unix milliseconds, by the device's clock.

use alloc::string::String;
use alloc::vec::Vec;

use dots_channel::live::{self, CasualRecord, Preset, SeatingStage, Terms};
use dots_match::wire::{self, StepRequest};
use dots_match::{Error, State};
use dots_web_glue::failure::to_json;
use dots_web_glue::state::match_state;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Outcome, bad_save, seat};

pub(crate) fn array<const N: usize>(bytes: &[u8]) -> Outcome<[u8; N]> {
    Ok(bytes.try_into().map_err(|_| Error::bad_input("A key, a room or a nonce has the wrong length."))?)
}

pub(crate) fn read_terms(bytes: &[u8]) -> Outcome<Terms> {
    Ok(Terms::from_bytes(bytes).ok_or_else(|| Error::bad_input("The terms are damaged."))?)
}

fn record(text: &str) -> Outcome<CasualRecord> {
    CasualRecord::from_text(text).map_err(bad_save)
}

fn shown(state: Option<State>) -> Option<String> {
    state.map(|state| match_state(&state, None))
}

#[wasm_bindgen]
pub fn key_of(secret: &[u8]) -> Outcome<Vec<u8>> {
    Ok(live::key_of(&array(secret)?).into())
}

/// In its one spelling.
#[wasm_bindgen]
pub fn checked_preset(preset: &str) -> Outcome<String> {
    Ok(to_json(wire::read::<Preset>(preset, "A preset")?.checked()?))
}

/// The terms of a new room.
#[wasm_bindgen]
pub fn terms_of(host: &[u8], nonce: &[u8], preset: &str, first_seat: Option<u32>) -> Outcome<Vec<u8>> {
    let (preset, first_seat) = (wire::read(preset, "A preset")?, first_seat.map(seat).transpose()?);
    Ok(Terms::new(array(host)?, array(nonce)?, &preset, first_seat)?.to_bytes())
}

#[wasm_bindgen]
pub struct CasualPlayer(live::CasualPlayer);

#[wasm_bindgen]
impl CasualPlayer {
    pub fn begin(secret: &[u8], terms: &[u8], guest: Option<Vec<u8>>, now: u64) -> Outcome<CasualPlayer> {
        let terms = read_terms(terms)?;
        let guest = guest.as_deref().map(array).transpose()?;
        Ok(Self(live::CasualPlayer::begin(&array(secret)?, terms, guest, now)?))
    }

    pub fn resume(secret: &[u8], saved: &str) -> Outcome<CasualPlayer> {
        Ok(Self(live::CasualPlayer::resume(&array(secret)?, record(saved)?).map_err(bad_save)?))
    }

    pub fn fork(&self) -> CasualPlayer {
        Self(self.0.clone())
    }

    pub fn record(&self) -> String {
        self.0.record().to_text()
    }

    pub fn adopt(&mut self, saved: &str) -> Outcome {
        self.0.adopt(record(saved)?).map_err(bad_save)
    }

    pub fn message(&self) -> Option<Vec<u8>> {
        self.0.message().map(Vec::from)
    }

    pub fn seating(&self) -> String {
        to_json(self.0.seating())
    }

    pub fn is_obsolete(&self) -> bool {
        self.0.stage() == SeatingStage::Refused
    }

    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    pub fn view(&self, now: u64) -> Option<String> {
        shown(self.0.view(now))
    }

    pub fn act(&mut self, step: &str, now: u64) -> Outcome {
        let step: StepRequest = wire::read(step, "An action")?;
        Ok(self.0.act(&step.action(self.0.game())?, step.revision, now)?)
    }

    /// A casual message has a date of its own, so the relay's is not used.
    pub fn hear(&mut self, message: &[u8], _since: Option<u64>, now: u64) -> bool {
        self.0.hear(message, now)
    }

    pub fn relay(&mut self, is_reachable: bool, now: u64) {
        self.0.relay(is_reachable, now);
    }

    pub fn absent(&mut self) {
        self.0.absent();
    }

    pub fn tick(&mut self, now: u64) {
        self.0.tick(now);
    }
}

#[wasm_bindgen]
pub struct CasualSpectator(live::CasualSpectator);

#[wasm_bindgen]
impl CasualSpectator {
    pub fn open(room: &[u8]) -> Outcome<CasualSpectator> {
        Ok(Self(live::CasualSpectator::new(array(room)?)))
    }

    pub fn hear(&mut self, message: &[u8], _since: Option<u64>, now: u64) -> bool {
        self.0.hear(message, now)
    }

    /// The room's terms, if this key may ask for the seat.
    pub fn open_to(&self, key: &[u8]) -> Outcome<Option<Vec<u8>>> {
        Ok(self.0.open_to(&array(key)?).map(Terms::to_bytes))
    }

    pub fn view(&self, now: u64) -> Option<String> {
        shown(self.0.view(now))
    }
}

#[wasm_bindgen]
pub struct Lobby(live::Lobby);

#[wasm_bindgen]
impl Lobby {
    pub fn open(secret: &[u8], name: &str) -> Outcome<Lobby> {
        Ok(Self(live::Lobby::new(&array(secret)?, name)?))
    }

    pub fn topic(&self) -> Vec<u8> {
        self.0.topic().into()
    }

    pub fn seek(&mut self, presets: &str, random: &[u8], now: u64) -> Outcome {
        Ok(self.0.seek(&wire::read::<Vec<Preset>>(presets, "The presets")?, array(random)?, now)?)
    }

    pub fn rate(&mut self, rating: u16) {
        self.0.rate(rating);
    }

    pub fn paired(&mut self) {
        self.0.paired();
    }

    pub fn withdraw(&mut self, now: u64) -> Option<Vec<u8>> {
        self.0.withdraw(now)
    }

    pub fn relay(&mut self, is_reachable: bool) {
        self.0.relay(is_reachable);
    }

    pub fn hear(&mut self, message: &[u8], now: u64) -> bool {
        self.0.hear(message, now)
    }

    pub fn seekers(&self, now: u64) -> String {
        to_json(self.0.seekers(now))
    }

    pub fn step(&mut self, now: u64) -> Option<Vec<u8>> {
        self.0.step(now)
    }

    pub fn pairing(&self) -> String {
        to_json(self.0.pairing())
    }
}
