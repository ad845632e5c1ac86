//! Getting each paid action into a ledger once, and telling the user what became of it.
//!
//! A command's work is an [`Errand`]. Each of its transactions is written down as an `entry` before it is
//! first sent, and stays in the `store` until its own command has told its fate. The `courier` sends it and
//! gathers evidence, and `fate` alone decides what the evidence proves. Nothing is built again before that
//! proof. An account's transactions go one at a time, through its `queue`.

mod bid;
#[cfg(test)]
mod cases;
mod courier;
mod entry;
mod errand;
mod failure;
mod fate;
mod fee;
mod order;
mod queue;
mod store;

pub use entry::{Entry, Fate, Receipt};
pub use errand::{Errand, Intent};
pub use failure::Failure;
pub use fee::{Allowance, xlm};
pub use order::{Order, preview, price};
pub use store::Store;
