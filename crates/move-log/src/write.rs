use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use crate::{CONNECT_FOUR, MoveLog, Moves, Outcome, VERSION};

impl MoveLog {
    /// The file's text: a field or an edge to a line, so that two saves of one game diff well.
    pub fn write(&self) -> String {
        let mut fields = vec![format!("\"version\": {VERSION}")];
        fields.push(match self.moves {
            Moves::Dots { grid, .. } => format!("\"dots\": [{}, {}]", grid.width(), grid.height()),
            Moves::ConnectFour { .. } => format!("\"game\": \"{CONNECT_FOUR}\""),
        });
        if let Some(match_id) = &self.match_id {
            fields.push(format!("\"match_id\": {}", quoted(match_id)));
        }
        if let Some([one, two]) = &self.players {
            fields.push(format!("\"players\": [{}, {}]", quoted(one), quoted(two)));
        }
        fields.push(format!("\"first_seat\": {}", self.first_seat.number()));
        if let Some(Outcome { status, winner, reason }) = self.ending.map(Outcome::from) {
            let winner = winner.map_or("null", |seat| ["0", "1"][seat.index()]);
            fields.push(format!(
                r#""outcome": {{"status": {status}, "winner": {winner}, "reason": "{reason}"}}"#
            ));
        }
        fields.push(format!("\"moves\": [{}]", listed(&self.moves)));
        format!("{{\n  {}\n}}\n", fields.join(",\n  "))
    }
}

fn listed(moves: &Moves) -> String {
    match moves {
        Moves::Dots { edges, .. } if edges.is_empty() => String::new(),
        Moves::Dots { grid, edges } => {
            let ends = edges.iter().map(|edge| grid.ends(*edge));
            let lines = ends.map(|((x, y), (to_x, to_y))| format!("[[{x}, {y}], [{to_x}, {to_y}]]"));
            format!("\n    {}\n  ", lines.collect::<Vec<_>>().join(",\n    "))
        }
        Moves::ConnectFour { columns } => columns.iter().map(u8::to_string).collect::<Vec<_>>().join(", "),
    }
}

/// A JSON string in ASCII. serde_json leaves DEL, the C1 controls and the marks that reorder text as
/// they are, and a log is often printed to a terminal.
fn quoted(text: &str) -> String {
    let mut json = String::from('"');
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(special @ (b'"' | b'\\')) => json.extend(['\\', special.into()]),
            Ok(plain @ b' '..=b'~') => json.push(plain.into()),
            _ => json += &format!("\\u{unit:04x}"),
        }
    }
    json + "\""
}
