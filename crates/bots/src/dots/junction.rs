//! A square with three or four free edges, and the links that leave it.

use super::link::NOWHERE;

/// A link as one of its ends sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arm {
    pub to: u16,
    pub squares: u16,
}

impl Arm {
    pub const NONE: Self = Self { to: NOWHERE, squares: 0 };
}

/// Missing arms come last. A ring, which leaves the junction and comes back to it, takes two.
///
/// The search spends much of its time here, so these methods avoid branches, which it could not predict.
#[derive(Clone, Copy, Debug)]
pub struct Junction(pub [Arm; 4]);

impl Junction {
    pub const BARE: Self = Self([Arm::NONE; 4]);

    pub fn has_arms(&self, count: usize) -> bool {
        self.0[count - 1].to != NOWHERE
    }

    pub fn replace(&mut self, old: Arm, new: Arm) {
        self.0[self.slot_of(old)] = new;
    }

    pub fn remove(&mut self, arm: Arm) {
        let slot = self.slot_of(arm);
        let last: usize = (2..=4).map(|count| usize::from(self.has_arms(count))).sum();
        self.0[slot] = self.0[last];
        self.0[last] = Arm::NONE;
    }

    pub fn redirect(&mut self, from: u16, to: u16) {
        for arm in &mut self.0 {
            arm.to = if arm.to == from { to } else { arm.to };
        }
    }

    /// The last slot if there is no such arm.
    fn slot_of(&self, arm: Arm) -> usize {
        let matches = |slot: usize| u32::from(self.0[slot] == arm) << slot;
        (matches(0) | matches(1) | matches(2) | 1 << 3).trailing_zeros() as usize
    }
}
