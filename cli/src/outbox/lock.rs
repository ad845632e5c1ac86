//! File locks that let an account's processes send one at a time. Killing a process releases its locks.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::Store;
use crate::error::{Error, Result};
use crate::{files, output};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
const QUIET_WAIT: Duration = Duration::from_secs(15);
const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// A file that is locked for as long as this value, and its process, live.
pub struct LockFile {
    path: PathBuf,
    _lock: File,
}

impl LockFile {
    pub fn create(store: &Store, path: PathBuf) -> Result<Self> {
        files::make_folder(&store.folder)?;
        // It gets its name once it is locked, or another process could take it for a dead one's.
        let create = || {
            let draft = tempfile::NamedTempFile::new_in(&store.folder)?;
            draft.as_file().lock()?;
            Ok(draft.persist(&path)?)
        };
        let lock = create().map_err(files::cannot("write", &path))?;
        Ok(Self { path, _lock: lock })
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// The sole right to build and send the account's transactions.
pub struct AccountLock {
    _lock: File,
}

impl AccountLock {
    /// The nearest deadline goes first, and then the oldest `owner`.
    pub fn acquire(store: &Store, owner: &str, deadline: Option<u64>) -> Result<Self> {
        let name = format!("{:020}-{owner}.wait", deadline.unwrap_or(u64::MAX));
        let ticket = LockFile::create(store, store.folder.join(name))?;
        let path = store.folder.join("lock");
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let lock = options.append(true).create(true).open(&path).map_err(files::cannot("write", &path))?;

        let (started, mut has_spoken) = (Instant::now(), false);
        while started.elapsed() < LONGEST_WAIT {
            if living(store, "wait")?.first().is_none_or(|first| *first == ticket.path) {
                match lock.try_lock() {
                    Ok(()) => return living(store, "run").map(|_| Self { _lock: lock }),
                    Err(TryLockError::WouldBlock) => {}
                    Err(TryLockError::Error(error)) => return Err(files::cannot("lock", &path)(error)),
                }
            }
            if started.elapsed() > QUIET_WAIT && !std::mem::replace(&mut has_spoken, true) {
                output::note("Waiting for another command of this account.");
            }
            sleep(POLL_INTERVAL);
        }
        Err(Error::Network("Other commands have kept this account busy for ten minutes.".to_owned()))
    }
}

/// The lock files of one kind whose processes live. The others are cleared away.
fn living(store: &Store, kind: &str) -> Result<Vec<PathBuf>> {
    let (living, dead): (Vec<_>, _) = store.files(kind)?.into_iter().partition(|file| files::is_locked(file));
    for file in dead {
        let _ = fs::remove_file(file);
    }
    Ok(living)
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::thread;

    use super::*;

    #[test]
    fn the_nearest_deadline_goes_first_and_a_dead_ticket_holds_nobody_up() {
        let folder = tempfile::tempdir().unwrap();
        let (store, order) = (&Store { folder: folder.path().to_owned() }, &Mutex::new(Vec::new()));
        fs::write(store.folder.join("0-dead.wait"), "").unwrap();
        let first = AccountLock::acquire(store, "a", None).unwrap();
        thread::scope(|scope| {
            for (owner, deadline) in [("b", None), ("c", Some(1_000)), ("d", Some(999)), ("e", Some(1_000))] {
                scope.spawn(move || {
                    let _lock = AccountLock::acquire(store, owner, deadline).unwrap();
                    order.lock().unwrap().push(owner);
                });
            }
            while store.files("wait").unwrap().len() < 4 {
                sleep(POLL_INTERVAL);
            }
            // Lets a thread that saw a shorter queue look again.
            sleep(POLL_INTERVAL * 10);
            drop(first);
        });
        assert_eq!(*order.lock().unwrap(), ["d", "c", "e", "b"]);
    }
}
