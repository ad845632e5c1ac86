//! The games. A new one adds its module here, and its name to the list.

pub(crate) mod any;
pub mod connect_four;
pub mod dots;
pub mod wild_dots;

pub use any::info::GameInfo;
pub use connect_four::{ConnectFour, book};
pub use dots::Dots;
pub use wild_dots::WildDots;

any::games!(Dots, ConnectFour, WildDots);

/// The arena's, which is a released list: no new game joins it.
pub static STAKED: &[&GameInfo] = &[GameInfo::of::<Dots>(), GameInfo::of::<ConnectFour>()];
