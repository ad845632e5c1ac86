//! Moves and sizes, as every client prints them and as people type them.
//!
//! An edge is two dots, like `A1-B1`: columns are lettered from the left, and rows count from 1 at the top.
//! A column is a letter, like `d`. Bare numbers are always the contracts' own, which count from 0, so
//! `0,0-1,0` is `A1-B1` and `3` is `d`.

pub use crate::names::{dot, letters, plain_letters, same_word};
pub use crate::scanner::Scanner;

use crate::prelude::*;
use crate::{Board, Error, Grid, MAX_MOVES, Move, OfferKind, Result};

/// Room for every edge of the largest board, in any spelling.
pub const MAX_TEXT_BYTES: usize = 32 * MAX_MOVES;
/// Anything longer is no slip of the finger, and may be a secret pasted into the wrong place.
const MAX_QUOTED_BYTES: usize = 24;

/// Moves with a blank between them, as [`moves`] reads them back.
pub fn list(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// Reads moves of the seat on turn, and checks them by the rules. A refusal quotes its move as typed.
pub fn moves(text: &str, board: &Board) -> Result<Vec<Move>> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::bad_input(format!("Moves take at most {MAX_TEXT_BYTES} bytes.")));
    }
    let (help, mut after) = (board.game().how_to_move, board.clone());
    let mut scanner = Scanner::new(text);
    while let Some(start) = scanner.next_item() {
        let scanned = after.rules.scan(&mut scanner).filter(|_| scanner.ends_item());
        let not_a_move = || Error::bad_input(format!("{} is not a move. {help}", first_word(start)));
        for next in scanned.ok_or_else(not_a_move)?? {
            after.play(board.standing().turn, next).map_err(|refusal| refusal.about(scanner.since(start)))?;
        }
    }
    let moves: Vec<_> = after.moves().skip(board.steps().len()).collect();
    if moves.is_empty() { Err(Error::bad_input(help)) } else { Ok(moves) }
}

/// The one move that `text` names, legal or not.
pub fn one_move(text: &str, board: &Board) -> Option<Move> {
    let mut scanner = Scanner::new(text);
    let [only] = board.rules.scan(&mut scanner)?.ok()?.try_into().ok()?;
    scanner.next_item().is_none().then_some(only)
}

/// Dots each way: `6`, `8x5`, `8 × 5`, `8 by 5 dots` or `[8, 5]`.
pub fn size(text: &str) -> Result<Grid> {
    let sides = Scanner::new(text).size();
    let (width, height) = sides.ok_or_else(|| Error::bad_input("Give the dots each way, like 6 or 8x5."))?;
    Ok(Grid::new(width, height)?)
}

/// `draw`, `Take back` or `REMATCH`.
pub fn offer_kind(text: &str) -> Option<OfferKind> {
    let kinds = [OfferKind::Draw, OfferKind::Takeback, OfferKind::Rematch];
    kinds.into_iter().find(|kind| same_word(text, &format!("{kind:?}")))
}

/// In quotes, if it is short and cannot steer a terminal.
fn first_word(text: &str) -> String {
    match text.split_whitespace().next() {
        Some(word) if word.len() <= MAX_QUOTED_BYTES && word.bytes().all(|byte| byte.is_ascii_graphic()) => {
            format!("\"{word}\"")
        }
        _ => "That".into(),
    }
}
