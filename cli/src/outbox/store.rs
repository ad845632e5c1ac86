//! One account's entries on one network: a folder with a file for each.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::Entry;
use crate::error::{Error, Result};
use crate::files;
use crate::stellar::Stellar;

pub(super) const MOST_ENTRIES: usize = 256;

pub struct Store {
    pub(super) folder: PathBuf,
}

impl Store {
    /// A network is known by its passphrase, so the entries follow it from one server to another. Their
    /// landmarks tell it from another network with the same one.
    pub fn of(stellar: &Stellar, payer: &str) -> Self {
        let network = hex::encode(&stellar.network.id()[..8]);
        Self { folder: stellar.own_folder().join("outbox").join(network).join(payer) }
    }

    /// Oldest first.
    pub fn list(&self) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for path in self.files("json")? {
            // One that has gone was reported by its owner meanwhile.
            entries.extend(files::open(&path, Entry::read).map_err(|fault| {
                fault.advising("It records a transaction that may have gone through: look, then delete it.")
            })?);
        }
        entries.sort_by_key(|entry| entry.signed().map_or(0, |signed| signed.tx.seq_num.0));
        Ok(entries)
    }

    /// Whether the run that was to report it has ended without doing so.
    pub fn is_abandoned(&self, entry: &Entry) -> bool {
        // In this order: a run removes its entries, and then its lock file.
        !files::is_locked(&self.run_file(&entry.owner)) && self.file(entry).exists()
    }

    pub fn require_room(&self) -> Result<()> {
        if self.files("json")?.len() < MOST_ENTRIES {
            return Ok(());
        }
        Err(Error::Failed(format!(
            "The outbox holds {MOST_ENTRIES} transactions, which is its limit. Run `stellar dots pending --settle`. \
             Those that went through stay for a day."
        )))
    }

    pub fn put(&self, entry: &Entry) -> Result<()> {
        files::keep(&self.file(entry), entry)
    }

    /// One that cannot be removed is only reported once more.
    pub fn remove(&self, entry: &Entry) {
        let _ = fs::remove_file(self.file(entry));
    }

    pub(super) fn run_file(&self, owner: &str) -> PathBuf {
        self.folder.join(format!("{owner}.run"))
    }

    /// In the order of their names.
    pub(super) fn files(&self, extension: &str) -> Result<Vec<PathBuf>> {
        let listed = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            listed => listed.map_err(files::cannot("read", &self.folder))?,
        };
        let paths = listed.flatten().map(|file| file.path());
        let mut paths: Vec<_> =
            paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
        paths.sort();
        Ok(paths)
    }

    fn file(&self, entry: &Entry) -> PathBuf {
        self.folder.join(format!("{}.json", entry.id))
    }
}
