//! The devnet for simulations: a line in, a line out, and a clock that moves only when it is told to.

use std::io::{BufRead, Read, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use redb::Savepoint;
use serde_json::{Value, json};

use crate::ledger::Store;
use crate::network::{fund, on_deep_stack, open_node};
use crate::node::{Node, Pace};
use crate::rpc;
use crate::settings::Terms;

/// The first ledger's close time, in January 2027.
const START_TIME: u64 = 1_800_000_000;
/// Transactions are queued and refused as at this pace, though only `devnet_advance` closes their ledger.
const PACE: Pace = Pace::Timed(Duration::from_secs(5));

/// Answers each line of `input` with one line of JSON, until `input` ends. The ledger is in memory.
///
/// A line is the body of a `POST /rpc`, or `fund ADDRESS`, `mark` or `rewind`.
///
/// # Errors
///
/// If a stream fails. A bad line is answered with an error.
pub fn drive(terms: Terms, mut input: impl BufRead + Send, mut output: impl Write + Send) -> Result<()> {
    let node = open_node(Store::in_memory(|| START_TIME)?, terms, PACE, None)?;
    on_deep_stack(|| {
        let mut mark = None;
        while let Some(line) = next_line(&mut input)? {
            output.write_all(format!("{}\n", answer(&node, &mut mark, &line)).as_bytes())?;
            output.flush()?;
        }
        Ok(())
    })
}

/// Of a line over the limit, it keeps only enough for the request to be refused as too long.
fn next_line(input: &mut impl BufRead) -> Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    if input.by_ref().take(rpc::MAX_REQUEST_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.pop_if(|last| *last == b'\n').is_none() {
        input.skip_until(b'\n')?;
    }
    Ok(Some(line))
}

fn answer(node: &Node, mark: &mut Option<Savepoint>, line: &[u8]) -> Value {
    let done = match (line, line.strip_prefix(b"fund ")) {
        (_, Some(address)) => fund(node, &String::from_utf8_lossy(address)),
        (b"mark", _) => node.mark().map(|marked| *mark = Some(marked)),
        (b"rewind", _) => mark.as_ref().context("nothing has been marked").and_then(|mark| node.rewind(mark)),
        _ => return rpc::answer(node, line).unwrap_or_default(),
    };
    match done {
        Ok(()) => json!({ "result": null }),
        Err(error) => rpc::unreadable(&format!("{error:#}")),
    }
}
