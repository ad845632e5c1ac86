//! `play`: a match at the keyboard, on chain or on this machine alone.

mod keyboard;
mod session;
mod venue;

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use dots_match::{LocalMatch, Refusal, Terms, Viewer};

use super::options::{BoardOptions, BotOptions};
use crate::chain::{self, Follower, Insist, Match, Poll};
use crate::error::{Error, Result};
use crate::log_file;
use crate::player::{Player, ProgramOptions};
use crate::stellar::{Source, Stellar, StellarOptions};
use session::{Control, Session};
use venue::Venue;

#[derive(Args)]
#[command(
    after_help = "With no MATCH, the game stays on this machine: against --bot or --bot-command, or between \
                  two people. Given both, the program takes your seat.",
    group = ArgGroup::new("rival").args(["level", "bot_command"]).multiple(true)
)]
pub struct Play {
    /// The match's contract address, its alias, or the web app's link to it
    #[arg(value_name = "MATCH", conflicts_with_all = ["game", "size", "mode", "second"])]
    id: Option<String>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    bot: BotOptions,
    #[command(flatten)]
    program: ProgramOptions,
    /// The identity that signs the bot's moves in a MATCH: the other player, or their delegate
    #[arg(long, value_name = "IDENTITY", requires = "id")]
    bot_source: Option<String>,
    #[command(flatten)]
    board: BoardOptions,
    /// Let the bot start
    #[arg(long, requires = "rival")]
    second: bool,
    /// Keep the game in this move-log file; with no MATCH, it must be a new one
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Whose seat to play, should both players name the same delegate
    #[arg(long = "for", value_name = "PLAYER", requires = "id")]
    player: Option<String>,
    #[command(flatten)]
    insist: Insist,
    #[command(flatten)]
    poll: Poll,
    #[command(flatten)]
    stellar: StellarOptions,
}

impl Play {
    pub fn run(self) -> Result<()> {
        if self.save.as_ref().is_some_and(|path| path.as_os_str() == "-") {
            return Err(Error::failed("--save takes a file, since the board is on standard output."));
        }
        let (has_bot, has_program) = (self.bot.level.is_some(), self.program.is_given());
        if self.id.is_some() && has_bot && has_program {
            return Err(Error::failed(
                "In a MATCH, give --bot or --bot-command, and `autoplay` the other seat.",
            ));
        }
        if self.id.is_some() && (has_bot || has_program) && self.bot_source.is_none() {
            return Err(Error::failed(
                "In a MATCH the bot's moves must be signed: add --bot-source IDENTITY.",
            ));
        }
        let stellar = self.id.is_some().then(|| self.stellar.open()).transpose()?;
        let session = match self.id.as_ref().zip(stellar.as_ref()) {
            Some((id, stellar)) => self.on_chain(stellar, id)?,
            None => self.on_this_machine()?,
        };
        let Some(path) = &self.save else { return session.run(|_| Ok(())) };
        log_file::replace(path, session.state())?;
        session.run(|state| log_file::write(path, state))
    }

    fn on_this_machine(&self) -> Result<Session<'static>> {
        // A game that was played here has no other copy.
        if self.save.as_ref().is_some_and(|path| path.is_file()) {
            return Err(Error::failed("The --save file exists already. Name another, or delete it."));
        }
        let local = LocalMatch::new(self.board.empty()?, Terms::CASUAL, 0);
        let mut state = local.state(Viewer::Spectator, 0)?;
        let game = state.board.game();
        let bot = self.bot.level.is_some().then(|| self.bot.bot(game).map(Player::Bot)).transpose()?;
        let mut players = [self.program.start()?.map(Player::Program), bot];
        if players[1].is_none() {
            players.reverse();
        }
        players.rotate_left(self.second.into());
        if players.iter().any(Option::is_some) {
            let name = |player: &Player| format!("The {}", player.title());
            state.players = Some(players.each_ref().map(|it| it.as_ref().map_or("Player".to_owned(), name)));
        }
        let controls = players.map(|player| player.map_or(Control::Keyboard, Control::Bot));
        Ok(Session::new(Venue::Local(Box::new(local)), state, controls, None))
    }

    fn on_chain<'a>(&self, stellar: &'a Stellar, id: &str) -> Result<Session<'a>> {
        let person = self.source.identity(stellar)?;
        let player = self.player.as_deref().map(|player| stellar.address(player)).transpose()?;
        let remote = Match::open(stellar, id)?;
        let state = remote.read()?;
        let seat = chain::seat_of(&state, &person, player.as_deref())?;

        let mut controls = [Control::Keyboard, Control::Elsewhere];
        let mut signers = [Some(person), None];
        if let Some(name) = &self.bot_source {
            let signer = stellar.identity(name, self.source.fee_limit)?;
            let opponent = state.players.as_ref().map(|players| players[seat.other().index()].as_str());
            chain::seat_of(&state, &signer, opponent).or(Err(not_the_opponent()))?;
            controls[1] = Control::Bot(Player::chosen(&self.program, || self.bot.bot(state.board.game()))?);
            signers[1] = Some(signer);
        }
        controls.rotate_left(seat.index());
        signers.rotate_left(seat.index());
        let interval = self.poll.interval(&remote);
        let venue = Venue::Chain {
            remote: Box::new(remote),
            signers,
            follower: Follower::new(interval),
            insist: self.insist,
        };
        Ok(Session::new(venue, state, controls, Some(interval)))
    }
}

fn not_the_opponent() -> Error {
    let message = "--bot-source must be the other player, or their delegate.".to_owned();
    Error::Refused { code: Refusal::NotAPlayer.code(), message }
}
