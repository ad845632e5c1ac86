//! Lines from standard input, read on a thread so that the match can be followed meanwhile.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use dots_match::notation::MAX_TEXT_BYTES;

pub enum Input {
    Line(String),
    Nothing,
    Closed,
}

pub struct Keyboard {
    lines: Receiver<String>,
    /// A script's lines wait for its turn. A person's are answered at once.
    pub is_script: bool,
}

impl Keyboard {
    pub fn open() -> Self {
        let (sender, lines) = mpsc::sync_channel(0);
        thread::spawn(move || {
            while let Ok(Some(line)) = read_line(&mut io::stdin().lock())
                && sender.send(line).is_ok()
            {}
        });
        Self { lines, is_script: !io::stdin().is_terminal() }
    }

    pub fn next(&self, patience: Option<Duration>) -> Input {
        match self.lines.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(line) => Input::Line(line),
            Err(RecvTimeoutError::Timeout) => Input::Nothing,
            Err(RecvTimeoutError::Disconnected) => Input::Closed,
        }
    }
}

/// Keeps just enough of an overlong line for the parser to refuse it.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(MAX_TEXT_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() > MAX_TEXT_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned()))
}
