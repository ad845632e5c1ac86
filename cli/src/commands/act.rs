//! The commands that do one thing in a match, and then show it.

use std::cell::LazyCell;

use clap::Args;
use dots_match::{Action, OfferKind, Seat, State, notation};

use super::options::{Format, each_game};
use crate::chain::{self, Insist, Match, Target};
use crate::error::Result;
use crate::outbox::{CommandRun, Intent};
use crate::stellar::{Identity, Source, Stellar};
use crate::{output, values, view};

/// Of the CLI, by one of these commands. Players' names are not worth a third.
const MOST_RUNS: usize = 2;

/// What the user asked for, by which a second run of the same command is known.
enum Wish<'a> {
    /// The same words whenever they ask for the same thing.
    Words(String),
    /// As typed. There are many ways to write a move, and what `take` means depends on the board.
    Moves(&'a str),
}

impl Wish<'_> {
    fn of(action: &Action) -> Self {
        Self::Words(chain::in_words(action))
    }

    fn command(self, stellar: &Stellar, signer: &Identity, remote: &Match) -> Result<String> {
        let typed = match self {
            Self::Words(words) => {
                let round = remote.round().map(|round| format!(" round {round}")).unwrap_or_default();
                return Ok(format!("{words} in {}{round}", remote.address()));
            }
            Self::Moves(typed) => typed,
        };
        // The match is read only if a command was cut short.
        let seen = LazyCell::new(|| remote.read());
        let earlier = CommandRun::earlier_words(stellar, signer, |entry| {
            !entry.memo["moves"].is_null()
                && seen.as_ref().map_or(true, |seen| remote.is_same_turn(entry, typed, seen))
        })?;
        if let Some(command) = earlier {
            return seen.as_ref().map(|_| command).map_err(Clone::clone);
        }
        let words = typed.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(format!("move {words} in {}", remote.address()))
    }
}

#[derive(Args)]
pub struct Signed {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    format: Format,
}

impl Signed {
    pub fn run(self, action: Action) -> Result<()> {
        self.run_with(&self.target.stellar.open()?, Wish::of(&action), |_| Ok(action))
    }

    fn run_with(
        &self,
        stellar: &Stellar,
        wish: Wish,
        choose: impl FnOnce(&State) -> Result<Action>,
    ) -> Result<()> {
        self.perform(stellar, wish, |remote, run, seen| {
            let (action, seat) = (choose(seen)?, seen.seat_of(&run.signer.address));
            let meant = seat.map(|seat| action.clone().answering(seat, seen.offer()));
            let side = seat.or_else(|| chain::seat_of(seen, run.signer, None).ok());
            remote.act(run, meant.as_ref().unwrap_or(&action), seen, side)?;
            if let Some(remark) = seat.and_then(|seat| view::offer_remark(&action, seat, seen)) {
                output::note(remark);
            }
            Ok(())
        })
    }

    fn perform(
        &self,
        stellar: &Stellar,
        wish: Wish,
        work: impl FnOnce(&Match, &CommandRun, &State) -> Result<()>,
    ) -> Result<()> {
        let signer = self.source.identity(stellar)?;
        let remote = self.target.open(stellar)?;
        let command = wish.command(stellar, &signer, &remote)?;
        let intent = Intent { command, about: Some(remote.address()), is_unattended: false };
        CommandRun::perform(stellar, &signer, intent, |run| {
            let seen = remote.read()?;
            if !remote.resume(run, &seen)? {
                work(&remote, run, &seen)?;
            }
            self.show(&remote, chain::seat_of(&seen, &signer, None).ok())
        })
    }

    fn show(&self, remote: &Match, seat: Option<Seat>) -> Result<()> {
        match remote.read().and_then(|after| remote.opened(&after, seat.as_slice())) {
            Ok(after) => {
                remote.names_within(&after, if self.format.json { 0 } else { MOST_RUNS });
                remote.print(&after, self.format.json)
            }
            // Failing now would tell a script to do it again.
            Err(trouble) => {
                output::note(format_args!("Done, but the match cannot be shown. {trouble}"));
                Ok(())
            }
        }
    }
}

#[derive(Args)]
pub struct Move {
    #[command(flatten)]
    signed: Signed,
    #[arg(required = true, value_name = "MOVE", help = each_game("The moves of one turn; `take` closes every square on offer", |game| game.how_to_move.to_owned()))]
    moves: Vec<String>,
    #[command(flatten)]
    insist: Insist,
}

impl Move {
    pub fn run(self) -> Result<()> {
        let typed = self.moves.join(" ");
        self.signed.run_with(&self.signed.target.stellar.open()?, Wish::Moves(&typed), |seen| {
            view::require_turn(seen)?;
            self.insist.permit_moves(seen)?;
            Ok(Action::Play(notation::moves(&typed, &seen.board)?))
        })
    }
}

#[derive(Args)]
pub struct Offer {
    #[command(flatten)]
    signed: Signed,
    /// draw, takeback or rematch
    #[arg(value_parser = values::offer_kind)]
    kind: OfferKind,
    #[command(flatten)]
    insist: Insist,
}

impl Offer {
    pub fn run(self) -> Result<()> {
        let action = Action::Offer(self.kind);
        self.signed.run_with(&self.signed.target.stellar.open()?, Wish::of(&action), |seen| {
            self.insist.permit(&action, seen).map(|()| action)
        })
    }
}

#[derive(Args)]
pub struct Accept {
    #[command(flatten)]
    signed: Signed,
    /// draw, takeback or rematch
    #[arg(value_parser = values::offer_kind)]
    kind: OfferKind,
}

impl Accept {
    pub fn run(self) -> Result<()> {
        self.signed.run(Action::Accept(self.kind))
    }
}

#[derive(Args)]
pub struct StartClock {
    #[command(flatten)]
    signed: Signed,
    #[command(flatten)]
    insist: Insist,
}

impl StartClock {
    pub fn run(self) -> Result<()> {
        self.signed.perform(
            &self.signed.target.stellar.open()?,
            Wish::Words("start-clock".to_owned()),
            |remote, run, seen| remote.start_clock(run, seen, self.insist),
        )
    }
}

#[derive(Args)]
pub struct Delegate {
    #[command(flatten)]
    signed: Signed,
    /// An identity or address that may move for your seat, and do nothing else
    #[arg(required_unless_present = "revoke")]
    delegate: Option<String>,
    /// How long it may
    #[arg(long, value_name = "TIME", default_value = "1d", value_parser = values::seconds)]
    expires_in: u32,
    /// Stop your delegate
    #[arg(long, conflicts_with_all = ["delegate", "expires_in"])]
    revoke: bool,
}

impl Delegate {
    pub fn run(self) -> Result<()> {
        let Some(delegate) = &self.delegate else { return self.signed.run(Action::RevokeDelegate) };
        let stellar = self.signed.target.stellar.open()?;
        let address = stellar.address(delegate)?;
        let wish = Wish::Words(format!("delegate {address} for {}s", self.expires_in));
        self.signed.run_with(&stellar, wish, |_| {
            Ok(Action::SetDelegate {
                address,
                expires_at: stellar.rpc.history()?.close_time.saturating_add(self.expires_in.into()),
            })
        })
    }
}
