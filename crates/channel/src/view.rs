//! A match as its people see it: the contract's state, with a board that may be ahead of the contract's.

use dots_match::{Board, Channel, Ending, Seat, Stage, State};
use dots_table_rules::revision_after_post;

/// Whether `board` is `start`, or goes on from it.
pub(crate) fn continues(board: &Board, start: &Board) -> bool {
    board.steps().starts_with(start.steps())
}

/// The squares of the unfinished turn at the end of `run` that `shown` lacks.
pub(crate) fn dropped(run: &Board, shown: &Board) -> u32 {
    let lacking = run.steps().strip_prefix(shown.steps()).unwrap_or_default();
    lacking.iter().map(|step| step.squares_closed).sum()
}

/// The contract's state with `board` in it, and the revision that posting it would give. It last changed at `since`.
pub(crate) fn showing(chain: &State, board: &Board, since: u64) -> State {
    let mut state = chain.clone();
    state.board = board.clone();
    let provisional = state.provisional().is_some();
    let Some(ruling) = &mut state.ruling else { return state };
    let channel = ruling.channel.get_or_insert_with(Channel::closed);
    (channel.provisional, channel.ahead) = (provisional, *board != chain.board);
    if channel.ahead {
        let (stored, moves) = (chain.board.standing().move_count, board.standing().move_count);
        (ruling.revision, ruling.offer) = (revision_after_post(ruling.revision, stored, moves), None);
    }
    // Off chain the allowance is a courtesy: past it, the opponent starts the contract's clock.
    // A log of more turns will restart that clock, but one of a single turn cannot be posted.
    let will_restart = board.line().turns > channel.turns.max(1);
    if chain.ending.is_none() && (channel.stage == Stage::Open || will_restart) {
        let allowance = ruling.move_seconds.filter(|_| !provisional);
        // A restart never brings the contract's deadline forward, and that includes any answer window.
        ruling.deadline =
            allowance.and_then(|seconds| ruling.deadline.max(Some(since.saturating_add(seconds.into()))));
    }
    state
}

/// As `showing`, once `loser` has resigned off chain. Nothing is left but to tell the contract.
pub(crate) fn showing_resigned(chain: &State, board: &Board, loser: Seat) -> State {
    let mut state = showing(chain, board, 0);
    state.ending = Some(Ending::Resignation { winner: loser.other() });
    if let Some(ruling) = &mut state.ruling {
        (ruling.deadline, ruling.offer) = (None, None);
        ruling.channel.iter_mut().for_each(|channel| channel.provisional = true);
    }
    state
}

/// When a turn arose. Its sender's word is unsigned, so it counts only between the turn before and `now`.
pub(crate) fn dated(claimed: Option<u64>, before: u64, now: u64) -> u64 {
    claimed.map_or(now, |claimed| claimed.max(before).min(now))
}
