//! Move-log files on disk and in pipes.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use dots_match::{Grid, State, notation};
use dots_move_log::{ImportError, ImportOptions, MAX_FILE_BYTES, is_edge_list};

use crate::error::{Error, Result};
use crate::files;
use crate::output::{self, printable};

/// A file named on the command line.
#[derive(Args)]
pub struct LogFile {
    /// A move log, a list of edges, a Little Golem record, a KSquares .dbl or a Connect Four string; - for standard input
    file: PathBuf,
    /// Dots each way, like 6 or 8x5; for a file that does not say
    #[arg(long, visible_alias = "grid-size", value_name = "DOTS", value_parser = notation::size)]
    size: Option<Grid>,
    /// Which game of a file that holds several, counting from 1
    #[arg(long, value_name = "N")]
    record: Option<usize>,
    /// Stop after this many moves
    #[arg(long, value_name = "MOVES")]
    at: Option<usize>,
}

impl LogFile {
    pub fn open(&self) -> Result<State> {
        let whole = read(&self.file, self.size, self.record)?;
        let count = whole.board.steps().len();
        match self.at {
            Some(at) if at > count => Err(Error::Failed(format!("--at is past the log's {count} moves."))),
            Some(at) if at < count => Ok(whole.with_board(whole.board.rewound(at)?)),
            _ => Ok(whole),
        }
    }
}

/// `record` counts from 1. Digits or a list of edges that name no file are the game itself.
pub fn read(path: &Path, grid: Option<Grid>, record: Option<usize>) -> Result<State> {
    let file_name = path.to_string_lossy();
    let is_columns = !file_name.is_empty() && file_name.bytes().all(|byte| byte.is_ascii_digit());
    let bytes = if (is_columns || is_edge_list(&file_name)) && !path.exists() {
        file_name.as_bytes().into()
    } else {
        read_bounded(path).map_err(files::cannot("read", path))?
    };
    let mut options = ImportOptions::default();
    (options.grid, options.record, options.file_name) = (grid, record, &file_name);
    dots_move_log::import(&bytes, options).map_err(|error| match error {
        ImportError::Log(dots_move_log::Error::GridNeeded) | ImportError::SizeNeeded => {
            Error::Failed(format!("{error} Add --size, like --size 6."))
        }
        ImportError::SeveralGames(_) => Error::Failed(format!("{error} Choose one, like --record 1.")),
        _ => Error::failed(error),
    })
}

pub fn write(path: &Path, state: &State) -> Result<()> {
    files::write(path, &dots_move_log::write(state))
}

/// The first write to a file that the user named, which may hold something else.
pub fn replace(path: &Path, state: &State) -> Result<()> {
    let was_there = path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
    write(path, state)?;
    if was_there {
        output::note(format_args!("Replaced {}.", printable(&path.to_string_lossy())));
    }
    Ok(())
}

/// One byte past the limit is enough for the reader to refuse, however long the file or the pipe.
fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
