//! A pooled match's clock for the whole game. No contract keeps it, so it ends once the match is on chain.

use dots_match::{Clock, Ending, Stage, State};

/// Whether the clock is counting down the time of the seat on turn.
pub(crate) fn is_running(state: &State) -> bool {
    state.stage() == Stage::Open && state.turn().is_some() && state.board.standing().both_have_moved()
}

/// Adds the clock to a view. The deadline is the earlier of its own and the move's.
///
/// A seat whose time is up resigns, since that is all that a contract can check. The view calls it a loss on time.
pub(crate) fn show(clock: &Clock, state: &mut State) {
    let (is_running, standing) = (is_running(state), state.board.standing());
    let is_shown = state.stage() == Stage::Open;
    let Some(ruling) = state.ruling.as_mut().filter(|_| is_shown) else { return };
    if let Some(Ending::Resignation { winner }) = state.ending
        && clock.left_ms()[winner.other().index()] == 0
    {
        state.ending = Some(Ending::Timeout { winner });
    }
    let (move_seconds, deadline) = (ruling.move_seconds, ruling.deadline);
    ruling.show_clock(clock, standing, is_running);
    ruling.move_seconds = move_seconds;
    ruling.deadline = deadline.into_iter().chain(ruling.deadline).min();
}
