use core::any::Any;
use core::fmt::{self, Debug, Formatter};

use dots_bots::Progress;

use crate::games::any::rules::{Playing, Rules, own_steps};
use crate::games::searches;
use crate::names::same_word;
use crate::prelude::*;
use crate::{
    Bot, Budget, Ending, Error, Game, GameInfo, Grid, Labels, Line, Move, Position, Result, Review, Seat,
    SeatKey, Solved, Standing, Step, Turns, Viewer,
};

/// The length of the longest game.
pub const MAX_MOVES: usize = dots_rules::MAX_EDGES;

/// A position of any game, with the moves that led to it.
#[derive(Clone)]
pub struct Board {
    game: &'static GameInfo,
    pub(crate) rules: Box<dyn Rules>,
    steps: Vec<Step<Move>>,
    line: Line,
}

impl Board {
    /// An empty board. It has a `size` just if the game has a [default one](crate::Facts::default_size).
    pub fn new(game: &'static GameInfo, size: Option<Grid>, first_seat: Seat) -> Result<Self> {
        Self::start(game, size, 0, first_seat)
    }

    /// The empty board in this one of the game's [modes](crate::Facts::modes).
    pub fn in_mode(&self, name: &str) -> Result<Self> {
        let (title, modes) = (self.game.title, self.game.modes);
        let unknown = || match modes {
            [] => Error::bad_input(format!("{title} has no modes.")),
            _ => Error::bad_input(format!("The modes of {title} are: {}.", modes.join(", "))),
        };
        let mode = modes.iter().position(|mode| same_word(name, mode)).ok_or_else(unknown)?;
        Self::start(self.game, self.size(), mode, self.standing().first_seat)
    }

    /// The empty board, with this seat to start.
    pub fn restarted(&self, first_seat: Seat) -> Result<Self> {
        Ok(Self::empty(self.game, self.rules.restarted(first_seat)?))
    }

    fn start(game: &'static GameInfo, size: Option<Grid>, mode: usize, first_seat: Seat) -> Result<Self> {
        let wanted = if size.is_some() { "takes no" } else { "needs a" };
        let misfit = || Error::bad_input(format!("{} {wanted} size.", game.title));
        Ok(Self::empty(game, (game.start)(size, mode, first_seat).ok_or_else(misfit)??))
    }

    pub(crate) fn empty(game: &'static GameInfo, rules: Box<dyn Rules>) -> Self {
        Self { game, line: Line::new(rules.standing().first_seat), rules, steps: Vec::new() }
    }

    /// A refusal changes nothing.
    pub fn play(&mut self, seat: Seat, next: Move) -> Result<()> {
        self.steps.push(self.rules.play(seat, next)?);
        self.line.push(self.standing());
        Ok(())
    }

    /// After these moves, each by whoever is then on turn.
    pub fn then(mut self, moves: impl IntoIterator<Item = impl Into<Move>>) -> Result<Self> {
        moves.into_iter().try_for_each(|next| self.play(self.standing().turn, next.into()))?;
        Ok(self)
    }

    /// After these moves, all by the seat now on turn.
    pub fn after_turn(&self, moves: &[Move]) -> Result<Self> {
        let mut board = self.clone();
        moves.iter().try_for_each(|next| board.play(self.standing().turn, *next))?;
        Ok(board)
    }

    /// After its first `count` moves.
    pub fn rewound(&self, count: usize) -> Result<Self> {
        self.restarted(self.standing().first_seat)?.then(self.moves().take(count))
    }

    /// After a takeback that `asker` asked for.
    pub fn taken_back(&self, asker: Seat) -> Result<Self> {
        self.rewound(self.rules.kept_by_takeback(&self.steps, asker)? as usize)
    }

    /// As this viewer may know it. It is a board like any other.
    pub fn view(&self, viewer: Viewer) -> Result<Self> {
        if self.game.has_secrets {
            self.rewound(0)?.then(self.moves_seen_by(viewer))
        } else {
            Ok(self.clone())
        }
    }

    /// Every move so far, with those that this viewer may not know face down.
    pub fn moves_seen_by(&self, viewer: Viewer) -> impl Iterator<Item = Move> {
        let seen = move |step: &Step<Move>| {
            if viewer.sees(step.seat) { step.made } else { self.rules.face_down(step.made) }
        };
        self.steps.iter().map(seen)
    }

    /// See [`State::opened`](crate::State::opened).
    pub(crate) fn opened(&self, key: &SeatKey) -> Result<Self> {
        let mut empty = self.rewound(0)?;
        empty.rules.find_secret(key);
        let known = |step: &Step<Move>| {
            if step.seat == key.seat { empty.rules.face_up(step.made) } else { step.made }
        };
        empty.clone().then(self.steps.iter().map(known))
    }

    /// The moves as the contract stores them, and as a channel's keys sign them.
    pub fn packed_log(&self) -> Vec<u8> {
        self.rules.packed(&self.steps)
    }

    /// This game from its start, after a [packed log](Self::packed_log). None unless every byte is part of a
    /// legal move.
    pub fn with_log(&self, log: &[u8]) -> Option<Self> {
        let board = self.rewound(0).ok()?.then(self.rules.unpacked(log)).ok()?;
        (board.packed_log() == log).then_some(board)
    }

    /// The moves, counted in turns.
    pub fn line(&self) -> Line {
        self.line
    }

    /// What the seat on turn may play.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.rules.legal_moves()
    }

    /// The bot's moves until the turn passes or the game ends, each chosen when it is asked for. The bot sees
    /// only what its seat may.
    pub fn bot_moves(&self, bot: Bot) -> impl Iterator<Item = Move> {
        let seat = self.standing().turn;
        let mut view = self.view(Viewer::Seat(seat)).ok();
        core::iter::from_fn(move || {
            let view = view.as_mut().filter(|view| view.standing().turn == seat)?;
            searches(&*view.rules).choose(bot).filter(|next| view.play(seat, *next).is_ok())
        })
    }

    /// All of [the bot's moves](Self::bot_moves).
    pub fn bot_turn(&self, bot: Bot) -> Vec<Move> {
        self.bot_moves(bot).collect()
    }

    /// As [`Game::solve`].
    pub fn solve(&self, budget: Budget, report: &mut dyn FnMut(Progress)) -> Result<Solved<Move>> {
        searches(&*self.rules).solve(budget, report)
    }

    /// As [`Game::review`].
    pub fn review(&self, loser: Seat, budget: Budget) -> Result<Review<Move>> {
        searches(&*self.rules).review(&self.steps, loser, budget)
    }

    /// The squares that each seat holds, in a game that counts them.
    pub fn score(&self) -> Option<[u32; 2]> {
        self.rules.score()
    }

    /// What to write beside the board.
    pub fn labels(&self) -> Labels {
        self.rules.labels()
    }

    /// As [`Game::in_numbers`].
    pub fn in_numbers(&self, next: Move) -> Option<String> {
        self.rules.in_numbers(next)
    }

    /// The board as clients draw it.
    pub fn position(&self) -> Position {
        let movers = self.steps.iter().map(|step| step.seat).collect();
        self.rules.picture(Turns::new(self.standing(), movers), &self.steps)
    }

    /// Which game it is.
    pub fn game(&self) -> &'static GameInfo {
        self.game
    }

    /// None for a game with one board.
    pub fn size(&self) -> Option<Grid> {
        self.rules.size()
    }

    /// None for a game with one ruleset.
    pub fn mode(&self) -> Option<&'static str> {
        self.rules.mode()
    }

    /// The rules crate's own position, for code that belongs to one game. None for another game's board.
    pub fn downcast<G: Game>(&self) -> Option<&G> {
        (&*self.rules as &dyn Any).downcast_ref().map(|playing: &Playing<G>| &playing.position)
    }

    /// The steps in the game's own type. Empty for another game's board.
    pub fn own_steps<G: Game>(&self) -> Vec<Step<G::Move>> {
        own_steps::<G>(&self.steps)
    }

    /// Every move so far, with who made it.
    pub fn steps(&self) -> &[Step<Move>] {
        &self.steps
    }

    /// Every move so far.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.steps.iter().map(|step| step.made)
    }

    /// Whose turn it is, and whether the board is finished.
    pub fn standing(&self) -> Standing {
        self.rules.standing()
    }

    /// After the [move that silence makes](Game::silence). None where a missed deadline ends the match.
    pub fn after_silence(&self) -> Option<Self> {
        self.after_turn(&[self.rules.silence()?]).ok()
    }

    /// How the game ends if neither seat does any more, and every deadline is claimed.
    pub fn ending_on_time(&self) -> Ending {
        self.after_silence().map_or(self.standing().ending_on_time(), |board| board.ending_on_time())
    }

    /// How the moves alone have ended the game.
    pub fn ending(&self) -> Option<Ending> {
        self.standing().finish.map(Ending::Played)
    }
}

/// Without the rules: a `dyn Rules` that printed itself would put that code into the browser's Wasm.
impl Debug for Board {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        (self.game.name, self.size(), self.standing(), &self.steps).fmt(out)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.game, self.size(), self.mode(), self.standing(), &self.steps)
            == (other.game, other.size(), other.mode(), other.standing(), &other.steps)
    }
}

impl Eq for Board {}
