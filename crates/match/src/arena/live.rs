//! A player's live games in an agenda, and how much of their payouts is credit.

use serde::Serialize;
use serde_json::Value;

use super::Outlook;
use crate::json::{self, amount};
use crate::prelude::*;

/// A live game whose stakes the arena still holds.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct UnsettledLive {
    /// The arena's record of it.
    #[cfg_attr(feature = "typescript", ts(type = "object"))]
    pub game: Value,
    /// How it stands for the player.
    #[serde(flatten)]
    pub outlook: Outlook,
    /// Whether its clock is still stopped an hour after it began, so that anyone may start it.
    pub abandoned: bool,
}

impl UnsettledLive {
    /// The seating comes last, so the earlier answers are not of a later round than the one that it names.
    pub(super) const READS: [&str; 3] = [Outlook::READS[0], Outlook::READS[1], "get_seating"];

    /// Those of `games` whose matches still hold their rounds, from each one's answers to [`Self::READS`]. None if an
    /// answer cannot be read.
    pub(super) fn list(
        player: &str,
        games: &[Value],
        answers: &[Option<Value>],
        now: u64,
    ) -> Option<Vec<Self>> {
        let mut found = Vec::new();
        for (game, [state, claim, seating]) in games.iter().zip(answers.as_chunks().0) {
            let seating = seating.as_ref()?;
            if json::whole(&seating["round"]) == json::whole(&game["round"]) {
                let abandoned = json::seconds(&seating["abandoned_at"]).is_some_and(|time| time <= now);
                let outlook = Outlook::of(player, [state, claim])?;
                found.push(Self { game: game.clone(), outlook, abandoned });
            }
        }
        Some(found)
    }
}

/// What settling these games adds to the player's credit. `account` is the answer of `get_live_player`.
///
/// A payout first refills the budget that staked it. The arena does not tell whether a key was given again since a
/// game began, which would make all of its payout credit. So this is the least that the games add.
pub(super) fn credit_from(player: &str, account: &Value, games: &[UnsettledLive]) -> Option<i128> {
    let mut room = amount(&account["limit"])?.saturating_sub(amount(&account["budget"])?);
    let mut credit = 0_i128;
    for UnsettledLive { game, outlook, .. } in games {
        let Some(result) = outlook.result else { continue };
        let terms = &game["terms"];
        let seat = [&terms["one"], &terms["two"]].into_iter().find(|seat| seat["player"] == player)?;
        let payout = result.payout(amount(&terms["stake"])?);
        let refill = if seat["key"] == account["key"] { payout.min(room) } else { 0 };
        room = room.saturating_sub(refill);
        credit = credit.saturating_add(payout.saturating_sub(refill));
    }
    Some(credit)
}
