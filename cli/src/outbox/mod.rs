//! Getting each paid action into a ledger once, and telling the user what became of it.
//!
//! One run of a command is a [`CommandRun`]. It turns each [`TransactionRequest`] into a signed transaction,
//! and writes that down as an `entry` before it is first sent. The entry stays in the `store` until the user
//! has been told its fate. The `resender` sends it and gathers evidence, and `fate` alone decides what the
//! evidence proves. Nothing is built again before that proof. An account's transactions go one at a time,
//! under its `lock`.

mod bid;
#[cfg(test)]
mod cases;
mod command_run;
mod entry;
mod failure;
mod fate;
mod lock;
mod request;
mod resender;
mod store;

pub use command_run::{CommandRun, Intent};
pub use entry::{Entry, Fate, Receipt};
pub use failure::Failure;
pub use request::{TransactionRequest, preview, price};
pub use store::Store;
