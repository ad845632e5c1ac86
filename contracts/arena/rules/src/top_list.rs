use dots_table_rules::Key;
use zerocopy::little_endian::U32;
use zerocopy_derive::{FromBytes, Immutable, IntoBytes};

/// The places in a list.
pub const TOP_SIZE: usize = 10;

/// One row of a [`TopList`].
#[derive(Clone, Copy, FromBytes, Immutable, IntoBytes)]
#[repr(C)]
pub struct Place {
    /// The player's address.
    pub player: Key,
    /// An Elo, or the squares of a chain.
    pub score: U32,
}

/// The best scores, highest first, one for each player. Of equal scores the earlier stays ahead.
/// A score of zero marks an empty place.
#[derive(FromBytes, Immutable, IntoBytes)]
#[repr(C)]
pub struct TopList([Place; TOP_SIZE]);

impl TopList {
    /// A list with nobody on it.
    pub const EMPTY: Self = Self([Place { player: [0; 33], score: U32::ZERO }; TOP_SIZE]);

    /// The places that are taken, best first.
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.0.iter().take_while(|place| place.score != 0)
    }

    /// Enters a score that replaces the player's last, as a rating does.
    pub fn set(&mut self, player: &Key, score: u32) {
        match self.place_of(player) {
            Some(place) if self.0[place].score != score => self.replace(place, player, score),
            _ => self.raise(player, score),
        }
    }

    /// Enters a score that counts only if it is the player's best, as a record does.
    pub fn raise(&mut self, player: &Key, score: u32) {
        let place = self.place_of(player).unwrap_or(TOP_SIZE - 1);
        if score > self.0[place].score.get() {
            self.replace(place, player, score);
        }
    }

    fn place_of(&self, player: &Key) -> Option<usize> {
        self.places().position(|place| place.player == *player)
    }

    /// Drops whoever is at `vacated` and puts the new score in order, moving only those in between.
    fn replace(&mut self, vacated: usize, player: &Key, score: u32) {
        let is_ahead = |&place: &usize| place != vacated && self.0[place].score.get() >= score;
        let earned = (0..TOP_SIZE).filter(is_ahead).count();
        if earned < vacated {
            self.0.copy_within(earned..vacated, earned + 1);
        } else {
            self.0.copy_within(vacated + 1..earned + 1, vacated);
        }
        self.0[earned] = Place { player: *player, score: score.into() };
    }
}
