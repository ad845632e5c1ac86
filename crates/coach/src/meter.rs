//! A review's progress, as one percentage that only rises.

/// In the order that they run.
#[derive(Clone, Copy)]
pub enum Stage {
    Solving,
    Explaining,
    Estimating,
}

/// The percentages between which the stages lie, by their time on a large board.
const BOUNDS: [u64; 4] = [0, 70, 80, 100];

pub struct Meter<'a> {
    tell: &'a mut dyn FnMut(u8),
    told: u8,
}

impl<'a> Meter<'a> {
    pub fn new(tell: &'a mut dyn FnMut(u8)) -> Self {
        tell(0);
        Self { tell, told: 0 }
    }

    pub fn show(&mut self, stage: Stage, done: u64, total: u64) {
        let (from, to) = (BOUNDS[stage as usize], BOUNDS[stage as usize + 1]);
        let share = done.saturating_mul(to - from) / total.max(1);
        self.rise_to((from + share).min(to - 1) as u8);
    }

    pub fn finish(mut self) {
        self.rise_to(100);
    }

    fn rise_to(&mut self, percent: u8) {
        if percent > self.told {
            self.told = percent;
            (self.tell)(percent);
        }
    }
}
