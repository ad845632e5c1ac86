//! Wild Dots.
//!
//! A hand is part of the move that seals it. So a seat's view is a board like any other, on which the other
//! seat's seal names no cards.

mod hand_key;
mod outlook;
mod picture;
mod play;

use dots_bots::wild_dots as bots;
use serde::Deserialize;
use wild_dots_rules::seal::FIRST_ROUND;
use wild_dots_rules::{Action, Card, Decision, HAND, Mode, Refusal, log};

pub use hand_key::HandKey;
pub use picture::WildDotsPosition;
pub use play::{Face, Play};

use super::Dots;
use crate::error::from_refusal;
use crate::names::same_word;
use crate::prelude::*;
use crate::scanner::Scanner;
use crate::{
    Argument, Bot, Call, Contract, Error, Facts, Game, Grid, Labels, Result, Seat, Setup, Standing, Step,
    Turns,
};

from_refusal!(Refusal);

/// A position of Wild Dots.
pub type WildDots = wild_dots_rules::Position;

/// The size and the ruleset.
#[derive(Clone, Copy)]
pub struct WildSetup {
    grid: Grid,
    mode: Mode,
    /// False in a match on the first release's code, where a full board is lost on time like any other.
    silence_allows: bool,
}

impl Setup for WildSetup {
    fn new(size: Option<Grid>, mode: usize) -> Option<Self> {
        Some(Self { grid: size?, mode: *Mode::ALL.get(mode)?, silence_allows: true })
    }

    fn size(self) -> Option<Grid> {
        Some(self.grid)
    }

    fn mode(self) -> Option<&'static str> {
        Some(self.mode.name())
    }
}

/// What the contract keeps of a board, and shows of both hands.
#[derive(Clone, Deserialize)]
pub struct Stored {
    width: u32,
    height: u32,
    mode: String,
    actions: String,
    round: u32,
    /// Seat 0's hashes, then seat 1's.
    seals: [String; 2 * HAND],
    /// Bit n: seal n is open.
    opened: u32,
}

impl Game for WildDots {
    type Setup = WildSetup;
    type Move = Play;
    type Secret = HandKey;
    type Stored = Stored;
    type Picture = WildDotsPosition;

    const FACTS: Facts = Facts {
        name: "wild-dots",
        title: "Wild Dots",
        how_to_move: "An edge is like A1-B1. The rest are words: pick judge, seal pass veto mine B2, mine B2, pass, \
                      shield, veto, allow.",
        move_shape: "[[x, y], [x, y]], or words like \"veto\" and \"mine B2\"",
        levels: bots::Level::NAMES,
        default_size: Some(5),
        modes: Mode::NAMES,
        contract: Contract { play: "act", moves_per_call: 64, reset: None, has_match_id: false },
        refusals: || Refusal::ALL.iter().copied().map(Error::from).collect(),
    };

    fn start(WildSetup { grid, mode, .. }: WildSetup, first_seat: Seat) -> Result<Self> {
        Ok(Self::new(grid, mode, first_seat)?)
    }

    fn standing(&self) -> Standing {
        self.standing()
    }

    fn play(&mut self, seat: Seat, next: Play) -> Result<Step<Play>> {
        let action = next.on(self.grid())?;
        Ok(Step { seat, made: Play::of(self.grid(), action), squares_closed: self.act(seat, action)? })
    }

    fn kept_by_takeback(&self, moves: &[Play], asker: Seat) -> Result<u32> {
        let start = Self::new(self.grid(), self.ruleset().mode(), self.standing().first_seat)?;
        Ok(log::take_back(&start, actions(self.grid(), moves), asker)?.standing().move_count)
    }

    /// Of the many hands to seal, it lists each kind once for each square, with its Mines from that square on.
    fn legal_moves(&self) -> Vec<Play> {
        let grid = self.grid();
        let mut moves: Vec<_> = self.legal_actions().map(|action| Play::of(grid, action)).collect();
        let squares = grid.square_count();
        for first in grid.squares().filter(|_| self.decision() == Some(Decision::Seal)) {
            let mine =
                |slot| Card::Mine(grid.square_with_id((first.id() + slot as u32) % squares).unwrap_or(first));
            for kind in 0..Card::KINDS_OF_HAND {
                moves.push(Play::of(grid, Action::Seal(Card::hand_of_kind(kind, mine))));
            }
        }
        moves
    }

    fn choose(&self, bot: Bot) -> Option<Play> {
        let action =
            bots::choose(&self.view(Some(self.turn())), bot.level.parse().ok()?, bot.seed, bot.budget)?;
        Some(Play::of(self.grid(), action))
    }

    fn picture(&self, turns: Turns, steps: &[Step<Play>]) -> WildDotsPosition {
        WildDotsPosition::new(self, turns, steps)
    }

    fn labels(&self) -> Labels {
        self.board().labels()
    }

    fn scan(&self, text: &mut Scanner) -> Option<Result<Vec<Play>>> {
        match Play::scan(text) {
            Some(Play::Seal(hand)) if hand.is_none() || Face::follows(*text) => Some(Err(unnamed_hand())),
            Some(play) => Some(Ok(vec![play])),
            None => Some(self.board().scan(text)?.map(|edges| edges.into_iter().map(Play::Edge).collect())),
        }
    }

    fn constructor(WildSetup { grid, mode, .. }: WildSetup, [one, two]: [Argument; 2], _: &str) -> Call {
        Call::new(Call::CONSTRUCTOR)
            .with("grid_size", Argument::U32(grid.width()))
            .with("player_one", one)
            .with("player_two", two)
            .with("grid_rows", Argument::U32(grid.height()))
            .with("mode", Argument::named_case(mode.name()))
    }

    fn with_moves(call: Call, mover: Argument, moves: &[Play], key: &mut Option<HandKey>) -> Result<Call> {
        let actions = moves.iter().map(|next| hand_key::argument(*next, key)).collect::<Result<_>>()?;
        Ok(call.with("submitter", mover).with("actions", Argument::List(actions)))
    }

    fn restore(stored: &Stored) -> Option<(WildSetup, Vec<Play>)> {
        let mode = Mode::NAMES.iter().position(|name| same_word(name, &stored.mode))?;
        let setup = WildSetup::new(Grid::new(stored.width, stored.height).ok(), mode)?;
        let setup = WildSetup { silence_allows: stored.round >= FIRST_ROUND, ..setup };
        Some((setup, Self::unpacked(setup, &hex::decode(&stored.actions).ok()?)))
    }

    fn packed(setup: WildSetup, moves: &[Play]) -> Vec<u8> {
        actions(setup.grid, moves).map(log::encode).collect()
    }

    fn unpacked(WildSetup { grid, .. }: WildSetup, packed: &[u8]) -> Vec<Play> {
        log::decode(grid, packed).map(|action| Play::of(grid, action)).collect()
    }

    fn silence(&self, setup: WildSetup) -> Option<Play> {
        self.silence().filter(|_| setup.silence_allows).map(|action| Play::of(self.grid(), action))
    }

    fn in_numbers(next: Play) -> Option<String> {
        Dots::in_numbers(next.edge()?)
    }

    fn score(&self) -> Option<[u32; 2]> {
        Game::score(self.board())
    }
}

fn unnamed_hand() -> Error {
    Error::bad_input("Name three cards, like: seal pass veto mine B2.")
}

fn actions(grid: Grid, moves: &[Play]) -> impl Iterator<Item = Action> {
    moves.iter().filter_map(move |made| made.on(grid).ok())
}
