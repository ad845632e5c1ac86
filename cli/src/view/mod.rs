//! A match as text.

pub mod json;
mod seating;
mod status;

use dots_match::{Board, Move, Seat, State, Step, notation};

pub use seating::Seating;
pub use status::{OFF_CHAIN, duration, offer_remark, on_the_board, require_turn};

use crate::games;
use crate::output::printable;

/// What to call the players, by seat. Safe to print.
#[derive(Clone)]
pub struct Names([String; 2]);

impl Names {
    pub fn new(names: [&str; 2]) -> Self {
        Self(names.map(printable))
    }

    /// As the match itself names them.
    pub fn of(state: &State) -> Self {
        match &state.players {
            Some([one, two]) => Self::new([short(one), short(two)].each_ref().map(String::as_str)),
            None => Self::new(["Player one", "Player two"]),
        }
    }

    pub fn get(&self, seat: Seat) -> &str {
        &self.0[seat.index()]
    }
}

/// A Stellar address by its two ends; any other text as it is.
pub fn short(name: &str) -> String {
    let is_address = name.len() == 56 && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if is_address { format!("{}…{}", &name[..4], &name[52..]) } else { name.to_owned() }
}

/// The heading, the board, the players and what happens next. `now` is the ledger's time.
pub fn draw(state: &State, names: &Names, now: Option<u64>) -> String {
    draw_seated(state, names, now, None)
}

/// As [`draw`], for a match that is pooled if it has a `seating`.
pub fn draw_seated(state: &State, names: &Names, now: Option<u64>, seating: Option<&Seating>) -> String {
    if let Some(vacant) = seating.filter(|seating| seating.round.is_none()) {
        return format!("{}\n\n{}", status::heading(state), vacant.describe());
    }
    let look = games::look(&state.board);
    let mut board = look.map(|look| look.draw(&state.board)).unwrap_or_default();
    board.extend(look.filter(|_| state.ending.is_none()).into_iter().flat_map(|look| look.question()));
    let parts = [vec![status::heading(state)], board, status::lines(state, names, now, seating)];
    let lines = parts.map(|part| part.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n"));
    lines.join("\n\n")
}

/// A game's moves, cut wherever the turn passes.
pub fn turns(board: &Board) -> impl DoubleEndedIterator<Item = &[Step<Move>]> {
    board.steps().chunk_by(|step, next| step.seat == next.seat)
}

/// One turn, like `alice: A1-B1 B1-B2 (2 squares)`.
pub fn turn(steps: &[Step<Move>], names: &Names) -> String {
    let mover = steps.first().map_or("", |step| names.get(step.seat));
    let moves = notation::list(&steps.iter().map(|step| step.made).collect::<Vec<_>>());
    match steps.iter().map(|step| step.squares_closed).sum() {
        0 => format!("{mover}: {moves}"),
        closed => format!("{mover}: {moves} ({})", counted(closed, "square")),
    }
}

fn counted(count: u32, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
