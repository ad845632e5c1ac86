//! What every client must agree on about an arena: what a player is owed, how their rating has changed, and
//! what a stake needs before it is made. Each client does its own reading and sending.

mod agenda;
mod lifetime;
mod live;
mod outlook;
mod rating;

pub use agenda::{Agenda, CollectStep, MatchAt, Read, Unsettled, is_overtaken};
pub use arena_rules::PAGE;
pub use lifetime::{CodeLifetime, Renewal};
pub use live::UnsettledLive;
pub use outlook::Outlook;
pub use rating::{PairRecord, RatedMatch, RatingChange, Settlement, is_rated, rating_changes};
