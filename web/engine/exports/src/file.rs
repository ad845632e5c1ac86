//! The move-log file.

use dots_match::wire::ImportedLog;
use dots_match::{Error, Grid};
use dots_move_log::{ImportOptions, MAX_FILE_BYTES, MAX_NAME_BYTES};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Answer, to_json};

#[wasm_bindgen]
pub fn max_log_bytes() -> usize {
    MAX_FILE_BYTES
}

#[wasm_bindgen]
pub fn max_name_bytes() -> usize {
    MAX_NAME_BYTES
}

#[wasm_bindgen]
pub fn import_log(file: &[u8], grid_size: Option<u32>, record: Option<u32>, file_name: &str) -> Answer {
    let grid = grid_size.map(|size| Grid::new(size, size)).transpose().map_err(Error::from)?;
    let mut options = ImportOptions::default();
    (options.grid, options.record, options.file_name) = (grid, record.map(|it| it as usize), file_name);
    Ok(to_json(ImportedLog::from(dots_move_log::import(file, options)?)))
}

/// The reader takes the client's own spelling of a match, and the writer gives the file's.
#[wasm_bindgen]
pub fn export_log(source: &str) -> Answer {
    Ok(dots_move_log::write(&dots_move_log::read(source.as_bytes(), None)?))
}
