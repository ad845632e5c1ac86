/// The most that one move or one solve may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Positions to visit. A large Dots position counts as several, so that time follows nodes on any board.
    ///
    /// On 5x5 dots, an expert that has at least the default's may go on to 60 million, to finish its proof.
    pub nodes: u64,
    /// Memory for the transposition table, which starts small and grows only as it fills.
    pub table_bytes: usize,
}

impl Budget {
    /// Up to a second or two a move in native code.
    pub const DEFAULT: Self = Self { nodes: 3_000_000, table_bytes: 128 << 20 };
    /// A third of the nodes and little memory, for a page.
    pub const BROWSER: Self = Self { nodes: 1_000_000, table_bytes: 16 << 20 };

    /// The same memory, with this many nodes.
    pub const fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// How many times a search of one node may double.
    pub(crate) fn reach(self) -> usize {
        self.nodes.max(1).ilog2() as usize
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// A search has used up its nodes.
pub(crate) struct Spent;
