use dots_table_rules::Key;
use soroban_sdk::{Address, Env, Vec, vec};

use crate::key;

/// What only a pooled match stores.
pub(crate) struct Host {
    pub address: Address,
    /// The players. As addresses, their kinds would change the entry's size from round to round.
    pub seated: [Key; 2],
}

impl Host {
    pub fn players(&self, env: &Env) -> Vec<Address> {
        let [one, two] = &self.seated;
        vec![env, key::to_address(env, one), key::to_address(env, two)]
    }
}
