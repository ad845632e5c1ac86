//! What is known of one player's games, kept because the server forgets events and each read is a request.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::chain::Snapshot;
use crate::commands::arena::Answers;
use crate::error::{Error, Result};
use crate::output::{self, printable};
use crate::rpc::Landmarks;
use crate::stellar::Stellar;
use crate::{files, secret};

const VERSION: u32 = 2;
/// Of the contracts that name the player in one search, of the finished matches that are kept, and of those that
/// are kept but not listed.
pub const MOST_MATCHES: usize = 200;
/// Of the unfinished matches that the player has not joined, and of the invitations. Anybody can name a player.
pub const MOST_UNANSWERED: usize = 50;
const MOST_HIDDEN: usize = 1_000;
/// Of a player's files, the newest are tried. Each network with the passphrase has its own.
const MOST_FILES: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settlement {
    pub event: String,
    pub elo: u32,
    /// Once the rating before it is certain.
    pub change: Option<i64>,
    /// Between two settlements with the same number, no event was missed.
    pub stretch: Option<u32>,
}

/// A match as it was last read.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    /// The SHA-256 of its ledger entry. While that is the same, so is the match.
    pub entry: String,
    pub snapshot: Snapshot,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Known {
    pub address: String,
    pub started_at: Option<u64>,
    pub is_over: bool,
    /// In an arena's match: whether the player posted its challenge.
    pub is_creator: Option<bool>,
    pub settlement: Option<Settlement>,
    pub seen: Option<Seen>,
}

/// Of the arena that was last asked.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownArena {
    pub contract: String,
    pub cursor: Option<String>,
    /// They hold until an event concerns the player, or until `next_expiry`.
    pub answers: Answers,
    /// Of an open challenge, in Unix seconds.
    pub next_expiry: Option<u64>,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    #[serde(skip)]
    path: PathBuf,
    #[serde(skip)]
    is_unwritable: bool,
    version: u32,
    /// Version 1 has none, nor any cursor.
    landmarks: Option<Landmarks>,
    /// Newest first, like the other lists.
    pub matches: Vec<Known>,
    pub invitations: Vec<String>,
    pub hidden: Vec<String>,
    /// How far the search for new matches has come.
    pub cursor: Option<String>,
    /// Rises whenever an arena's events may have been missed.
    #[serde(default)]
    pub stretch: u32,
    #[serde(default)]
    pub arena: KnownArena,
}

impl Memory {
    /// The newest file that is of this network. Any other, and any that cannot be read, stays as it is.
    pub fn load(stellar: &Stellar, player: &str) -> Result<Self> {
        let here = stellar.rpc.landmarks()?;
        let folder = stellar.own_folder().join("games").join(hex::encode(stellar.network.id()));
        let (mut found, mut other, mut rescued) = (None, None, Vec::new());
        for path in files_of(&folder, player) {
            match files::open(&path, |text| files::versioned::<Self>(text, VERSION)) {
                Ok(Some(memory)) if memory.landmarks.is_none_or(|there| there.fit(here)) => {
                    found = Some(Self { path, ..memory });
                    break;
                }
                Ok(_) => other = other.or(Some(path)),
                Err(fault) => {
                    output::note(format_args!(
                        "warning: {fault} It is kept, but this list may lack its older games."
                    ));
                    rescued
                        .extend(addresses_in(&String::from_utf8_lossy(&fs::read(&path).unwrap_or_default())));
                }
            }
        }
        if let (None, Some(path)) = (&found, other) {
            output::note(format_args!(
                "{} is from before this network was reset, or from another with its passphrase. A new list begins.",
                printable(&path.to_string_lossy())
            ));
        }
        let mut memory =
            found.unwrap_or_else(|| Self { path: unused_file(&folder, player), ..Self::default() });
        (memory.version, memory.landmarks) = (VERSION, Some(here));
        for address in rescued.iter().rev() {
            memory.recall(address);
        }
        Ok(memory)
    }

    /// The list is right without it, so a failure is only a warning.
    pub fn save(&mut self) {
        let mut finished = 0;
        self.matches.retain(|known| {
            finished += usize::from(known.is_over);
            !known.is_over || finished <= MOST_MATCHES
        });
        self.hidden.truncate(MOST_HIDDEN);
        // On one line, since indenting its boards would make it ten times as long.
        let text = serde_json::to_string(self).map_err(Error::failed);
        if let Err(trouble) = text.and_then(|text| files::keep_text(&self.path, &(text + "\n")))
            && !std::mem::replace(&mut self.is_unwritable, true)
        {
            output::note(format_args!("warning: {trouble}"));
        }
    }

    pub fn find(&mut self, address: &str) -> Option<&mut Known> {
        self.matches.iter_mut().find(|known| known.address == address)
    }

    /// Adds the match if it is new.
    pub fn recall(&mut self, address: &str) -> &mut Known {
        let index = self.matches.iter().position(|known| known.address == address).unwrap_or_else(|| {
            self.matches.insert(0, Known { address: address.to_owned(), ..Known::default() });
            0
        });
        &mut self.matches[index]
    }
}

/// `PLAYER.json`, `PLAYER.2.json` and so on, with the last that was written first.
fn files_of(folder: &Path, player: &str) -> Vec<PathBuf> {
    let listed = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = listed
        .filter(|file| {
            file.file_name().to_str().is_some_and(|it| it.starts_with(player) && it.ends_with(".json"))
        })
        .collect();
    files.sort_by_cached_key(|file| {
        Reverse(file.metadata().and_then(|it| it.modified()).unwrap_or(SystemTime::UNIX_EPOCH))
    });
    files.iter().take(MOST_FILES).map(fs::DirEntry::path).collect()
}

fn unused_file(folder: &Path, player: &str) -> PathBuf {
    let (mut path, mut number) = (folder.join(format!("{player}.json")), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{player}.{number}.json"));
    }
    path
}

/// The matches that what is left of a file still names.
fn addresses_in(text: &str) -> Vec<String> {
    let named =
        text.split("\"address\"").skip(1).filter_map(|rest| secret::public_address(rest.split('"').nth(1)?));
    named.filter(|address| address.starts_with('C')).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = include_str!("../../../samples/games-v1.json");
    const SECOND: &str = include_str!("../../../samples/games-v2.json");

    #[test]
    fn the_first_versions_sample_opens() {
        let memory: Memory = files::versioned(FIRST, VERSION).unwrap();
        let changes: Vec<_> = memory.matches.iter().map(|known| known.settlement.as_ref()?.change).collect();
        assert_eq!((changes, memory.invitations.len(), memory.hidden.len()), (vec![Some(16), None], 1, 1));
    }

    #[test]
    fn the_second_versions_sample_opens_whole_and_a_later_version_does_not() {
        let memory: Memory = files::versioned(SECOND, VERSION).unwrap();
        assert_eq!(serde_json::to_string(&memory).unwrap() + "\n", SECOND);
        assert!(memory.matches[0].seen.as_ref().unwrap().snapshot.restore().is_some());
        assert!(
            files::versioned::<Memory>(&SECOND.replace("\"version\":2", "\"version\":3"), VERSION).is_err()
        );
    }

    #[test]
    fn a_file_that_is_cut_short_gives_the_matches_before_the_cut() {
        let second = FIRST.find("CA7K").unwrap();
        assert_eq!([second + 9, second + 57].map(|cut| addresses_in(&FIRST[..cut]).len()), [1, 2]);
    }
}
