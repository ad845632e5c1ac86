//! The commands that do one thing in a match, and then show it.

use clap::Args;
use dots_match::{Action, OfferKind, State, notation};

use super::options::{Format, each_game};
use crate::chain::{Match, Target};
use crate::error::Result;
use crate::stellar::Source;
use crate::{output, values, view};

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
        self.run_with(|_, _| Ok(action))
    }

    fn run_with(&self, choose: impl FnOnce(&Match, &State) -> Result<Action>) -> Result<()> {
        let signer = self.source.identity(&self.target.stellar)?;
        let remote = self.target.open()?;
        let seen = remote.read()?;
        let (action, seat) = (choose(&remote, &seen)?, seen.seat_of(&signer.address));
        let meant = seat.map(|seat| action.clone().answering(seat, seen.offer()));
        remote.act(meant.as_ref().unwrap_or(&action), &seen, &signer)?;
        if let Some(remark) = seat.and_then(|seat| view::offer_remark(&action, seat, &seen)) {
            output::note(remark);
        }
        match remote.read() {
            Ok(after) => remote.print(&after, self.format.json),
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
}

impl Move {
    pub fn run(self) -> Result<()> {
        self.signed.run_with(|_, seen| {
            seen.require_turn()?;
            Ok(Action::Play(notation::moves(&self.moves.join(" "), &seen.board)?))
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
}

impl Offer {
    /// `action` makes the offer, or accepts it.
    pub fn run(self, action: fn(OfferKind) -> Action) -> Result<()> {
        self.signed.run(action(self.kind))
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
        let address = self.signed.target.stellar.address(delegate)?;
        self.signed.run_with(|remote, _| {
            Ok(Action::SetDelegate {
                address,
                expires_at: remote.now().saturating_add(self.expires_in.into()),
            })
        })
    }
}
