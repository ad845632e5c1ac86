//! Rearranging a stuck board.

use crate::{Event, Events, Game, MAX_CELLS};

/// Rearranges the same pieces so that a link exists, in one pass and never by retrying. If no two
/// pieces are equal, no arrangement has a link: it changes nothing and gives `false`.
pub fn shuffle(game: &mut Game, events: &mut Events) -> bool {
    if equal_pair(game.board.ranks()).is_none() {
        return false;
    }
    let mut origins: [u8; MAX_CELLS] = core::array::from_fn(|index| index as u8);
    let mut swap = |game: &mut Game, a: usize, b: usize| {
        game.board.ranks_mut().swap(a, b);
        origins.swap(a, b);
    };
    for index in 1..game.board.len() {
        let other = game.random.below(index as u8 + 1);
        swap(game, index, other.into());
    }
    if !game.board.has_link()
        && let Some((first, second)) = equal_pair(game.board.ranks())
    {
        let beside = if game.board.cell(first).x == 0 { first + 1 } else { first - 1 };
        swap(game, second, beside);
    }
    for (index, piece) in game.pieces().enumerate() {
        let (from, to) = (game.board.cell(origins[index].into()), game.board.cell(index));
        events.push(Event::Shuffled { from, to, piece });
    }
    true
}

fn equal_pair(ranks: &[u8]) -> Option<(usize, usize)> {
    let mut seen_at: [Option<u8>; 256] = [None; 256];
    ranks.iter().enumerate().find_map(|(index, &rank)| {
        seen_at[usize::from(rank)].replace(index as u8).map(|earlier| (earlier.into(), index))
    })
}
