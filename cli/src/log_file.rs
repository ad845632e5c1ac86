//! Move-log files on disk and in pipes.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use dots_move_log::{Grid, MAX_FILE_BYTES, MoveLog};

use crate::error::{Error, Result};
use crate::output::printable;
use crate::snapshot::Snapshot;
use crate::values;

/// A file named on the command line.
#[derive(Args)]
pub struct LogFile {
    /// A move log, or dots-engine's `moveLog` array; - for standard input
    file: PathBuf,
    /// Dots each way, like 6 or 8x5; a dots-engine log needs it
    #[arg(long, visible_alias = "grid-size", value_name = "DOTS", value_parser = values::grid)]
    size: Option<Grid>,
    /// Stop after this many moves
    #[arg(long, value_name = "MOVES")]
    at: Option<usize>,
}

impl LogFile {
    pub fn open(&self) -> Result<Snapshot> {
        let whole = read(&self.file, self.size)?;
        let count = whole.game.steps().len();
        match self.at {
            Some(at) if at > count => Err(Error::Failed(format!("--at is past the log's {count} moves."))),
            Some(at) if at < count => Ok(whole.with_game(whole.game.rewound(at)?)),
            _ => Ok(whole),
        }
    }
}

pub fn read(path: &Path, grid: Option<Grid>) -> Result<Snapshot> {
    let bytes = read_bounded(path).map_err(|error| cannot("read", path, &error))?;
    let log = MoveLog::read(&bytes, grid).map_err(|error| match error {
        dots_move_log::Error::GridNeeded => Error::Failed(format!("{error} Add --size, like --size 6.")),
        _ => Error::failed(error),
    })?;
    Snapshot::from_log(log)
}

pub fn write(path: &Path, snapshot: &Snapshot) -> Result<()> {
    fs::write(path, snapshot.to_log().write()).map_err(|error| cannot("write", path, &error))
}

/// One byte past the limit is enough for the reader to refuse, however long the file or the pipe.
fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn cannot(verb: &str, path: &Path, error: &io::Error) -> Error {
    Error::Failed(format!("Cannot {verb} {}: {error}", printable(&path.to_string_lossy())))
}
