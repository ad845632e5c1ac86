//! The conversation: draw the board, then let whoever is on turn act.

use std::ops::ControlFlow;
use std::thread::sleep;
use std::time::Duration;

use dots_match::{Action, Move, OfferKind, Refusal, Seat, State, notation};

use super::keyboard::{Input, Keyboard};
use super::venue::Venue;
use crate::chain::LEAST_MARGIN_SECONDS;
use crate::commands::hint;
use crate::commands::options::BotOptions;
use crate::error::{Error, Result};
use crate::player::Player;
use crate::{output, secret, view};

const COMMANDS: &str = "\
take              close every square on offer (Dots)
send, undo        send your captures before the turn ends, or forget them (Dots)
hint, board       ask the strongest bot; draw the board again
draw, takeback    make an offer; answer one with accept draw, accept takeback or decline
claim, resign     end the match on time, or give it up
quit              send your captures and leave; a match on chain goes on, and so does its clock";

/// Who decides a seat's moves.
pub enum Control {
    Keyboard,
    Bot(Player),
    Elsewhere,
}

pub struct Session<'a> {
    venue: Venue<'a>,
    state: State,
    controls: [Control; 2],
    /// None when nothing can change behind our back.
    poll: Option<Duration>,
    /// Captures held back until the turn ends, so that it takes one transaction.
    unsent: Vec<Move>,
    needs_drawing: bool,
}

impl<'a> Session<'a> {
    pub fn new(venue: Venue<'a>, state: State, controls: [Control; 2], poll: Option<Duration>) -> Self {
        Self { venue, state, controls, poll, unsent: Vec::new(), needs_drawing: true }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Calls `keep` with each new state of the match.
    pub fn run(mut self, keep: impl Fn(&State) -> Result<()>) -> Result<()> {
        let ended = self.converse(keep);
        self.drop_unsent();
        ended
    }

    fn converse(&mut self, keep: impl Fn(&State) -> Result<()>) -> Result<()> {
        let (keyboard, game) = (Keyboard::open(), self.state.board.game());
        if game.has_secrets && self.people() == 2 && !keyboard.is_script {
            return Err(Error::Failed(format!(
                "Two players cannot share a screen for {}. Add --bot, or play a MATCH.",
                game.title
            )));
        }
        if self.people() > 0 {
            output::line(format_args!("{} Type help for more.", game.how_to_move))?;
        }
        loop {
            if std::mem::take(&mut self.needs_drawing) {
                keep(&self.state)?;
                self.draw()?;
            }
            let Some(turn) = self.state.turn() else { return Ok(()) };
            match &self.controls[turn.index()] {
                Control::Bot(player) => {
                    self.venue.permit_moves(&self.state)?;
                    let time_left = self.venue.seconds_left(&self.state).map(Duration::from_secs);
                    self.move_bot(turn, player.turn(&self.venue.view(&self.state, turn)?, time_left)?)?;
                }
                Control::Elsewhere if keyboard.is_script => {
                    sleep(self.poll.unwrap_or_default());
                    self.refresh()?;
                }
                _ => {
                    if self.listen(&keyboard)?.is_break() {
                        self.leave()?;
                        return keep(&self.state);
                    }
                }
            }
        }
    }

    fn people(&self) -> usize {
        self.controls.iter().filter(|control| matches!(control, Control::Keyboard)).count()
    }

    fn move_bot(&mut self, seat: Seat, moves: Vec<Move>) -> Result<()> {
        match self.act(seat, &Action::Play(moves)) {
            Ok(()) => Ok(()),
            Err(trouble) => {
                self.refresh()?;
                if self.needs_drawing { Ok(()) } else { self.venue.tolerate(trouble) }
            }
        }
    }

    fn listen(&mut self, keyboard: &Keyboard) -> Result<ControlFlow<()>> {
        let time_to_hold = self.time_to_hold();
        if time_to_hold == Some(Duration::ZERO) {
            return self.send_in_time().map(ControlFlow::Continue);
        }
        let line = match keyboard.next(self.poll.into_iter().chain(time_to_hold).min()) {
            Input::Line(line) => line,
            Input::Nothing => return self.refresh().map(ControlFlow::Continue),
            Input::Closed => return Ok(ControlFlow::Break(())),
        };
        if ["quit", "exit", "q"].contains(&line.trim().to_lowercase().as_str()) {
            return Ok(ControlFlow::Break(()));
        }
        let screened = secret::refuse(&line);
        if keyboard.is_script && screened.is_ok() {
            output::line(output::printable(line.trim()))?;
        }
        match screened.and_then(|()| self.obey(&line)) {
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

    /// How much longer the captures can wait. None if there are none, or no clock.
    fn time_to_hold(&self) -> Option<Duration> {
        let left = (!self.unsent.is_empty()).then(|| self.venue.seconds_left(&self.state))??;
        Some(Duration::from_secs(left.saturating_sub(LEAST_MARGIN_SECONDS.into())))
    }

    /// Sending them also restarts the clock.
    fn send_in_time(&mut self) -> Result<()> {
        output::line("\nYour time is running out, so your captures go out now.")?;
        match self.send_unsent() {
            Err(refusal @ Error::Refused { .. }) => {
                output::line(refusal)?;
                self.drop_unsent();
                self.refresh()
            }
            Err(trouble) => self.venue.tolerate(trouble).and_then(|()| self.refresh()),
            sent => sent,
        }
    }

    fn send_unsent(&mut self) -> Result<()> {
        self.act(self.keyboard_seat(), &Action::Play(self.unsent.clone()))
    }

    fn drop_unsent(&mut self) {
        if !self.unsent.is_empty() {
            output::note(format_args!(
                "Your last captures were not played: {}",
                notation::list(&self.unsent)
            ));
            self.unsent.clear();
            self.needs_drawing = true;
        }
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let seat = self.keyboard_seat();
        let action = match notation::plain_letters(line).collect::<String>().as_str() {
            "" if line.trim().is_empty() => return Ok(()),
            "help" | "?" => {
                return output::line(format_args!("{}\n{COMMANDS}", self.state.board.game().how_to_move));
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
            "send" => return self.send_unsent(),
            "draw" | "offerdraw" => Action::Offer(OfferKind::Draw),
            "takeback" | "offertakeback" => Action::Offer(OfferKind::Takeback),
            "acceptdraw" => Action::Accept(OfferKind::Draw),
            "accepttakeback" => Action::Accept(OfferKind::Takeback),
            "accept" => return Err(Error::failed("Say which: accept draw, or accept takeback.")),
            "rematch" | "offerrematch" => {
                return Err(Error::failed(
                    "A rematch comes after the end: `offer MATCH rematch`, or `play` again.",
                ));
            }
            "decline" => Action::Decline,
            "claim" => Action::ClaimTimeout,
            "resign" => Action::Resign,
            _ => return self.make_moves(seat, line),
        };
        let seat = self.speaker(&action);
        let remark = view::offer_remark(&action, seat, &self.state);
        self.act(seat, &action)?;
        if !matches!(self.venue, Venue::Local(_)) {
            return remark.map_or(Ok(()), output::line);
        }
        match (action, &self.controls[seat.other().index()]) {
            (Action::Offer(OfferKind::Draw), Control::Bot(_)) => {
                self.act(seat.other(), &Action::Decline)?;
                output::line("The bot declines, and plays on.")
            }
            (Action::Offer(OfferKind::Draw), _) => remark.map_or(Ok(()), output::line),
            _ => Ok(()),
        }
    }

    /// With two people at the keyboard, an answer comes from the one who did not make the offer.
    fn speaker(&self, action: &Action) -> Seat {
        let is_answer =
            matches!(action, Action::Accept(_) | Action::Decline | Action::Offer(OfferKind::Draw));
        let asked = self.state.offer().map(|offer| offer.by.other());
        let asked_here =
            asked.filter(|seat| is_answer && matches!(self.controls[seat.index()], Control::Keyboard));
        asked_here.unwrap_or(self.keyboard_seat())
    }

    fn make_moves(&mut self, seat: Seat, line: &str) -> Result<()> {
        self.venue.permit_moves(&self.state)?;
        if self.state.turn() != Some(seat) {
            return Err(Refusal::NotYourTurn.into());
        }
        let moves = [self.unsent.clone(), notation::moves(line, &self.preview()?.board)?].concat();
        let after = self.state.after(&moves)?;
        let is_capture = after.board.steps().last().is_some_and(|step| step.squares_closed > 0);
        if is_capture && after.turn() == Some(seat) && matches!(self.venue, Venue::Chain { .. }) {
            self.unsent = moves;
            self.needs_drawing = true;
            return Ok(());
        }
        self.act(seat, &Action::Play(moves))
    }

    fn hint(&self) -> Result<()> {
        let board = self.preview()?.board;
        let moves = board.bot_turn(BotOptions::default().bot(board.game())?);
        output::line(format_args!("Hint: {}\n{}", notation::list(&moves), hint::reason(&board, &moves)?))
    }

    fn act(&mut self, seat: Seat, action: &Action) -> Result<()> {
        let after = self.venue.act(seat, action, &self.state)?;
        self.adopt(after);
        Ok(())
    }

    fn refresh(&mut self) -> Result<()> {
        let latest = self.venue.refresh(&self.state)?;
        self.adopt(latest);
        Ok(())
    }

    fn adopt(&mut self, latest: State) {
        if latest.board != self.state.board || latest.ending.is_some() {
            let new: Vec<_> = latest.board.moves().skip(self.state.board.steps().len()).collect();
            if new.starts_with(&self.unsent) {
                self.unsent.clear();
            }
            self.drop_unsent();
        }
        self.needs_drawing |= latest != self.state;
        self.state = latest;
    }

    /// With two people at the keyboard, the one on turn.
    fn keyboard_seat(&self) -> Seat {
        let turn = self.state.board.standing().turn;
        if matches!(self.controls[turn.index()], Control::Keyboard) { turn } else { turn.other() }
    }

    /// The keyboard's view of the match, with the unsent captures on its board.
    fn preview(&self) -> Result<State> {
        if self.people() == 0 {
            return Ok(self.state.clone());
        }
        let seen = self.venue.view(&self.state, self.keyboard_seat())?;
        if self.unsent.is_empty() { Ok(seen) } else { Ok(seen.after(&self.unsent)?) }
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
        if self.state.turn() != Some(seat) {
            return Ok(());
        }
        output::write(format_args!("{}> ", self.venue.names(&self.state).get(seat)))
    }

    fn leave(&mut self) -> Result<()> {
        output::line("")?;
        if self.unsent.is_empty() {
            return Ok(());
        }
        let captures = notation::list(&self.unsent);
        // Trouble here is told in its own words: the captures may yet go through.
        let action = Action::Play(std::mem::take(&mut self.unsent));
        self.act(self.keyboard_seat(), &action)
            .map_err(|trouble| trouble.after(format_args!("Sending {captures}:")))?;
        output::line(format_args!("Sent your captures: {captures}"))
    }
}
