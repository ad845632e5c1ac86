//! `arena`: finding an opponent, staking, collecting, and the top lists.

mod act;
mod collect;
mod contract;
mod lifetime;
mod live;
mod look;
mod pair;
pub mod records;
mod sharing;

use clap::Subcommand;

pub use contract::{Answers, Arena};
pub use look::Words;

use crate::error::Result;

#[derive(Subcommand)]
pub enum Command {
    /// List the challenges that anyone can accept
    Lobby(look::Reader),
    /// Post a challenge, pay its stake, and print its id
    Challenge(act::NewChallenge),
    /// Show one challenge
    Show(look::Show),
    /// Pay the stake, start the match, and print its address
    Accept(act::Accept),
    /// Close a challenge; its stake becomes the creator's credit
    Cancel(act::Cancel),
    /// Show a player's credit, ratings, key, budget, challenges and whose turn it is in each game
    Status(look::Status),
    /// Credit the stakes of an ended match, and rate it
    Settle(act::Settle),
    /// Pay out your credit
    Withdraw(act::Signed),
    /// Stop your key from starting live games; its budget becomes your credit
    RevokeKey(act::Signed),
    /// End your overdue and abandoned games, settle the ended ones, close expired challenges, and withdraw
    Collect(act::Signed),
    /// Show the top ten by rating, or by longest chain
    Top(look::Top),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Lobby(command) => command.lobby(),
            Self::Challenge(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Accept(command) => command.run(),
            Self::Cancel(command) => command.run(),
            Self::Status(command) => command.run(),
            Self::Settle(command) => command.run(),
            Self::Withdraw(command) => command.withdraw(),
            Self::RevokeKey(command) => command.revoke_key(),
            Self::Collect(command) => command.collect(),
            Self::Top(command) => command.run(),
        }
    }
}
