//! A match of Dots and Boxes on 3x3 dots, for the tests of another contract.
#![warn(missing_docs)]

use dots_game_interface::DotsClient;
use dots_rules::Grid;
pub use dots_table::testutils::Terms;
use dots_table::testutils::{ChannelGame, FOUR_SQUARES, Game};
use soroban_sdk::{Address, BytesN, Env, IntoVal, String, Val, Vec};

use crate::Dots;

/// The dots each way.
pub const GRID_SIZE: u32 = 3;

/// A match that is new, won, drawn, timed out or finished in a channel.
pub type Match = dots_table::testutils::Match<Dots>;

impl ChannelGame for Dots {}

impl Game for Dots {
    type Client = DotsClient<'static>;
    const WIN: &[u8] = FOUR_SQUARES;

    fn upload(env: &Env) -> BytesN<32> {
        env.upload_at([2; 32], Self)
    }

    fn arguments([one, two]: &[Address; 2], terms: Terms) -> Vec<Val> {
        let id = String::from_str(one.env(), "match-1");
        (GRID_SIZE, one, two, id, None::<u32>, terms.move_seconds, terms.ranked.then_some(true))
            .into_val(one.env())
    }

    fn client(address: &Address) -> Self::Client {
        DotsClient::new(address.env(), address)
    }

    fn play(client: &Self::Client, number: u8) {
        let grid = Grid::new(GRID_SIZE, GRID_SIZE).expect("the size is in range");
        let (from, to) = grid.ends(grid.edge_at(number.into()).expect("the board has this edge"));
        client.mock_all_auths().play(&client.get_state().turn, &from, &to);
    }
}
