//! The rules of Chain Link, through the crate's public interface.

mod colours;
mod config;
mod hint;
mod numbers;
mod packed;
mod presets;
mod properties;
mod stuck;

use chain_link_rules::*;
use fastrand::Rng;

const PLAIN: Colours = Colours { count: 4, loops: true, loop_refill: LoopRefill::SkipColour, goals: [0; 8] };
const CLIMB: Numbers = Numbers { merge: Merge::RoundUp, lowest: 1, highest: 3, rises_at: 20 };

fn config(width: u32, height: u32, mode: Mode) -> Config {
    Config { width, height, adjacency: Adjacency::Four, mode, move_limit: None, on_stuck: OnStuck::Shuffle }
}

/// A game from rows of digits, such as `"001 212"`, after `adjust` has changed its configuration.
fn drawn(rows: &str, mode: Mode, seed: u64, adjust: impl FnOnce(&mut Config)) -> Game {
    let height = rows.split(' ').count() as u32;
    let pieces = digits(rows);
    let mut config = config(pieces.len() as u32 / height, height, mode);
    adjust(&mut config);
    Game::with_board(config, &pieces, seed).unwrap()
}

fn colours(rows: &str, rules: Colours) -> Game {
    drawn(rows, Mode::Colours(rules), 1, |_| {})
}

fn numbers(rows: &str, rules: Numbers) -> Game {
    drawn(rows, Mode::Numbers(rules), 1, |_| {})
}

fn digits(text: &str) -> Vec<u32> {
    text.chars().filter_map(|digit| digit.to_digit(36)).collect()
}

/// Cells as pairs of digits, column first: `"00 10"`.
fn path(text: &str) -> Vec<Cell> {
    digits(text).chunks(2).map(|pair| Cell::new(pair[0], pair[1])).collect()
}

fn cell(text: &str) -> Cell {
    path(text)[0]
}

fn board(game: &Game) -> Vec<u32> {
    game.pieces().collect()
}

fn spawned(events: &[Event]) -> Vec<u32> {
    events
        .iter()
        .filter_map(|event| if let Event::Spawned { piece, .. } = event { Some(*piece) } else { None })
        .collect()
}

/// Every cell of a board, along each row and back along the next.
fn snake(width: u32, height: u32) -> Vec<Cell> {
    let across =
        |y: u32| (0..width).map(move |x| Cell::new(if y.is_multiple_of(2) { x } else { width - 1 - x }, y));
    (0..height).flat_map(across).collect()
}
