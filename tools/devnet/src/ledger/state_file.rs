//! Opening the state file, without harming one that is damaged or is not ours.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use redb::{DatabaseError, ReadableDatabase, ReadableTable};
use tempfile::NamedTempFile;

use super::store::{Store, builder, database_in};
use super::tables::{FACTS, FORMAT, FORMAT_KEY};

/// Without a path, the ledger lives in a nameless temporary file that goes with the process.
pub fn open(path: Option<&Path>) -> Result<Store> {
    let Some(path) = path else {
        return Store::create(temporary_file()?);
    };
    open_named(path).with_context(|| format!("cannot use the state file {}", path.display()))
}

fn open_named(path: &Path) -> Result<Store> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => bail!("it is not a regular file"),
        // An empty file is what `mktemp` leaves.
        Ok(found) if found.len() == 0 => Ok(create(&fs::canonicalize(path)?, true)?),
        Ok(_) => {
            examine(path)?;
            Store::open(File::options().read(true).write(true).open(path)?)
        }
        Err(error) if error.kind() == ErrorKind::NotFound => create(path, false),
        Err(error) => Err(error.into()),
    }
}

/// The file gets its name only when it is whole.
fn create(path: &Path, replace: bool) -> Result<Store> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().context("it has no folder")?;
    fs::create_dir_all(folder)?;
    let (file, draft) = NamedTempFile::new_in(folder)?.into_parts();
    let store = Store::create(file)?;
    if replace { draft.persist(&path) } else { draft.persist_noclobber(&path) }?;
    #[cfg(unix)]
    File::open(folder)?.sync_all()?;
    Ok(store)
}

/// Opening a database writes to it, and recovers it after a kill, so this tries a copy.
fn examine(path: &Path) -> Result<()> {
    if let Err(DatabaseError::DatabaseAlreadyOpen) = builder().open_read_only(path) {
        bail!("another devnet is using it");
    }
    let mut copy = temporary_file()?;
    io::copy(&mut File::open(path)?, &mut copy)
        .context("cannot copy it to the temporary folder, to check it")?;
    let database = database_in(copy).context("it is damaged, or is not a devnet's state")?;
    let facts = database.begin_read()?.open_table(FACTS).ok().context("it is another program's database")?;
    let format = facts.get(FORMAT_KEY)?.context("it names no format")?.value();
    ensure!(format == FORMAT, "it is in format {format}, and this devnet reads format {FORMAT}");
    Ok(())
}

fn temporary_file() -> Result<File> {
    let folder = std::env::temp_dir();
    tempfile::tempfile_in(&folder).with_context(|| {
        format!("cannot write in the temporary folder {} (TMPDIR names it)", folder.display())
    })
}
