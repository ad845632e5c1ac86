//! The steps of a link, which [`Game::link`] runs in the order of this file.

use super::shuffle::shuffle;
use crate::board::EMPTY;
use crate::{Cell, Colours, Event, Events, Game, LoopRefill, Mode, Numbers, OnStuck, Preview, Status};

/// Takes a path of colours off the board, or after a loop the whole colour. Gives the colour that
/// the refill must skip.
pub fn clear(
    game: &mut Game,
    rules: &Colours,
    path: &[Cell],
    link: &Preview,
    events: &mut Events,
) -> Option<u8> {
    let colour = link.piece as u8;
    let mut take = |game: &mut Game, cell: Cell| {
        if game.board.rank(cell) == colour {
            game.board.set(cell, EMPTY);
            events.push(Event::Cleared { cell });
        }
    };
    for &cell in path {
        take(game, cell);
    }
    if link.is_loop {
        for index in 0..game.board.len() {
            take(game, game.board.cell(index));
        }
    }
    (link.is_loop && rules.loop_refill == LoopRefill::SkipColour).then_some(colour)
}

/// Turns a path of numbers into one number of `rank`, where the path ends.
pub fn merge(game: &mut Game, path: &[Cell], rank: u8, events: &mut Events) {
    let Some((&into, absorbed)) = path.split_last() else { return };
    for &cell in absorbed {
        game.board.set(cell, EMPTY);
        events.push(Event::Absorbed { cell, into });
    }
    game.board.set(into, rank);
    events.push(Event::Merged { cell: into, piece: game.piece(rank) });
}

/// Raises the dealt range if the number just made calls for it, and removes those left below it.
pub fn raise(game: &mut Game, rules: &Numbers, made: u8, events: &mut Events) {
    let (rises, lowest) = (rules.rises_for(made.into()) as u8, rules.lowest as u8);
    if rises == 0 {
        return;
    }
    game.rises = game.rises.saturating_add(rises.into());
    events.push(Event::Raised { lowest: game.piece(lowest) });
    for index in 0..game.board.len() {
        let cell = game.board.cell(index);
        match game.board.rank(cell) {
            EMPTY => {}
            rank if rank >= lowest + rises => game.board.set(cell, rank - rises),
            _ => {
                game.board.set(cell, EMPTY);
                events.push(Event::Removed { cell });
            }
        }
    }
}

/// Drops every piece straight down, the lowest of each column first.
pub fn fall(game: &mut Game, events: &mut Events) {
    let board = &mut game.board;
    for x in 0..board.width {
        let mut gap = 0;
        for y in (0..board.height).rev() {
            let from = Cell { x, y };
            let rank = board.rank(from);
            if rank == EMPTY {
                gap += 1;
            } else if gap > 0 {
                let to = Cell { x, y: y + gap };
                board.set(to, rank);
                board.set(from, EMPTY);
                events.push(Event::Fell { from, to });
            }
        }
    }
}

/// Deals a piece into every empty cell, row by row.
pub fn refill(game: &mut Game, skipped: Option<u8>, events: &mut Events) {
    for index in 0..game.board.len() {
        if game.board.ranks()[index] == EMPTY {
            let (cell, rank) = (game.board.cell(index), deal(game, skipped));
            game.board.set(cell, rank);
            events.push(Event::Spawned { cell, piece: game.piece(rank) });
        }
    }
}

/// Draws one rank, each allowed one being equally likely.
pub fn deal(game: &mut Game, skipped: Option<u8>) -> u8 {
    let (first, choices) = match &game.config.mode {
        Mode::Colours(colours) => (0, colours.count),
        Mode::Numbers(numbers) => (numbers.lowest, numbers.highest - numbers.lowest + 1),
    };
    let rank = first as u8 + game.random.below(choices as u8 - u8::from(skipped.is_some()));
    rank + u8::from(skipped.is_some_and(|skipped| rank >= skipped))
}

/// Counts the link toward the moves, the score and its colour's goal.
pub fn tally(game: &mut Game, link: &Preview, events: &mut Events) {
    game.moves = game.moves.saturating_add(1);
    game.score = game.score.saturating_add(link.points);
    if let Some(left @ 1..) = game.goals_left.get_mut(link.piece as usize) {
        *left = left.saturating_sub(link.count);
        events.push(Event::Goal { colour: link.piece, left: *left });
    }
}

/// Ends the game, or makes sure that it has a link to go on with.
pub fn settle(game: &mut Game, events: &mut Events) {
    game.status = game.judge();
    if game.status == Status::Stuck && game.config.on_stuck == OnStuck::Shuffle && shuffle(game, events) {
        game.status = Status::Playing;
    }
    if game.status != Status::Playing {
        events.push(Event::Ended { status: game.status });
    }
}
