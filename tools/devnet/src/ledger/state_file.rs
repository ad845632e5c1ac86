//! Opening the state file, without harming one that is damaged or is not ours.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use redb::backends::FileBackend;
use redb::{Builder, Database, DatabaseError, ReadableDatabase, ReadableTable};
use tempfile::NamedTempFile;

use super::Store;
use super::tables::{FACTS, FORMAT, FORMAT_KEY};

/// All of the ledger that is held in memory, however long its history.
const CACHE_BYTES: usize = 16 << 20;

/// Without a path, the ledger lives in a nameless temporary file that goes with the process.
pub fn open(path: Option<&Path>) -> Result<Store> {
    let Some(path) = path else {
        return Store::create(database_in(tempfile::tempfile().context("cannot make a temporary file")?)?);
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
            Ok(Store(builder().open(path)?))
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
    let store = Store::create(database_in(file)?)?;
    if replace { draft.persist(&path) } else { draft.persist_noclobber(&path) }?;
    #[cfg(unix)]
    File::open(folder)?.sync_all()?;
    Ok(store)
}

/// Opening a database writes to it, and recovers it after a kill, so this tries a copy.
fn examine(path: &Path) -> Result<()> {
    if let Err(DatabaseError::DatabaseAlreadyOpen) =
        builder().set_check_integrity_on_open(true).open_read_only(path)
    {
        bail!("another devnet is using it");
    }
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut File::open(path)?, &mut copy)?;
    let database = database_in(copy).context("it is damaged, or is not a devnet's state")?;
    let facts = database.begin_read()?.open_table(FACTS).ok().context("it is another program's database")?;
    let format = facts.get(FORMAT_KEY)?.context("it names no format")?.value();
    ensure!(format == FORMAT, "it is in format {format}, and this devnet reads format {FORMAT}");
    Ok(())
}

fn database_in(file: File) -> Result<Database> {
    Ok(builder().set_check_integrity_on_open(true).create_with_backend(FileBackend::new(file))?)
}

fn builder() -> Builder {
    let mut builder = Builder::new();
    builder.set_cache_size(CACHE_BYTES);
    builder
}
