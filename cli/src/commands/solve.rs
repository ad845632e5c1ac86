//! `solve`: the exact value of a file's position.

use std::cmp::Ordering;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use dots_bots::Progress;
use dots_match::{Board, Budget, Solution, notation};
use serde_json::json;

use super::options::Format;
use crate::error::{Error, Result};
use crate::log_file::LogFile;
use crate::output;
use crate::view::{self, Names};

const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    log: LogFile,
    /// Give up after this many nodes: a node is a position of Dots, or 8 of Connect Four
    #[arg(long, value_name = "N", default_value_t = 500_000_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The most memory for remembered positions, 1 to 16384
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = value_parser!(u16).range(1..=16_384))]
    memory: u16,
    #[command(flatten)]
    format: Format,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        let state = self.log.open()?;
        let budget =
            Budget { nodes: self.nodes, table_bytes: usize::from(self.memory).saturating_mul(1 << 20) };
        let solved = state.board.solve(budget, &mut reporter())?;
        let Solution { value, best } = solved.map_err(Error::Unsolved)?;
        if self.format.json {
            return output::line(format_args!(r#"{{"value": {value}, "best": {}}}"#, json!(best)));
        }
        let names = Names::of(&state);
        output::line(view::draw(&state, &names, None))?;
        if best.is_empty() {
            return Ok(());
        }
        output::line(format_args!("\n{}", forecast(&state.board, value, &names)))?;
        output::line(format_args!("Best: {}", notation::list(&best)))
    }
}

/// Says nothing during a short solve.
fn reporter() -> impl FnMut(Progress) {
    let started = Instant::now();
    let mut reported = started;
    move |Progress { nodes, lower, upper, .. }| {
        if reported.elapsed() >= PROGRESS_INTERVAL {
            reported = Instant::now();
            let (elapsed, millions) = (view::duration(started.elapsed().as_secs()), nodes / 1_000_000);
            output::note(format_args!(
                "{elapsed}: {millions} million positions, value {lower:+} to {upper:+}"
            ));
        }
    }
}

fn forecast(board: &Board, value: i32, names: &Names) -> String {
    let mover = board.standing().turn;
    let Some(score) = board.score() else {
        let result = match value.cmp(&0) {
            Ordering::Greater => format!("{} wins", names.get(mover)),
            Ordering::Less => format!("{} wins", names.get(mover.other())),
            Ordering::Equal => "it is a draw".to_owned(),
        };
        return format!("Value: {value:+} for {}. With perfect play {result}.", names.get(mover));
    };
    let margin = value + score[mover.index()].cast_signed() - score[mover.other().index()].cast_signed();
    let result = match margin.cmp(&0) {
        Ordering::Greater => format!("{} wins by {margin}", names.get(mover)),
        Ordering::Less => format!("{} wins by {}", names.get(mover.other()), -margin),
        Ordering::Equal => "it is a draw".to_owned(),
    };
    format!("Value: {value:+} for {}, over the open squares. With perfect play {result}.", names.get(mover))
}
