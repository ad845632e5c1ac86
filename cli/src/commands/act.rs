//! The commands that do one thing in a match, and then show it.

use clap::{Args, ValueEnum};
use dots_table_rules::OfferKind;

use super::options::Format;
use crate::chain::{Action, Match, Target};
use crate::error::Result;
use crate::game::notation;
use crate::snapshot::Snapshot;
use crate::stellar::Source;
use crate::{output, values};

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

    fn run_with(&self, choose: impl FnOnce(&Match, &Snapshot) -> Result<Action>) -> Result<()> {
        let signer = self.source.identity(&self.target.stellar)?;
        let remote = self.target.open()?;
        let seen = remote.read()?;
        remote.act(&choose(&remote, &seen)?, &seen, &signer)?;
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
    /// Edges like 0,0-1,0 or 0,0r (r, d, l, u), and `take` for every square on offer; or a column, 0 to 6
    #[arg(required = true, value_name = "MOVE")]
    moves: Vec<String>,
}

impl Move {
    pub fn run(self) -> Result<()> {
        self.signed.run_with(|_, seen| {
            seen.require_turn()?;
            notation::parse(&self.moves.join(" "), &seen.game).map(Action::Play)
        })
    }
}

#[derive(Args)]
pub struct Offer {
    #[command(flatten)]
    signed: Signed,
    /// What is on offer
    #[arg(value_enum, ignore_case = true)]
    kind: Proposal,
}

#[derive(Clone, Copy, ValueEnum)]
enum Proposal {
    Draw,
    Takeback,
    Rematch,
}

impl Offer {
    /// `action` makes the offer, or accepts it.
    pub fn run(self, action: fn(OfferKind) -> Action) -> Result<()> {
        self.signed.run(action(match self.kind {
            Proposal::Draw => OfferKind::Draw,
            Proposal::Takeback => OfferKind::Takeback,
            Proposal::Rematch => OfferKind::Rematch,
        }))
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
