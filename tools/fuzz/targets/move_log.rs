//! Any file is refused in words, or reads as a log that survives being written and read again.
#![no_main]

use dots_move_log::{Grid, read, write};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    match dots_move_log::import(file, Default::default()) {
        Ok(state) => {
            assert_eq!(read(write(&state).as_bytes(), None), Ok(state))
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
    for grid in [None, Grid::new(3, 3).ok()] {
        match read(file, grid) {
            Ok(log) => assert_eq!(read(write(&log).as_bytes(), None).ok(), Some(log)),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});
