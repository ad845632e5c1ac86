//! The answer of either game's `get_state`, as the CLI prints it. The board is replayed from its moves.

use dots_move_log::{Moves, Outcome};
use dots_rules::{Grid, log};
use dots_table_rules::{Offer, OfferKind, Seat};
use serde::Deserialize;

use crate::game::Game;
use crate::snapshot::{Delegate, Snapshot, Table};

#[derive(Deserialize)]
pub struct State {
    match_id: Option<String>,
    move_count: usize,
    revision: u32,
    deadline: Option<u64>,
    reset_asked_by: Option<u32>,
    table: TableState,
    #[serde(flatten)]
    board: BoardState,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum BoardState {
    Dots { grid_size: u32, grid_rows: u32, log: String },
    ConnectFour { moves: Vec<u8> },
}

#[derive(Deserialize)]
struct TableState {
    seats: [SeatState; 2],
    first_seat: u32,
    move_seconds: Option<u32>,
    ranked: bool,
    offers: Vec<OfferState>,
    draws: u32,
    outcome: OutcomeState,
}

#[derive(Deserialize)]
struct SeatState {
    player: String,
    delegate: Option<String>,
    delegate_expires_at: Option<u64>,
    wins: u32,
}

#[derive(Deserialize)]
struct OfferState {
    seat: u32,
    #[serde(with = "OfferKindState")]
    kind: OfferKind,
}

#[derive(Deserialize)]
#[serde(remote = "OfferKind")]
enum OfferKindState {
    Draw,
    Takeback,
    Rematch,
}

#[derive(Deserialize)]
struct OutcomeState {
    winner: Option<String>,
    reason: String,
}

impl State {
    /// None if the contract only looks like one of ours.
    pub fn into_snapshot(self) -> Option<Snapshot> {
        let TableState { seats, outcome, .. } = &self.table;
        let game = Game::replay(&self.board.into_moves()?, Seat::from_number(self.table.first_seat)?).ok()?;
        let winner =
            Seat::BOTH.into_iter().find(|seat| outcome.winner.as_ref() == Some(&seats[seat.index()].player));
        let ending = match outcome.reason.as_str() {
            "NotOver" if game.standing().finish.is_none() => None,
            reason => Some(Outcome::ending(reason, winner)?),
        };
        let offer = self.table.offers.first();
        let table = Table {
            revision: self.revision,
            move_seconds: self.table.move_seconds,
            deadline: self.deadline,
            ranked: self.table.ranked,
            offer: offer
                .and_then(|offer| Some(Offer { by: Seat::from_number(offer.seat)?, kind: offer.kind })),
            reset_asked_by: self.reset_asked_by.and_then(Seat::from_number),
            delegates: seats.each_ref().map(SeatState::delegate),
            wins: seats.each_ref().map(|seat| seat.wins),
            draws: self.table.draws,
        };
        let players = Some(seats.each_ref().map(|seat| seat.player.clone()));
        let is_whole = game.steps().len() == self.move_count;
        is_whole.then_some(Snapshot { game, match_id: self.match_id, players, ending, table: Some(table) })
    }
}

impl BoardState {
    fn into_moves(self) -> Option<Moves> {
        Some(match self {
            Self::Dots { grid_size, grid_rows, log } => {
                let grid = Grid::new(grid_size, grid_rows).ok()?;
                Moves::Dots { grid, edges: log::decode(grid, &hex::decode(log).ok()?).collect() }
            }
            Self::ConnectFour { moves } => Moves::ConnectFour { columns: moves },
        })
    }
}

impl SeatState {
    fn delegate(&self) -> Option<Delegate> {
        Some(Delegate { address: self.delegate.clone()?, expires_at: self.delegate_expires_at? })
    }
}
