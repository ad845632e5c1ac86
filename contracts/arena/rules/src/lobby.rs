use zerocopy_derive::{FromBytes, Immutable, IntoBytes};

/// As many challenges as one answer can describe within the network's 16 KiB.
pub const LOBBY_SIZE: usize = 32;

/// A challenge's id. It is a hash, so all zeros can stand for none.
pub type Id = [u8; 32];

/// The latest public challenges. It is never full: a new one overwrites the oldest.
#[derive(FromBytes, Immutable, IntoBytes)]
#[repr(C)]
pub struct Lobby {
    oldest: u8,
    ids: [Id; LOBBY_SIZE],
}

impl Lobby {
    /// A lobby with no challenge.
    pub const EMPTY: Self = Self { oldest: 0, ids: [[0; 32]; LOBBY_SIZE] };

    /// Adds a challenge.
    pub fn post(&mut self, id: Id) {
        self.ids[self.slot(0)] = id;
        self.oldest = self.slot(1) as u8;
    }

    /// The ids that it holds, whether or not their challenges are still open.
    pub fn newest_first(&self) -> impl Iterator<Item = &Id> {
        (0..LOBBY_SIZE).rev().map(|age| &self.ids[self.slot(age)]).take_while(|id| **id != [0; 32])
    }

    fn slot(&self, after_oldest: usize) -> usize {
        (usize::from(self.oldest) + after_oldest) % LOBBY_SIZE
    }
}
