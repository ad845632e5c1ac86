//! A match of Connect Four, for the tests of another contract.
#![warn(missing_docs)]

use connect_four_interface::ConnectFourClient;
pub use dots_table::testutils::Terms;
use dots_table::testutils::{ChannelGame, Game};
use soroban_sdk::{Address, BytesN, Env, IntoVal, Val, Vec};

use crate::ConnectFour;

/// A match that is new, won, drawn, timed out or finished in a channel.
pub type Match = dots_table::testutils::Match<ConnectFour>;

impl ChannelGame for ConnectFour {}

impl Game for ConnectFour {
    type Client = ConnectFourClient<'static>;
    const WIN: &[u8] = &[0, 1, 0, 1, 0, 1, 0];

    fn upload(env: &Env) -> BytesN<32> {
        env.upload_at([3; 32], Self)
    }

    fn arguments([one, two]: &[Address; 2], terms: Terms) -> Vec<Val> {
        (one, two, terms.move_seconds, terms.ranked.then_some(true)).into_val(one.env())
    }

    fn client(address: &Address) -> Self::Client {
        ConnectFourClient::new(address.env(), address)
    }

    fn play(client: &Self::Client, column: u8) {
        client.mock_all_auths().drop_piece(&client.get_state().turn, &column.into(), &None);
    }
}
