//! A match of Wild Dots on 3x3 dots, for the tests of another contract. Its players seal hands, and play no card.
#![warn(missing_docs)]

pub use dots_table::testutils::Terms;
use dots_table::testutils::{FOUR_SQUARES, Game};
use soroban_sdk::{Address, BytesN, Env, IntoVal, Val, Vec, vec};
use wild_dots_interface::{Action, Decision, Mode, WildDotsClient};
use wild_dots_rules::Grid;

use crate::WildDots;

/// The dots each way.
pub const GRID_SIZE: u32 = 3;

/// A match that is new, won, drawn or timed out. Wild Dots has no channel.
pub type Match = dots_table::testutils::Match<WildDots>;

impl Game for WildDots {
    type Client = WildDotsClient<'static>;
    const WIN: &[u8] = FOUR_SQUARES;

    fn upload(env: &Env) -> BytesN<32> {
        env.upload_at([4; 32], Self)
    }

    fn arguments([one, two]: &[Address; 2], terms: Terms) -> Vec<Val> {
        (GRID_SIZE, one, two, None::<u32>, Mode::Cards, terms.move_seconds, Some(terms.ranked))
            .into_val(one.env())
    }

    fn client(address: &Address) -> Self::Client {
        WildDotsClient::new(address.env(), address)
    }

    fn play(client: &Self::Client, number: u8) {
        let env = &client.env;
        let act = |action| client.mock_all_auths().act(&client.get_state().turn, &vec![env, action], &None);
        while client.get_state().decision == Decision::Seal {
            // No card is opened, so any hash that the opponent lacks will do.
            let seal = || BytesN::from_array(env, &[1 + client.get_state().move_count as u8; 32]);
            act(Action::Seal(seal(), seal(), seal()));
        }
        let grid = Grid::new(GRID_SIZE, GRID_SIZE).expect("the size is in range");
        let ((x, y), (to_x, to_y)) = grid.ends(grid.edge_at(number.into()).expect("the board has this edge"));
        act(Action::Edge(x, y, to_x, to_y));
        let is_full = client.get_state().score.iter().sum::<u32>() == grid.square_count();
        while is_full && !client.get_outcome().status.is_over() {
            act(Action::Allow);
        }
    }
}
