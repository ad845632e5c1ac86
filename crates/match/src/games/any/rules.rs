//! The bridge from a [`Game`], which has its own types, to a [`Board`](crate::Board), which holds any game.

use core::any::Any;

use dyn_clone::DynClone;
use serde_json::Value;

use super::Listed;
use crate::prelude::*;
use crate::scanner::Scanner;
use crate::{
    Argument, Call, Game, Grid, Labels, Move, Position, Result, Seat, SeatKey, Secret, Setup, Standing, Step,
    Turns,
};

/// None if a size is missing or unwanted.
pub type Started = Option<Result<Box<dyn Rules>>>;

/// The empty board and its moves. None for another game's answer of `get_state`.
pub type Restored = Option<(Box<dyn Rules>, Vec<Move>)>;

/// One game's position, with what is known about its match.
#[derive(Clone)]
pub struct Playing<G: Game> {
    pub position: G,
    setup: G::Setup,
    /// Only of a game with secrets, read from its contract.
    stored: Option<G::Stored>,
    /// Only once that has been opened with a key.
    secret: Option<G::Secret>,
}

impl<G: Listed> Playing<G> {
    pub fn start(size: Option<Grid>, mode: usize, first_seat: Seat) -> Started {
        Some(Self::boxed(G::Setup::new(size, mode)?, None, first_seat))
    }

    pub fn restore(answer: &Value, first_seat: Seat) -> Restored {
        let stored: G::Stored = crate::json::read(answer).ok()?;
        let (setup, moves) = G::restore(&stored)?;
        let rules = Self::boxed(setup, G::Secret::EXISTS.then_some(stored), first_seat).ok()?;
        Some((rules, shared(moves)))
    }

    fn boxed(setup: G::Setup, stored: Option<G::Stored>, first_seat: Seat) -> Result<Box<dyn Rules>> {
        Ok(Box::new(Self { position: G::start(setup, first_seat)?, setup, stored, secret: None }))
    }
}

pub fn shared(moves: Vec<impl Into<Move>>) -> Vec<Move> {
    moves.into_iter().map(Into::into).collect()
}

pub fn own_steps<G: Game>(steps: &[Step<Move>]) -> Vec<Step<G::Move>> {
    steps.iter().filter_map(|step| Some(step.with(step.made.own::<G>().ok()?))).collect()
}

fn own_moves<G: Game>(steps: &[Step<Move>]) -> Vec<G::Move> {
    steps.iter().filter_map(|step| step.made.own::<G>().ok()).collect()
}

/// [`Game`], [`Setup`] and [`Secret`] again, in shared types. Their methods have the documentation.
pub trait Rules: Any + DynClone + Send + Sync {
    fn restarted(&self, first_seat: Seat) -> Result<Box<dyn Rules>>;
    fn size(&self) -> Option<Grid>;
    fn mode(&self) -> Option<&'static str>;
    fn standing(&self) -> Standing;
    fn play(&mut self, seat: Seat, next: Move) -> Result<Step<Move>>;
    fn legal_moves(&self) -> Vec<Move>;
    fn silence(&self) -> Option<Move>;
    fn kept_by_takeback(&self, steps: &[Step<Move>], asker: Seat) -> Result<u32>;
    fn picture(&self, turns: Turns, steps: &[Step<Move>]) -> Position;
    fn labels(&self) -> Labels;
    fn scan(&self, text: &mut Scanner) -> Option<Result<Vec<Move>>>;
    fn constructor(&self, players: [Argument; 2], match_id: &str) -> Call;
    fn with_moves(&mut self, call: Call, mover: Argument, moves: &[Move]) -> Result<Call>;
    fn packed(&self, steps: &[Step<Move>]) -> Vec<u8>;
    fn unpacked(&self, log: &[u8]) -> Vec<Move>;
    fn in_numbers(&self, next: Move) -> Option<String>;
    fn score(&self) -> Option<[u32; 2]>;
    fn find_secret(&mut self, key: &SeatKey);
    fn face_up(&self, made: Move) -> Move;
    fn face_down(&self, made: Move) -> Move;
    fn require_face_up(&self, next: Move) -> Result<()>;
}

dyn_clone::clone_trait_object!(Rules);

impl<G: Listed> Rules for Playing<G> {
    fn restarted(&self, first_seat: Seat) -> Result<Box<dyn Rules>> {
        Self::boxed(self.setup, self.stored.clone(), first_seat)
    }

    fn size(&self) -> Option<Grid> {
        self.setup.size()
    }

    fn mode(&self) -> Option<&'static str> {
        self.setup.mode()
    }

    fn standing(&self) -> Standing {
        self.position.standing()
    }

    fn play(&mut self, seat: Seat, next: Move) -> Result<Step<Move>> {
        let step = self.position.play(seat, next.own::<G>()?)?;
        Ok(step.with(step.made.into()))
    }

    fn legal_moves(&self) -> Vec<Move> {
        shared(self.position.legal_moves())
    }

    fn silence(&self) -> Option<Move> {
        self.position.silence(self.setup).map(Into::into)
    }

    fn kept_by_takeback(&self, steps: &[Step<Move>], asker: Seat) -> Result<u32> {
        self.position.kept_by_takeback(&own_moves::<G>(steps), asker)
    }

    fn picture(&self, turns: Turns, steps: &[Step<Move>]) -> Position {
        self.position.picture(turns, &own_steps::<G>(steps)).into()
    }

    fn labels(&self) -> Labels {
        self.position.labels()
    }

    fn scan(&self, text: &mut Scanner) -> Option<Result<Vec<Move>>> {
        Some(self.position.scan(text)?.map(shared))
    }

    fn constructor(&self, players: [Argument; 2], match_id: &str) -> Call {
        G::constructor(self.setup, players, match_id)
    }

    fn with_moves(&mut self, call: Call, mover: Argument, moves: &[Move]) -> Result<Call> {
        let moves = moves.iter().map(|next| next.own::<G>()).collect::<Result<Vec<_>>>()?;
        G::with_moves(call, mover, &moves, &mut self.secret)
    }

    fn packed(&self, steps: &[Step<Move>]) -> Vec<u8> {
        G::packed(self.setup, &own_moves::<G>(steps))
    }

    fn unpacked(&self, log: &[u8]) -> Vec<Move> {
        shared(G::unpacked(self.setup, log))
    }

    fn in_numbers(&self, next: Move) -> Option<String> {
        G::in_numbers(next.own::<G>().ok()?)
    }

    fn score(&self) -> Option<[u32; 2]> {
        self.position.score()
    }

    fn find_secret(&mut self, key: &SeatKey) {
        self.secret = self.stored.as_ref().and_then(|stored| G::Secret::find(stored, key));
    }

    fn face_up(&self, made: Move) -> Move {
        self.secret
            .as_ref()
            .zip(made.own::<G>().ok())
            .map_or(made, |(secret, own)| secret.face_up(own).into())
    }

    fn face_down(&self, made: Move) -> Move {
        made.own::<G>().map_or(made, |own| G::Secret::face_down(own).into())
    }

    fn require_face_up(&self, next: Move) -> Result<()> {
        G::Secret::require_face_up(next.own::<G>()?)
    }
}
