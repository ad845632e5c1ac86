//! Wild Dots.
//!
//! A hand is part of the move that seals it. So a seat's view is a board like any other, on which the other
//! seat's seal names no cards: see [`Board::view`](crate::Board::view).

mod picture;
mod play;
mod seals;

use dots_bots::wild_dots as bots;
use serde_json::Value;
use wild_dots_rules::{Action, Card, Decision, Mode, Position, log};

pub use picture::WildDotsPosition;
pub use play::{Face, Play, as_action, as_move};
pub use seals::{CardKey, Seals, Sleeve};
pub use wild_dots_rules::Refusal;

use crate::error::from_refusal;
use crate::game::{Started, Stored};
use crate::notation::Scanner;
use crate::prelude::*;
use crate::{
    Argument, Bot, Call, Contract, Error, Game, Grid, Labels, Move, Result, Rules, Seat, Standing, Step,
    Turns, json,
};

from_refusal!(Refusal);

/// Its entry in [`GAMES`](crate::GAMES).
pub static GAME: Game = Game {
    name: "wild-dots",
    title: "Wild Dots",
    how_to_move: "An edge is like A1-B1. The rest are words: pick judge, seal pass veto mine B2, mine B2, pass, \
                  shield, veto, allow.",
    move_shape: "[[x, y], [x, y]], or words like \"veto\" and \"mine B2\"",
    is_move: |next| matches!(next, Move::Edge(..) | Move::Wild(_)),
    levels: bots::Level::NAMES,
    default_size: Some(5),
    modes: Mode::NAMES,
    has_secrets: true,
    contract: Contract {
        play: "act",
        moves_per_call: 64,
        reset: None,
        has_match_id: false,
        with_moves,
        constructor,
        stored,
        packed: |size, steps| size.map_or(Vec::new(), |grid| actions(grid, steps).map(log::encode).collect()),
        unpacked,
    },
    start,
    refusals: || Refusal::ALL.iter().copied().map(Error::from).collect(),
};

impl Rules for Position {
    fn standing(&self) -> Standing {
        self.standing()
    }

    fn play(&mut self, seat: Seat, next: Move) -> Result<Step> {
        let action = as_action(self.grid(), next).ok_or_else(|| GAME.misshapen())??;
        Ok(Step { seat, made: as_move(self.grid(), action), squares_closed: self.act(seat, action)? })
    }

    fn kept_by_takeback(&self, steps: &[Step], asker: Seat) -> Result<u32> {
        let start = Position::new(self.grid(), self.ruleset().mode(), self.standing().first_seat)?;
        Ok(log::take_back(&start, actions(self.grid(), steps), asker)?.standing().move_count)
    }

    /// Of the many hands to seal, it lists each kind once for each square, with its Mines from that square on.
    fn legal_moves(&self) -> Vec<Move> {
        let grid = self.grid();
        let mut moves: Vec<_> = self.legal_actions().map(|action| as_move(grid, action)).collect();
        let squares = grid.square_count();
        for first in grid.squares().filter(|_| self.decision() == Some(Decision::Seal)) {
            let mine =
                |slot| Card::Mine(grid.square_with_id((first.id() + slot as u32) % squares).unwrap_or(first));
            for kind in 0..Card::KINDS_OF_HAND {
                moves.push(as_move(grid, Action::Seal(Card::hand_of_kind(kind, mine))));
            }
        }
        moves
    }

    fn choose(&self, bot: Bot) -> Option<Move> {
        let action =
            bots::choose(&self.view(Some(self.turn())), bot.level.parse().ok()?, bot.seed, bot.budget)?;
        Some(as_move(self.grid(), action))
    }

    fn position(&self, turns: Turns, steps: &[Step]) -> crate::Position {
        crate::Position::WildDots(Box::new(WildDotsPosition::new(self, turns, steps)))
    }

    fn labels(&self) -> Labels {
        self.board().labels()
    }

    fn scan(&self, text: &mut Scanner) -> Option<Result<Vec<Move>>> {
        match Play::scan(text) {
            Some(Play::Seal(hand)) if hand.is_none() || Face::follows(*text) => Some(Err(unnamed_hand())),
            Some(play) => Some(Ok(vec![Move::Wild(play)])),
            None => self.board().scan(text),
        }
    }

    fn score(&self) -> Option<[u32; 2]> {
        Rules::score(self.board())
    }
}

pub(crate) fn unnamed_hand() -> Error {
    Error::bad_input("Name three cards, like: seal pass veto mine B2.")
}

fn start(size: Option<Grid>, mode: usize, first_seat: Seat) -> Started {
    let position = Position::new(size?, *Mode::ALL.get(mode)?, first_seat);
    Some(position.map(|position| Box::new(position) as _).map_err(Error::from))
}

fn actions(grid: Grid, steps: &[Step]) -> impl Iterator<Item = Action> {
    steps.iter().filter_map(move |step| as_action(grid, step.made)?.ok())
}

fn with_moves(call: Call, mover: Argument, moves: &[Move], sleeve: &mut Option<Sleeve>) -> Result<Call> {
    let actions = moves.iter().map(|next| seals::argument(*next, sleeve)).collect::<Result<_>>()?;
    Ok(call.with("submitter", mover).with("actions", Argument::List(actions)))
}

fn constructor(size: Option<Grid>, [one, two]: [Argument; 2], _: &str) -> Call {
    let side = |length: fn(Grid) -> u32| size.map(length).map_or(Argument::Void, Argument::U32);
    Call::new(Call::CONSTRUCTOR)
        .with("grid_size", side(Grid::width))
        .with("player_one", one)
        .with("player_two", two)
        .with("grid_rows", side(Grid::height))
}

fn stored(state: &Value) -> Option<Stored> {
    let grid = Grid::new(json::whole(&state["width"])?, json::whole(&state["height"])?).ok()?;
    Some((Some(grid), unpacked(Some(grid), &hex::decode(state["actions"].as_str()?).ok()?)))
}

fn unpacked(size: Option<Grid>, packed: &[u8]) -> Vec<Move> {
    size.map_or(Vec::new(), |grid| log::decode(grid, packed).map(|action| as_move(grid, action)).collect())
}
