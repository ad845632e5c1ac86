//! A casual game as one seat knows it, and what that seat may do. The contracts' referee judges each action.

use dots_match::{
    Action, Board, Clock, Error, OfferKind, Refusal, Result, Ruling, Seat, Series, State, Terms as Rules,
};
use dots_table_rules::{Agreement, Referee, Signer};

use super::{Key, Terms};

/// An end that the board did not decide, and the seat that declared it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct End {
    pub how: How,
    pub by: Seat,
}

/// Of two ends that cross, the one that is first here stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum How {
    Resigned,
    /// The seat's own time is up.
    Flagged,
    AcceptedDraw,
    /// The opponent's time is up, and they have not said so.
    Claimed,
}

/// The latest offer or refusal in this position. Each has a higher number than all that its maker knew of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Talk {
    pub number: u16,
    pub by: Seat,
    pub offer: Option<OfferKind>,
}

impl Talk {
    pub const NONE: Self = Self { number: 0, by: Seat::Zero, offer: None };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Game {
    /// The takebacks and rematches so far. Between two of them, the log only grows.
    pub agreements: u32,
    /// The length of the log when the latest takeback was accepted.
    pub taken_back_at: u16,
    /// The games before this one.
    pub series: Series,
    pub board: Board,
    pub end: Option<End>,
    pub talk: Talk,
    /// By [`OfferKind`], this seat's offers that the opponent has neither answered nor moved past. An acceptance of
    /// one may be on its way, even though this seat has moved since.
    pub unanswered: [bool; 3],
    pub clock: Option<Clock>,
}

impl Game {
    pub fn new(terms: &Terms, now_ms: u64) -> Self {
        Self {
            agreements: 0,
            taken_back_at: 0,
            series: Series::default(),
            board: terms.board.clone(),
            end: None,
            talk: Talk::NONE,
            unanswered: [false; 3],
            clock: terms.control.map(|control| Clock::new(control, now_ms)),
        }
    }

    pub fn is_over(&self) -> bool {
        self.end.is_some() || self.board.ending().is_some()
    }

    /// The referee of this position. It refuses an end or an offer that could not have been made there.
    pub fn referee(&self) -> Result<Referee> {
        let standing = self.board.standing();
        let mut referee =
            if self.clock.is_some() { Clock::referee(false)? } else { Referee::new(Rules::CASUAL, 0) };
        referee.moved(standing, 0);
        match self.end {
            None => {}
            Some(End { how: How::Resigned, by }) => referee.resign(by)?,
            Some(End { how: How::AcceptedDraw, by }) => {
                referee.offer(by.other(), OfferKind::Draw, standing, 0)?;
                let _: Agreement = referee.accept(by, OfferKind::Draw, standing, None, 0)?;
            }
            Some(End { how, by }) if (how == How::Flagged) == (by == standing.turn) => {
                referee.claim_timeout(standing, u64::MAX)?;
            }
            Some(_) => return Err(Refusal::NotYourTurn.into()),
        }
        if let Some(kind) = self.talk.offer {
            referee.offer(self.talk.by, kind, standing, 0)?;
        }
        Ok(referee)
    }

    fn referee_time(&self, referee: &Referee, now_ms: u64) -> u64 {
        self.clock.map_or(0, |clock| clock.referee_time(referee, self.board.standing(), now_ms))
    }

    /// The game after `seat` has done this.
    pub fn after(&self, seat: Seat, action: &Action, now_ms: u64) -> Result<Self> {
        let (mut referee, standing) = (self.referee()?, self.board.standing());
        let time = self.referee_time(&referee, now_ms);
        let mut next = self.clone();
        match action.clone().answering(seat, referee.open_offer(time)) {
            Action::Play(moves) => {
                referee.admit(&Signer::Player(seat), standing, None, time)?;
                moves.into_iter().try_for_each(|made| next.board.play(seat, made))?;
                next.talk = Talk::NONE;
                next.clock.iter_mut().for_each(|clock| clock.moved(standing, next.board.standing(), now_ms));
            }
            Action::Resign => {
                referee.resign(seat)?;
                next.declare(How::Resigned, seat, now_ms);
            }
            Action::ClaimTimeout => {
                referee.claim_timeout(standing, time)?;
                next.declare(if standing.turn == seat { How::Flagged } else { How::Claimed }, seat, now_ms);
            }
            Action::Offer(kind) => {
                referee.offer(seat, kind, standing, time)?;
                next.say(seat, Some(kind));
                next.unanswered[kind as usize] = true;
            }
            Action::Decline => {
                referee.decline(seat, time)?;
                next.say(seat, None);
            }
            Action::Accept(kind) => match referee.accept(seat, kind, standing, None, time)? {
                Agreement::Draw => next.declare(How::AcceptedDraw, seat, now_ms),
                Agreement::Takeback { asker } => {
                    next = self.taken_back(&self.board, asker)?;
                    next.clock.iter_mut().for_each(|clock| clock.charge(standing, now_ms));
                }
                Agreement::Rematch { .. } => next = self.rematch(now_ms)?,
            },
            _ => return Err(Error::bad_input("A live game has no reset and no delegates.")),
        }
        Ok(next)
    }

    fn declare(&mut self, how: How, by: Seat, now_ms: u64) {
        (self.end, self.talk) = (Some(End { how, by }), Talk::NONE);
        self.clock.iter_mut().for_each(|clock| clock.charge(self.board.standing(), now_ms));
    }

    fn say(&mut self, by: Seat, offer: Option<OfferKind>) {
        self.talk = Talk { number: self.talk.number.saturating_add(1), by, offer };
    }

    /// After a takeback that was accepted on `board`. Neither seat gets any time back.
    pub fn taken_back(&self, board: &Board, asker: Seat) -> Result<Self> {
        Ok(Self { taken_back_at: board.steps().len() as u16, ..self.agreed_on(board.taken_back(asker)?) })
    }

    pub fn rematch(&self, now_ms: u64) -> Result<Self> {
        let board = self.board.restarted(self.board.standing().first_seat.other())?;
        let clock = self.clock.map(|clock| Clock::new(clock.control(), now_ms));
        Ok(Self { series: self.series_with(&self.referee()?), clock, ..self.agreed_on(board) })
    }

    fn agreed_on(&self, board: Board) -> Self {
        let agreements = self.agreements.saturating_add(1);
        Self { agreements, board, end: None, talk: Talk::NONE, unanswered: [false; 3], ..*self }
    }

    fn series_with(&self, referee: &Referee) -> Series {
        let (Series { wins, draws }, this) = (self.series, referee.series());
        let wins = [0, 1].map(|seat| wins[seat].saturating_add(this.wins[seat]));
        Series { wins, draws: draws.saturating_add(this.draws) }
    }

    /// How far a revision rises from `before` to this: by each move, and by one for any other change of the board.
    pub fn revisions_since(&self, before: &Self) -> u32 {
        match self.board.steps().len().checked_sub(before.board.steps().len()) {
            Some(moves) if self.agreements == before.agreements => moves as u32,
            _ => 1,
        }
    }

    /// As clients draw it. The players are their keys, in hex.
    pub fn state(&self, players: [Key; 2], revision: u32, is_paused: bool, now_ms: u64) -> Result<State> {
        let referee = self.referee()?;
        let mut ruling = Ruling::default();
        (ruling.revision, ruling.series) = (revision, self.series_with(&referee));
        ruling.offer = referee.open_offer(self.referee_time(&referee, now_ms));
        if let Some(clock) = &self.clock {
            ruling.show_clock(clock, self.board.standing(), !is_paused && !self.is_over());
        }
        let mut state = State::of(self.board.clone());
        (state.ending, state.ruling) = (referee.ending(), Some(ruling));
        state.players = Some(players.map(hex::encode));
        Ok(state)
    }
}
