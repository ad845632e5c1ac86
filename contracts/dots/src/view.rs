//! The match as callers see it.

use dots_game_interface::{LoggedMove, MOVE_LOG_PAGE, POINTS_PAGE, State};
use dots_rules::{Dot, Position, Seat, log};
use dots_table::empty_vec;
use soroban_sdk::{Address, Env, Map, Vec, vec};

use crate::world::Match;

pub fn state(env: &Env, game: &Match) -> State {
    let position = &game.position;
    let (grid, standing) = (position.grid(), position.standing());
    let mut owners = empty_vec(env);
    for square in grid.squares() {
        owners.push_back(position.owner(square).map_or(0, |seat| 1 + seat.number()));
    }
    State {
        match_id: game.match_id.clone(),
        grid_size: grid.width(),
        grid_rows: grid.height(),
        status: game.table.status(standing),
        turn: game.table.player(position.turn()),
        move_count: position.move_count(),
        last_move: game.last_move().map(|(from, to)| vec![env, from, to]),
        revision: game.table.referee().revision(),
        deadline: game.table.referee().deadline(),
        score: vec![env, position.score(Seat::Zero), position.score(Seat::One)],
        longest_chain: vec![env, position.longest_chain(Seat::Zero), position.longest_chain(Seat::One)],
        horizontal: drawn_rows(env, position, 1, 0),
        vertical: drawn_rows(env, position, 0, 1),
        owners,
        log: game.packed_log(),
        table: game.table.state(standing),
    }
}

/// For each row of dots, a mask of those joined to the dot `right` across and `down` below.
fn drawn_rows(env: &Env, position: &Position, right: u32, down: u32) -> Vec<u32> {
    let grid = position.grid();
    let mut rows = empty_vec(env);
    for y in 0..grid.height() - down {
        let drawn =
            |x: &u32| grid.edge((*x, y), (x + right, y + down)).is_ok_and(|edge| position.is_drawn(edge));
        rows.push_back((0..grid.width()).filter(drawn).fold(0, |mask, x| mask | (1 << x)));
    }
    rows
}

pub fn by_player(env: &Env, game: &Match, count: fn(&Position, Seat) -> u32) -> Map<Address, u32> {
    let mut counts = Map::new(env);
    for seat in Seat::BOTH {
        counts.set(game.table.player(seat), count(&game.position, seat));
    }
    counts
}

/// Who moved and what they closed is not stored, so this replays the log as far as the page's end.
pub fn move_log(env: &Env, game: &Match, start: Option<u32>, limit: Option<u32>) -> Vec<LoggedMove> {
    let page = page(start, limit, MOVE_LOG_PAGE);
    let grid = game.position.grid();
    let mut position = Position::new(grid, game.position.first_seat());
    let mut moves = empty_vec(env);
    for (move_index, edge) in (0..page.end).zip(game.edges(&mut [0; log::MAX_LEN])) {
        let Ok(played) = position.play_edge(edge) else { break };
        if move_index >= page.start {
            let (from, to) = grid.ends(edge);
            moves.push_back(LoggedMove {
                move_index,
                from,
                to,
                submitter: game.table.player(played.seat),
                squares_closed: played.squares_closed,
                turn_after: game.table.player(played.turn_after),
            });
        }
    }
    moves
}

pub fn points(env: &Env, game: &Match, start: Option<u32>, limit: Option<u32>) -> Vec<Dot> {
    let mut points = empty_vec(env);
    for dot in page(start, limit, POINTS_PAGE).map_while(|index| game.position.grid().point(index)) {
        points.push_back(dot);
    }
    points
}

fn page(start: Option<u32>, limit: Option<u32>, most: u32) -> core::ops::Range<u32> {
    let start = start.unwrap_or(0);
    start..start.saturating_add(limit.unwrap_or(most).min(most))
}
