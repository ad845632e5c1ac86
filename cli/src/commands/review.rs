//! `review`: what decided a file's game, and its mistakes.

use std::io::{self, IsTerminal, Write};

use clap::{Args, value_parser};
use dots_coach::{Mistake, Report};
use dots_match::{Budget, Seat};
use serde_json::json;

use super::options::Format;
use crate::error::Result;
use crate::log_file::LogFile;
use crate::output;
use crate::view::Names;

#[derive(Args)]
pub struct Review {
    #[command(flatten)]
    log: LogFile,
    /// Search back from the last move for at most this many nodes; estimates of earlier moves scale with it
    #[arg(long, value_name = "N", default_value_t = 20_000_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    #[command(flatten)]
    format: Format,
}

impl Review {
    pub fn run(self) -> Result<()> {
        let state = self.log.open()?;
        let (names, budget) = (Names::of(&state), Budget::DEFAULT.with_nodes(self.nodes));
        let both = Seat::BOTH.map(|seat| names.get(seat));
        let report = dots_coach::review_match(&state, both, budget, &mut |percent| {
            show_progress(&format!("Reviewing: {percent}%"));
        });
        show_progress("");
        if self.format.json { output::json(&json!(report?)) } else { print(&report?, &names) }
    }
}

/// Rewrites one line of a terminal. A review is worth finishing even if that fails.
fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{text:16}\r");
    }
}

fn print(report: &Report, names: &Names) -> Result<()> {
    output::line(&report.summary)?;
    if !report.coverage.is_empty() {
        output::line(format_args!("\n{}", report.coverage))?;
    }
    let first = names.get(Seat::Zero);
    let chances = report.chances.iter().flatten().map(|chance| format!("{chance}%"));
    print_series(&format!("Estimated chance for {first}"), report.unjudged, chances.collect())?;
    let values = report.values.iter().flatten().map(|value| format!("{value:+}"));
    print_series(&format!("Value for {first}"), report.unreached, values.collect())?;
    let mut mistakes = report.estimated_mistakes.iter().chain(&report.mistakes).peekable();
    if mistakes.peek().is_none() && report.unjudged + 1 < report.values.len() {
        return output::line("No mistake was found.");
    }
    mistakes.try_for_each(|Mistake { index, seat, played, fault, cost, why, .. }| {
        let (number, name) = (index + 1, names.get(*seat));
        output::line(format_args!("\n{number:>4}. {name}: {played} {cost}. {fault}.\n      {why}"))
    })
}

fn print_series(title: &str, moves_before: usize, figures: Vec<String>) -> Result<()> {
    if figures.is_empty() {
        return Ok(());
    }
    output::line(format_args!("{title}, from before move {}: {}", moves_before + 1, figures.join(" ")))
}
