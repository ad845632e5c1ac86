//! What a player is told of their cards: what each one did, and which would still win.

use wild_dots_rules::{Action, Card, Finish, Position};

use super::Play;
use crate::prelude::*;
use crate::{Seat, Step};

/// The squares that each step took from the other seat. Only a card takes any.
pub fn taken(position: &Position, steps: &[Step<Play>]) -> Vec<u32> {
    let (grid, first_seat) = (position.grid(), position.standing().first_seat);
    let Ok(mut replay) = Position::new(grid, position.ruleset().mode(), first_seat) else {
        return Vec::new();
    };
    let mut take = |step: &Step<Play>| {
        let before = replay.board().score(step.seat);
        let action = step.made.on(grid).ok()?;
        // A Veto that puts a turn back gives its squares back too, but takes them from nobody.
        let is_about_a_mine = matches!(action, Action::Card(Card::Mine(_)))
            || matches!(action, Action::Card(_)) && replay.contested().is_some();
        replay.act(step.seat, action).ok()?;
        replay.board().score(step.seat).checked_sub(before).filter(|_| is_about_a_mine)
    };
    steps.iter().map(|step| take(step).unwrap_or(0)).collect()
}

/// The fewest Mines, in order, with which `seat` wins a full board if nobody answers. None if no Mines do.
pub fn winning_mines(position: &Position, seat: Seat) -> Option<Vec<Card>> {
    let mut counted = position.clone();
    while let Some(action) = counted.silence() {
        counted.act(counted.turn(), action).ok()?;
    }
    if counted.finish()? == Finish::Won(seat) {
        return Some(Vec::new());
    }
    let beginning_with = |action| {
        let Action::Card(mine @ Card::Mine(_)) = action else { return None };
        let mut after = position.clone();
        after.act(seat, action).ok()?;
        if after.turn() != seat {
            after.act(after.turn(), Action::Allow).ok()?;
        }
        let mut mines = winning_mines(&after, seat)?;
        mines.insert(0, mine);
        Some(mines)
    };
    position.legal_actions().filter_map(beginning_with).min_by_key(Vec::len)
}
