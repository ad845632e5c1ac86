//! The ledger's entries and history, and the file that holds them.

pub mod account;
mod draft;
mod entry;
pub mod header;
mod history;
mod snapshot;
pub mod state_file;
mod store;
mod tables;

pub use draft::Draft;
pub use entry::{Entry, Liveness};
pub use history::{Applied, EventId, Position, RecordedEvent};
pub use snapshot::{Snapshot, Window};
pub use store::{Closed, Store};
