//! `show`, `watch` and `export`: reading a match, which takes no identity and costs nothing.

use std::path::PathBuf;

use clap::Args;
use dots_match::Seat;

use super::options::Format;
use crate::chain::{self, Follower, Poll, Target};
use crate::error::Result;
use crate::{log_file, output};

#[derive(Args)]
pub struct Show {
    /// Turn up the cards that were sealed on this machine
    #[arg(long)]
    cards: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    target: Target,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let stellar = self.target.stellar.open()?;
        let remote = self.target.open(&stellar)?;
        let seats = if self.cards { &Seat::BOTH[..] } else { &[] };
        remote.print(&remote.opened(&remote.read()?, seats)?, self.format.json)
    }
}

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    poll: Poll,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    target: Target,
}

impl Watch {
    pub fn run(self) -> Result<()> {
        let stellar = self.target.stellar.open()?;
        let remote = self.target.open(&stellar)?;
        let mut shown = remote.read()?;
        let mut follower = Follower::new(self.poll.interval(&remote));
        remote.print(&shown, self.format.json)?;
        while shown.ending.is_none() {
            follower.pause();
            let latest = follower.read(&remote, &shown)?;
            if latest != shown {
                if !self.format.json {
                    output::line("")?;
                }
                remote.print(&latest, self.format.json)?;
                shown = latest;
            }
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct Export {
    /// Write to this file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Changes nothing: a move log is JSON already
    #[arg(long = "json")]
    _json: bool,
    #[command(flatten)]
    target: Target,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let state = self.target.open(&self.target.stellar.open()?)?.read()?;
        chain::warn_if_stale(&state);
        match self.output.filter(|path| path.as_os_str() != "-") {
            Some(path) => log_file::replace(&path, &state),
            None => output::write(dots_move_log::write(&state)),
        }
    }
}
