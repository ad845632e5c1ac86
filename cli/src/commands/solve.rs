//! `solve`: the exact value of a file's position.

use std::cmp::Ordering;
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use dots_bots::Budget;
use dots_bots::dots::{self, Progress};
use dots_rules::Position;
use serde_json::Value;

use super::options::Format;
use crate::error::{Error, Result};
use crate::game::{Board, Move, notation};
use crate::log_file::LogFile;
use crate::output;
use crate::view::{self, Names};

const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    log: LogFile,
    /// Give up after this many positions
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
        let snapshot = self.log.open()?;
        let Board::Dots(position) = snapshot.game.board() else {
            return Err(Error::failed("Only Dots and Boxes has an exact solver. Try `hint --file`."));
        };
        let budget =
            Budget { nodes: self.nodes, table_bytes: usize::from(self.memory).saturating_mul(1 << 20) };
        let solution = dots::solve(position, budget, reporter()).map_err(Error::Unsolved)?;
        let best: Vec<_> = solution.best.iter().map(|edge| Move::edge(position.grid(), *edge)).collect();
        if self.format.json {
            let best: Value = best.iter().map(|edge| edge.to_json()).collect();
            return output::line(format_args!(r#"{{"value": {}, "best": {}}}"#, solution.value, best));
        }
        let names = Names::of(&snapshot);
        output::line(view::draw(&snapshot, &names, None))?;
        if best.is_empty() {
            return Ok(());
        }
        output::line(format_args!("\n{}", forecast(position, solution.value, &names)))?;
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

fn forecast(position: &Position, value: i32, names: &Names) -> String {
    let mover = position.turn();
    let margin = value + position.score(mover).cast_signed() - position.score(mover.other()).cast_signed();
    let result = match margin.cmp(&0) {
        Ordering::Greater => format!("{} wins by {margin}", names.get(mover)),
        Ordering::Less => format!("{} wins by {}", names.get(mover.other()), -margin),
        Ordering::Equal => "it is a draw".to_owned(),
    };
    format!("Value: {value:+} for {}, over the open squares. With perfect play {result}.", names.get(mover))
}
