//! Amounts, a player's situation, and the arena's decisions. An amount crosses as text, since it takes 128 bits.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use dots_match::arena::{self, Agenda, CodeLifetime, PairRecord, RatedMatch, Read, Renewal};
use dots_match::wire::{parse, read};
use dots_match::{ANSWER_SECONDS, Error, MatchResult, Outcome, Progress, Token};
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Answer, Failure, to_json};
use crate::request;

fn amount(text: &str) -> Result<i128, Error> {
    text.parse().or(Err(Error::bad_input("An amount is a whole number that fits in 128 bits.")))
}

fn untrusted(error: Error) -> Failure {
    Failure::new("untrusted-contract", error)
}

#[wasm_bindgen]
pub fn issued_token(address: &str, symbol: &str, decimals: u32) -> Answer {
    Token::issued(address, symbol, decimals).map(to_json).map_err(untrusted)
}

#[wasm_bindgen]
pub fn format_amount(units: &str, symbol: &str, decimals: u32) -> Result<String, Failure> {
    Ok(Token::new(symbol, decimals)?.format(amount(units)?))
}

#[wasm_bindgen]
pub fn parse_amount(text: &str, symbol: &str, decimals: u32) -> Result<String, Failure> {
    Ok(Token::new(symbol, decimals)?.parse(text)?.to_string())
}

#[wasm_bindgen]
pub fn payout(result: &str, stake: &str) -> Result<String, Failure> {
    Ok(read::<MatchResult>(result, "A result")?.payout(amount(stake)?).to_string())
}

#[wasm_bindgen]
pub fn match_result(outcome: &str, seat: u32) -> Answer {
    Ok(to_json(MatchResult::of(read::<Outcome>(outcome, "An outcome")?, request::seat(seat)?)))
}

#[wasm_bindgen]
pub fn situation(progress: &str, seat: u32, now: u64) -> Answer {
    let progress: Progress = read(progress, "A match")?;
    Ok(to_json(progress.situation(request::seat(seat)?, progress.is_late(now))))
}

#[wasm_bindgen]
pub fn answer_seconds() -> u32 {
    ANSWER_SECONDS
}

#[wasm_bindgen]
pub fn rating_changes(matches: &str, rated_count: u32) -> Answer {
    Ok(to_json(arena::rating_changes(&read::<Vec<RatedMatch>>(matches, "The matches")?, rated_count)))
}

#[wasm_bindgen]
pub fn pair_key(one: &[u8], two: &[u8]) -> Vec<u8> {
    PairRecord::key(one, two).to_vec()
}

#[wasm_bindgen]
pub fn unrated_until(entry: &[u8], now: u64) -> Answer {
    PairRecord::unrated_until(entry, now).map(to_json).map_err(untrusted)
}

#[wasm_bindgen]
pub fn code_lifetime(game: &str, grid_size: Option<u32>, move_seconds: u32, open_seconds: u64) -> Answer {
    let game = request::game(game)?;
    Ok(to_json(CodeLifetime::needed(game, grid_size, move_seconds, open_seconds)))
}

#[wasm_bindgen]
pub fn extend_to(lifetime: &str, longest: u32) -> Result<u32, Failure> {
    Ok(read::<CodeLifetime>(lifetime, "A lifetime")?.extend_to(longest)?)
}

#[wasm_bindgen]
pub fn renewal(left: u32, ledgers: u32, fresh: u32) -> String {
    to_json(Renewal::new(left, ledgers, fresh))
}

#[wasm_bindgen]
pub fn renewal_price(left: u32, ledgers: u32, fresh: u32, first_fee: i64) -> i64 {
    Renewal::new(left, ledgers, fresh).price(first_fee)
}

#[wasm_bindgen]
pub fn is_overtaken(code: u32) -> bool {
    arena::is_overtaken(code)
}

enum Stop {
    Needs(Vec<Read>),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Wasm cannot wait, so this starts over with each batch of answers: it gives either the agenda, or a list
/// of the reads to answer next. An answer is a list of its one value, or null for a refusal.
#[wasm_bindgen]
pub fn agenda(player: &str, now: u64, batches: &str) -> Answer {
    let batches = parse(batches)?;
    let mut batches = batches.as_array().into_iter().flatten().filter_map(Value::as_array);
    let found = Agenda::read(player, now, |reads| match batches.next() {
        Some(answers) => Ok(answers.iter().map(|answer| answer.get(0).cloned()).collect()),
        None => Err(Stop::Needs(reads)),
    });
    match found {
        Ok(agenda) => Ok(to_json(agenda)),
        Err(Stop::Needs(reads)) => Ok(to_json(reads)),
        Err(Stop::Failed(error)) => Err(untrusted(error)),
    }
}
