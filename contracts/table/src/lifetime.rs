use dots_table_rules::ANSWER_SECONDS;

use crate::Table;

const LEDGER_SECONDS: u32 = 5;
const DAY_LEDGERS: u32 = 24 * 60 * 60 / LEDGER_SECONDS;
const MARGIN_LEDGERS: u32 = 3 * DAY_LEDGERS;
const RENEWAL_LEDGERS: u32 = 14 * DAY_LEDGERS;

/// When and how far a match extends its own instance.
pub(crate) struct Renewal {
    pub threshold_ledgers: u32,
    pub extend_to_ledgers: u32,
}

impl Table {
    /// A live match should outlast its deadline by three days, and buys two weeks more when it
    /// would not. An ended match pays no more rent, and a pooled one is renewed by its host.
    pub(crate) fn renewal(&self) -> Option<Renewal> {
        let seconds = self.referee.terms().move_seconds().map_or(0, |seconds| seconds.max(ANSWER_SECONDS));
        let threshold_ledgers = seconds / LEDGER_SECONDS + MARGIN_LEDGERS;
        let renewal = Renewal { threshold_ledgers, extend_to_ledgers: threshold_ledgers + RENEWAL_LEDGERS };
        (self.referee.ending().is_none() && self.host.is_none()).then_some(renewal)
    }
}
