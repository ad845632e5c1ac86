//! Whom a free seeker asks. `others` are the free seekers that share a preset with it.

use alloc::vec::Vec;

use super::seek::Seek;

fn gap(one: &Seek, other: &Seek) -> u16 {
    one.rating.unwrap_or(0).abs_diff(other.rating.unwrap_or(0))
}

/// All stand in the order of their ratings, and then of their keys. The two neighbours with the closest ratings pair
/// off first, and the earlier of them asks. None if `own` is to be asked, or is left over.
pub(super) fn guest_of<'a>(own: &Seek, others: &[&'a Seek]) -> Option<&'a Seek> {
    let mut line: Vec<&Seek> = others.iter().copied().chain([own]).collect();
    line.sort_unstable_by_key(|seek| (seek.rating, seek.id.key));
    loop {
        let at = (1..line.len()).min_by_key(|at| gap(line[at - 1], line[*at]))?;
        let (guest, host) = (line.remove(at), line.remove(at - 1));
        if host.id == own.id || guest.id == own.id {
            return others.iter().copied().find(|seek| seek.id == guest.id);
        }
    }
}

/// One of those whose rating is closest, by a throw of the dice.
pub(super) fn closest<'a>(own: &Seek, others: &[&'a Seek], dice: u8) -> Option<&'a Seek> {
    let least = others.iter().map(|seek| gap(own, seek)).min()?;
    let closest: Vec<_> = others.iter().copied().filter(|seek| gap(own, seek) == least).collect();
    closest.get(usize::from(dice) % closest.len()).copied()
}
