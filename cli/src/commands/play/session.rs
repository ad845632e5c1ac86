//! The conversation: draw the board, then let whoever is on turn act.

use std::ops::ControlFlow;
use std::thread::sleep;
use std::time::Duration;

use dots_table_rules::{OfferKind, Refusal, Seat};

use super::keyboard::{Input, Keyboard};
use super::venue::Venue;
use crate::chain::Action;
use crate::error::{Error, Result};
use crate::game::{Bot, Move, notation};
use crate::output;
use crate::snapshot::Snapshot;

const COMMANDS: &str = "\
take              close every square on offer (Dots)
send, undo        send your captures before the turn ends, or forget them (Dots)
hint, board       ask the strongest bot; draw the board again
draw, takeback    make an offer; answer with accept draw, accept takeback or decline
claim, resign     end the match on time, or give it up
quit              leave; a match on chain goes on, and so does its clock";

/// Who decides a seat's moves.
#[derive(Clone, Copy)]
pub enum Control {
    Keyboard,
    Bot(Bot),
    Elsewhere,
}

pub struct Session {
    venue: Venue,
    snapshot: Snapshot,
    controls: [Control; 2],
    /// None when nothing can change behind our back.
    poll: Option<Duration>,
    /// Captures held back until the turn ends, so that it takes one transaction.
    unsent: Vec<Move>,
    needs_drawing: bool,
}

impl Session {
    pub fn new(venue: Venue, snapshot: Snapshot, controls: [Control; 2], poll: Option<Duration>) -> Self {
        Self { venue, snapshot, controls, poll, unsent: Vec::new(), needs_drawing: true }
    }

    /// Calls `keep` with each new state of the match.
    pub fn run(mut self, keep: impl Fn(&Snapshot) -> Result<()>) -> Result<()> {
        let keyboard = Keyboard::open();
        keep(&self.snapshot)?;
        output::line(format_args!(
            "{} Type help for more.",
            notation::how_to_move(self.snapshot.game.kind())
        ))?;
        loop {
            if std::mem::take(&mut self.needs_drawing) {
                keep(&self.snapshot)?;
                self.draw()?;
            }
            let Some(turn) = self.snapshot.turn() else { return Ok(()) };
            match self.controls[turn.index()] {
                Control::Bot(bot) => self.move_bot(turn, bot)?,
                Control::Elsewhere if keyboard.is_script => {
                    sleep(self.poll.unwrap_or_default());
                    self.refresh()?;
                }
                _ => {
                    if self.listen(&keyboard)?.is_break() {
                        return self.leave();
                    }
                }
            }
        }
    }

    fn move_bot(&mut self, seat: Seat, bot: Bot) -> Result<()> {
        match self.act(seat, &Action::Play(bot.turn(&self.snapshot.game))) {
            Ok(()) => Ok(()),
            Err(trouble) => {
                self.refresh()?;
                if self.needs_drawing { Ok(()) } else { self.venue.tolerate(trouble) }
            }
        }
    }

    fn listen(&mut self, keyboard: &Keyboard) -> Result<ControlFlow<()>> {
        let line = match keyboard.next(self.poll) {
            Input::Line(line) => line,
            Input::Nothing => return self.refresh().map(ControlFlow::Continue),
            Input::Closed => return Ok(ControlFlow::Break(())),
        };
        if ["quit", "exit", "q"].contains(&line.trim().to_lowercase().as_str()) {
            return Ok(ControlFlow::Break(()));
        }
        if keyboard.is_script {
            output::line(output::printable(line.trim()))?;
        }
        match self.obey(&line) {
            Ok(()) => {}
            // A script's later lines were written for a board that it now does not have.
            Err(trouble) if keyboard.is_script => return Err(trouble),
            Err(trouble) => output::line(trouble)?,
        }
        if !self.needs_drawing {
            self.prompt()?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let seat = self.keyboard_seat();
        let action = match line.trim().to_lowercase().as_str() {
            "" => return Ok(()),
            "help" | "?" => {
                return output::line(format_args!(
                    "{}\n{COMMANDS}",
                    notation::how_to_move(self.snapshot.game.kind())
                ));
            }
            "hint" => return self.hint(),
            "board" => {
                self.needs_drawing = true;
                return Ok(());
            }
            "undo" | "send" if self.unsent.is_empty() => {
                return Err(Error::failed("You have no unsent captures."));
            }
            "undo" => {
                self.unsent.clear();
                self.needs_drawing = true;
                return Ok(());
            }
            "send" => Action::Play(self.unsent.clone()),
            "draw" => Action::Offer(OfferKind::Draw),
            "takeback" => Action::Offer(OfferKind::Takeback),
            "accept draw" => Action::Accept(OfferKind::Draw),
            "accept takeback" => Action::Accept(OfferKind::Takeback),
            "accept" => return Err(Error::failed("Say which: accept draw, or accept takeback.")),
            "decline" => Action::Decline,
            "claim" => Action::Claim,
            "resign" => Action::Resign,
            _ => return self.make_moves(seat, line),
        };
        self.act(seat, &action)
    }

    fn make_moves(&mut self, seat: Seat, line: &str) -> Result<()> {
        if self.snapshot.turn() != Some(seat) {
            return Err(Refusal::NotYourTurn.into());
        }
        let moves = [self.unsent.clone(), notation::parse(line, &self.preview()?.game)?].concat();
        let keeps_turn = self.snapshot.after(&moves)?.turn() == Some(seat);
        if keeps_turn && matches!(self.venue, Venue::Chain { .. }) {
            self.unsent = moves;
            self.needs_drawing = true;
            return Ok(());
        }
        self.act(seat, &Action::Play(moves))
    }

    fn hint(&self) -> Result<()> {
        let game = self.preview()?.game;
        let moves = Bot::new(game.kind(), None, None)?.turn(&game);
        output::line(format_args!("Hint: {}", notation::list(&moves)))
    }

    fn act(&mut self, seat: Seat, action: &Action) -> Result<()> {
        let after = self.venue.act(seat, action, &self.snapshot)?;
        self.adopt(after);
        Ok(())
    }

    fn refresh(&mut self) -> Result<()> {
        let latest = self.venue.refresh(&self.snapshot)?;
        self.adopt(latest);
        Ok(())
    }

    fn adopt(&mut self, latest: Snapshot) {
        if latest.game != self.snapshot.game || latest.ending.is_some() {
            self.unsent.clear();
        }
        self.needs_drawing |= latest != self.snapshot;
        self.snapshot = latest;
    }

    /// With two people at the keyboard, the one on turn.
    fn keyboard_seat(&self) -> Seat {
        let turn = self.snapshot.game.standing().turn;
        if matches!(self.controls[turn.index()], Control::Keyboard) { turn } else { turn.other() }
    }

    /// The match with the unsent captures on its board.
    fn preview(&self) -> Result<Snapshot> {
        if self.unsent.is_empty() { Ok(self.snapshot.clone()) } else { self.snapshot.after(&self.unsent) }
    }

    fn draw(&self) -> Result<()> {
        output::line(format_args!("\n{}", self.venue.draw(&self.preview()?)))?;
        if !self.unsent.is_empty() {
            output::line("Your captures go out with the move that ends your turn, or with `send`.")?;
        }
        self.prompt()
    }

    fn prompt(&self) -> Result<()> {
        let seat = self.keyboard_seat();
        if self.snapshot.turn() != Some(seat) {
            return Ok(());
        }
        output::write(format_args!("{}> ", self.venue.names(&self.snapshot).get(seat)))
    }

    fn leave(&self) -> Result<()> {
        output::line(if self.unsent.is_empty() { "" } else { "\nYour last captures were not sent." })
    }
}
