//! Results go to standard output and remarks to standard error. Colours are dropped on the way when
//! the stream is not a terminal or `NO_COLOR` is set.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use serde_json::Value;

use crate::error::{Error, Result};
use crate::secret;

/// Writes and flushes, with no line end.
pub fn write(text: impl Display) -> Result<()> {
    let mut stdout = anstream::stdout();
    stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()).map_err(|error| {
        match error.kind() {
            ErrorKind::BrokenPipe => Error::OutputClosed,
            _ => Error::Failed(format!("Cannot write the output: {error}")),
        }
    })
}

pub fn line(text: impl Display) -> Result<()> {
    write(format_args!("{text}\n"))
}

/// One line of JSON, in ASCII, so that a stranger's text cannot steer the terminal.
pub fn json(value: &Value) -> Result<()> {
    let ascii = value
        .to_string()
        .encode_utf16()
        .map(|unit| match u8::try_from(unit) {
            Ok(plain @ b' '..=b'~') => char::from(plain).to_string(),
            _ => format!("\\u{unit:04x}"),
        })
        .collect::<String>();
    line(ascii)
}

/// A remark that nobody can read is not worth stopping for.
pub fn note(text: impl Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// Someone else's text, with whatever is invisible or steers a terminal spelled out.
pub fn printable(text: &str) -> String {
    let spelled = |letter: char| match letter {
        '"' | '\'' | '\\' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    text.chars().map(spelled).collect()
}

/// Another program's message, on one short line and without any secret that it repeats.
pub fn quoted(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    printable(&secret::hide(&line).chars().take(400).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::printable;

    #[test]
    fn controls_and_reordering_marks_are_spelled_out() {
        assert_eq!(printable("a\u{1b}[2J\n\u{9b}\u{202e}"), r"a\u{1b}[2J\n\u{9b}\u{202e}");
        assert_eq!(printable("Zoë's \"場\""), "Zoë's \"場\"");
    }
}
