//! The public addresses that the CLI has given for identities, remembered to save running it again.
//!
//! An identity's file holds its secret, so it is never opened. A note is believed only while that file's
//! size and times are as they were.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Stellar;
use crate::files::{self, Fault};
use crate::{output, secret};

const VERSION: u32 = 1;

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    version: u32,
    stamp: String,
    pub address: String,
    /// Whether a signature has taken long, as it does when a person confirms it on a device.
    pub is_slow: bool,
}

impl Note {
    pub fn new(stamp: String, address: &str) -> Self {
        Self { version: VERSION, stamp, address: address.to_owned(), is_slow: false }
    }

    fn read(text: &str) -> Result<Self, Fault> {
        let note: Self = files::versioned(text, VERSION)?;
        secret::public_address(&note.address).map(|_| note).ok_or(files::DAMAGED)
    }
}

impl Stellar {
    pub(super) fn identity_file(&self, name: &str) -> Option<PathBuf> {
        self.settings.file("identity", name, "toml")
    }

    /// In the order of `stellar keys ls`.
    pub(super) fn identity_names(&self) -> Vec<String> {
        let listed = fs::read_dir(self.settings.folder.join("identity")).into_iter().flatten().flatten();
        let mut names: Vec<_> = listed
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".toml")?.to_owned()))
            .collect();
        names.sort();
        names
    }

    /// Changes whenever the identity does. None if there is no such identity.
    pub(super) fn stamp(&self, name: &str) -> Option<String> {
        let file = fs::metadata(self.identity_file(name)?).ok()?;
        let nanoseconds = file.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok()?.as_nanos();
        let stamp = format!("{} {nanoseconds}", file.len());
        // A copy can keep its original's time, but not these.
        #[cfg(unix)]
        let stamp = {
            use std::os::unix::fs::MetadataExt;
            format!("{stamp} {} {}.{}", file.ino(), file.ctime(), file.ctime_nsec())
        };
        Some(stamp)
    }

    pub(super) fn recall(&self, name: &str) -> Option<Note> {
        let stamp = self.stamp(name)?;
        files::open(&self.note_file(name), Note::read).ok()?.filter(|note| note.stamp == stamp)
    }

    /// A note that cannot be kept costs only a run of the CLI.
    pub(super) fn remember(&self, name: &str, note: &Note) {
        let path = self.note_file(name);
        match files::open(&path, Note::read) {
            Ok(_) => drop(files::keep(&path, note)),
            Err(fault) if path.exists() => {
                output::note(format_args!("warning: {fault} It only saves time, so you can delete it."));
            }
            Err(_) => {}
        }
    }

    fn note_file(&self, name: &str) -> PathBuf {
        self.own_folder().join("addresses").join(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_opens_and_a_later_version_does_not() {
        let sample = include_str!("../../samples/address-v1.json");
        let address = "GAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAWHF";
        let stamp = "181 1798205710000000000 4242 1798205710.0".to_owned();
        assert_eq!(Note::read(sample), Ok(Note::new(stamp, address)));
        assert!(Note::read(&sample.replace("\"version\": 1", "\"version\": 2")).is_err());
    }
}
