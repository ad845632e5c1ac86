//! Taking turns with an account's other processes, through file locks, which a kill releases.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::Store;
use crate::error::{Error, Result};
use crate::{files, output};

const GLANCE: Duration = Duration::from_millis(20);
const QUIET_WAIT: Duration = Duration::from_secs(15);
const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// A file that is locked for as long as this value, and its process, live.
pub struct Flag {
    path: PathBuf,
    _lock: File,
}

impl Flag {
    pub fn raise(store: &Store, path: PathBuf) -> Result<Self> {
        files::make_folder(&store.folder)?;
        // It gets its name once it is locked, or another process could take it for a dead one's.
        let raise = || {
            let draft = tempfile::NamedTempFile::new_in(&store.folder)?;
            draft.as_file().lock()?;
            Ok(draft.persist(&path)?)
        };
        let lock = raise().map_err(files::cannot("write", &path))?;
        Ok(Self { path, _lock: lock })
    }
}

impl Drop for Flag {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

pub fn is_held(flag: &Path) -> bool {
    File::open(flag).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// The sole right to build and send the account's transactions.
pub struct Turn {
    _lock: File,
}

impl Turn {
    /// The nearest deadline goes first, and then the oldest `owner`.
    pub fn wait(store: &Store, owner: &str, deadline: Option<u64>) -> Result<Self> {
        let name = format!("{:020}-{owner}.wait", deadline.unwrap_or(u64::MAX));
        let ticket = Flag::raise(store, store.folder.join(name))?;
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
            sleep(GLANCE);
        }
        Err(Error::Network("Other commands have kept this account busy for ten minutes.".to_owned()))
    }
}

/// The flags of one kind whose processes live. The others are cleared away.
fn living(store: &Store, kind: &str) -> Result<Vec<PathBuf>> {
    let (living, dead): (Vec<_>, _) = store.files(kind)?.into_iter().partition(|flag| is_held(flag));
    for flag in dead {
        let _ = fs::remove_file(flag);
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
        let first = Turn::wait(store, "a", None).unwrap();
        thread::scope(|scope| {
            for (owner, deadline) in [("b", None), ("c", Some(1_000)), ("d", Some(999)), ("e", Some(1_000))] {
                scope.spawn(move || {
                    let _turn = Turn::wait(store, owner, deadline).unwrap();
                    order.lock().unwrap().push(owner);
                });
            }
            while store.files("wait").unwrap().len() < 4 {
                sleep(GLANCE);
            }
            // Lets a thread that saw a shorter queue look again.
            sleep(GLANCE * 10);
            drop(first);
        });
        assert_eq!(*order.lock().unwrap(), ["d", "c", "e", "b"]);
    }
}
