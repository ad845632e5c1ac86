//! The rules' answers, as the values that a caller receives.

use chain_link_interface::{Change, Goal, Preview, Run, Summary};
use chain_link_rules::{self as rules, Event, Game};
use soroban_sdk::{Bytes, Env, Vec};

use crate::record::Record;

pub fn run(env: &Env, record: &Record) -> Run {
    let game = &record.game;
    Run {
        origin: record.origin,
        seed: record.seed,
        width: game.config().width,
        height: game.config().height,
        board: Vec::from_iter(env, game.pieces()),
        goals: Vec::from_iter(
            env,
            game.goals().map(|rules::Goal { colour, count, left }| Goal { colour, count, left }),
        ),
        moves: game.moves(),
        moves_left: game.moves_left(),
        score: game.score(),
        status: game.status().into(),
        packed: Bytes::from_slice(env, &game.pack()),
    }
}

pub fn summary(game: &Game, rank: Option<u32>) -> Summary {
    Summary { moves: game.moves(), score: game.score(), status: game.status().into(), rank }
}

pub fn preview(link: rules::Preview) -> Preview {
    Preview { piece: link.piece, count: link.count, is_loop: link.is_loop, points: link.points }
}

/// A shuffle becomes one change, which keeps the longest answer within a transaction's 16 KiB.
pub fn changes(env: &Env, game: &Game, events: &[Event]) -> Vec<Change> {
    let mut changes = Vec::new(env);
    let mut origins = Vec::new(env);
    for &event in events {
        changes.push_back(match event {
            Event::Cleared { cell } => Change::Cleared(cell.x.into(), cell.y.into()),
            Event::Absorbed { cell, .. } => Change::Absorbed(cell.x.into(), cell.y.into()),
            Event::Merged { cell, piece } => Change::Merged(cell.x.into(), cell.y.into(), piece),
            Event::Raised { lowest } => Change::Raised(lowest),
            Event::Removed { cell } => Change::Removed(cell.x.into(), cell.y.into()),
            Event::Fell { from, to } => Change::Fell(from.x.into(), from.y.into(), to.y.into()),
            Event::Spawned { cell, piece } => Change::Spawned(cell.x.into(), cell.y.into(), piece),
            Event::Goal { colour, left } => Change::Goal(colour, left),
            Event::Ended { status } => Change::Ended(status.into()),
            Event::Shuffled { from, .. } => {
                origins.push_back(u32::from(from.y) * game.config().width + u32::from(from.x));
                continue;
            }
        });
    }
    // Nothing follows a shuffle.
    if !origins.is_empty() {
        changes.push_back(Change::Shuffled(origins));
    }
    changes
}
