//! The levels, and for each between `greedy` and `expert`, what it can count and where it slips.
//!
//! None gives a square away while it has a safe edge, unless it expects that to pay. Like a person's, a level's
//! form varies from game to game. That is what lets it beat the level above now and then.

use crate::chance::stream;

crate::level::levels! {
    /// Draws any free edge.
    Random = "random",
    /// Takes every square that it can, and draws no third side while it has a choice.
    Greedy = "greedy",
    /// Tries to give away the shortest chain, but often miscounts, and seldom thinks of the double-deal.
    Novice = "novice",
    /// Miscounts a chain by a square or two, mostly double-deals, and looks ahead at the very last safe edges.
    Amateur = "amateur",
    /// Gives away the shortest chain, double-deals, and plays the last few safe edges for control.
    Chain = "chain",
    /// Counts the end of the game exactly, and so gives up a square or two for control.
    Club = "club",
    /// In most games, also reads the middle game with the expert's network, but less far.
    Skilled = "skilled",
    /// Always reads the middle game, and on its best days as far as the expert.
    Veteran = "veteran",
    /// Searches with a small neural network, and exactly as soon as its budget reaches the end of the game.
    Expert = "expert",
}

#[derive(Clone, Copy)]
pub struct Skill {
    /// When it must open a chain, it may take each for up to this many squares longer than it is.
    pub miscount: u16,
    pub double_deals: bool,
    /// It counts the chains to come once this few safe edges are left.
    pub safe_edges_ahead: usize,
    /// It counts exactly, sacrifices included, once fewer links than this touch a junction.
    pub links_ahead: usize,
    /// Until then it searches as the expert does, with this many nodes, if any.
    pub network_nodes: u64,
}

impl Skill {
    /// For the game that has this seed.
    pub fn of(level: Level, seed: u64) -> Self {
        let mut form = stream(seed ^ level as u64, u32::MAX);
        let chain =
            Self { miscount: 0, double_deals: true, safe_edges_ahead: 6, links_ahead: 0, network_nodes: 0 };
        let club = Self { links_ahead: 13, ..chain };
        let reading = |doublings: u32| Self { network_nodes: 1 << doublings, ..club };
        match level {
            Level::Novice => {
                Self { miscount: 20, double_deals: form.u8(..100) < 15, safe_edges_ahead: 0, ..chain }
            }
            Level::Amateur => {
                Self { miscount: 5, double_deals: form.u8(..100) < 75, safe_edges_ahead: 2, ..chain }
            }
            Level::Club => club,
            Level::Skilled if form.u8(..100) < 40 => club,
            Level::Skilled => reading(form.u32(17..21)),
            Level::Veteran => reading(form.u32(17..23)),
            _ => chain,
        }
    }
}
