//! What every solver says while it has no answer.

use core::fmt;

/// How far a search has come. The value is known to lie within `lower..=upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// How much of the budget is used.
    pub nodes: u64,
    /// The least that the value can be.
    pub lower: i32,
    /// The most that it can be.
    pub upper: i32,
}

/// Why a solver has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsolved {
    /// With what was proved until then. Equal bounds mean that only the best moves were incomplete.
    OutOfBudget(Progress),
    /// No budget would do.
    TooLarge {
        /// The most chains that the solver takes, a safe edge counting as one.
        most_chains: usize,
    },
}

impl fmt::Display for Unsolved {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OutOfBudget(Progress { nodes, lower, upper }) if lower == upper => write!(
                formatter,
                "The budget ran out after {nodes} nodes: the value is {lower}, but not every move was tried."
            ),
            Self::OutOfBudget(Progress { nodes, lower, upper }) => write!(
                formatter,
                "The budget ran out after {nodes} nodes: the value is between {lower} and {upper}."
            ),
            Self::TooLarge { most_chains } => {
                write!(formatter, "Too large to solve: it has over {most_chains} chains and safe edges.")
            }
        }
    }
}

impl core::error::Error for Unsolved {}
