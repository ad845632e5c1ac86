//! What a channel's key signs for a contract to check.

/// What a key says of a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statement {
    /// "These are the moves." It stands for a turn, and from both keys it concludes a finished game.
    Moves,
    /// "After these moves, I resign." Only a pooled match takes it.
    Resignation,
}

impl Statement {
    /// The key signs these, joined and not hashed. The log comes last.
    ///
    /// ```
    /// use dots_table_rules::Statement;
    ///
    /// let (domain, log) = ([7; 32], [3, 4]);
    /// assert_eq!(Statement::Moves.parts(&domain, &log).concat(), [&domain[..], &log].concat());
    /// assert!(Statement::Resignation.parts(&domain, &log).concat().starts_with(b"dots-resignation-v1\0"));
    /// ```
    pub fn parts<'a>(self, domain: &'a [u8; 32], log: &'a [u8]) -> [&'a [u8]; 3] {
        let tag: &[u8] = match self {
            Self::Moves => b"",
            Self::Resignation => b"dots-resignation-v1\0",
        };
        [tag, domain, log]
    }
}
