//! Reading stored files, and writing files so that a crash or a full disk leaves the old one or the new one, whole.

use std::fs::{self, DirBuilder, File, Permissions, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::error::{Error, Result};
use crate::output::printable;

pub fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::Failed(format!("Cannot {verb} {}: {error}.", printable(&path.to_string_lossy())))
}

/// What is wrong with a stored file, to follow its name.
pub type Fault = &'static str;
pub const DAMAGED: Fault = "is damaged";

/// None if there is no such file. The error names one that cannot be read, which nobody may then replace.
pub fn open<T>(path: &Path, parse: impl FnOnce(&str) -> std::result::Result<T, Fault>) -> Result<Option<T>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        bytes => bytes.map_err(cannot("read", path))?,
    };
    let parsed = parse(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'));
    parsed
        .map(Some)
        .map_err(|fault| Error::Failed(format!("{} {fault}.", printable(&path.to_string_lossy()))))
}

/// One of this program's own formats, in any version up to `newest`.
pub fn versioned<T: DeserializeOwned>(text: &str, newest: u32) -> std::result::Result<T, Fault> {
    let stored: Value = serde_json::from_str(text).or(Err(DAMAGED))?;
    if stored["version"].as_u64().ok_or(DAMAGED)? > newest.into() {
        return Err("is from a later version of this program");
    }
    serde_json::from_value(stored).or(Err(DAMAGED))
}

/// Whether a running process holds a lock on the file.
pub fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Only for its owner, as the CLI wants everything in its folder to be.
pub fn make_folder(path: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path).map_err(cannot("make", path))
}

/// Writes one of this program's own files, as JSON.
pub fn keep(path: &Path, value: &impl Serialize) -> Result<()> {
    keep_text(path, &(serde_json::to_string_pretty(value).map_err(Error::failed)? + "\n"))
}

pub fn keep_text(path: &Path, text: &str) -> Result<()> {
    make_folder(folder_of(path))?;
    swap_in(path, text, None).map_err(cannot("write", path))
}

/// As [`keep`], but a file that is there already stays, even if another process has only just made it.
pub fn keep_first(path: &Path, value: &impl Serialize) -> Result<()> {
    make_folder(folder_of(path))?;
    let text = serde_json::to_string_pretty(value).map_err(Error::failed)? + "\n";
    let written = draft(path, &text, None).and_then(|draft| Ok(draft.persist_noclobber(path)?));
    sync_folder_of(path);
    match written {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(cannot("write", path)(error)),
        _ => Ok(()),
    }
}

/// Writes a file of the user's. A link is followed, and an earlier file's permissions hold.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let replace = || {
        let is_new = !path.exists();
        let mut file = File::options().append(true).create(true).open(path)?;
        let found = file.metadata()?;
        if !found.is_file() {
            return file.write_all(text.as_bytes());
        }
        let target = path.canonicalize()?;
        swap_in(&target, text, Some(found.permissions())).inspect_err(|_| {
            if is_new {
                let _ = fs::remove_file(&target);
            }
        })
    };
    replace().map_err(cannot("write", path))
}

fn swap_in(path: &Path, text: &str, permissions: Option<Permissions>) -> io::Result<()> {
    draft(path, text, permissions)?.persist(path)?;
    sync_folder_of(path);
    Ok(())
}

/// Beside `path`, and on the disk.
fn draft(path: &Path, text: &str, permissions: Option<Permissions>) -> io::Result<NamedTempFile> {
    let mut draft = NamedTempFile::new_in(folder_of(path))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// A new name must outlast a power cut too. Not every system can sync a folder.
fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
