//! `pending`: an account's transactions whose fate the user has not been told.

use clap::Args;
use serde_json::json;

use super::options::Format;
use crate::error::{Error, Result};
use crate::fee::FeeLimit;
use crate::outbox::{CommandRun, Entry, Store};
use crate::stellar::{SourceName, StellarOptions};
use crate::{output, values};

#[derive(Args)]
pub struct Pending {
    /// Find out what became of each, sending it again while it is valid, and take it off the list
    #[arg(long)]
    settle: bool,
    /// Take one off the list unproved, as for a network that no longer exists
    #[arg(long, value_name = "HASH", conflicts_with = "settle", value_parser = values::hash)]
    forget: Option<String>,
    #[command(flatten)]
    source: SourceName,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    stellar: StellarOptions,
}

impl Pending {
    pub fn run(self) -> Result<()> {
        let stellar = self.stellar.open()?;
        let store = Store::of(&stellar, &self.source.identity(&stellar, FeeLimit::default())?.address);
        let entries = store.list()?;
        if let Some(hash) = &self.forget {
            let entry = entries.iter().find(|entry| entry.id == *hash && store.is_abandoned(entry));
            let entry = entry.ok_or(Error::failed("No finished command has left that transaction."))?;
            self.print(entry)?;
            store.remove(entry);
            return Ok(());
        }
        let mut untold = entries.iter().filter(|entry| !entry.is_told).peekable();
        if untold.peek().is_none() && !self.format.json {
            output::line("Nothing is pending.")?;
        }
        if self.settle {
            CommandRun::settle(&stellar, &store, |entry| self.print(entry))
        } else {
            untold.try_for_each(|entry| self.print(entry))
        }
    }

    fn print(&self, entry: &Entry) -> Result<()> {
        let Entry { id, command, label, creates, fate, is_elsewhere, .. } = entry;
        if self.format.json {
            output::json(&json!({
                "hash": id,
                "command": command,
                "label": label,
                "creates": creates,
                "fate": fate,
                "elsewhere": is_elsewhere,
            }))
        } else {
            output::line(format_args!("{}\n  {}", output::printable(id), entry.describe()))
        }
    }
}
