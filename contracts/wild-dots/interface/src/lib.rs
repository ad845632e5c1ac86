//! A Wild Dots match. A dot is `(x, y)`: column, then row. Squares are numbered row by row from 0.
//!
//! Its constructor takes `grid_size: u32, player_one: Address, player_two: Address, grid_rows: Option<u32>,
//! mode: Mode, move_seconds: Option<u32>, ranked: Option<bool>`.
#![no_std]

use dots_table_interface::{OfferKind, Outcome, Status, TableState, game_client, game_error, rustdoc};
use soroban_sdk::{Address, Bytes, BytesN, Env, Vec, contractclient, contractevent, contracttype};

/// The most actions in one `act`.
pub const MAX_ACTIONS: u32 = 64;

game_client! {
    /// The functions of a match, which [`WildDotsClient`] calls.
    #[contractclient(name = "WildDotsClient")]
    pub trait WildDotsMatch {
        /// Takes 1 to 64 actions of one player, all or none. With a `revision`, the position must still be that one.
        fn act(env: Env, submitter: Address, actions: Vec<Action>, revision: Option<u32>) -> Result<(), Error>;
        /// All that is needed to draw the match and act in it.
        fn get_state(env: Env) -> State;
    }
}

game_error! {
    rules wild_dots_rules {
        /// That dot is off the board.
        OutOfBounds = 600,
        /// An edge joins two dots side by side or one above the other.
        NotAdjacent = 601,
        /// That edge is already drawn.
        EdgeDrawn = 602,
        /// A board of Wild Dots has 2 to 8 dots each way.
        InvalidGridSize = 603,
        /// That square is off the board.
        InvalidSquare = 604,
        /// Pick a character first.
        PickFirst = 605,
        /// Seal three cards first.
        SealFirst = 606,
        /// Answer your opponent's card first, or allow it.
        AnswerFirst = 607,
        /// There is no character to pick and no hand to seal now.
        AlreadyChosen = 608,
        /// There is nothing here that this can answer.
        NothingToAnswer = 609,
        /// You hold no such card.
        CardNotHeld = 610,
        /// That card has been played already.
        CardSpent = 611,
        /// You may play only two of Pass, Shield and Veto.
        InvalidHand = 612,
        /// A Mine goes off only on a square that your opponent owns.
        NotTheirSquare = 613,
        /// A vetoed turn may not begin with the same edge.
        EdgeVetoed = 614,
        /// A Pass takes the place of a whole turn, while edges are left.
        CannotPass = 615,
        /// That Mine cannot be shielded.
        CannotShield = 616,
        /// That card and salt do not open this seal.
        WrongSalt = 617,
        /// That seal is your opponent's.
        CopiedSeal = 618,
        /// A hand's slots are 0, 1 and 2.
        InvalidSlot = 619,
    }
    contract {
        /// A call has 1 to 64 actions.
        InvalidActionCount = 620,
        /// That is not an action.
        MalformedAction = 621,
    }
}

#[doc = rustdoc!("Which rules a match has.")]
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    #[doc = rustdoc!("Sealed cards alone.")]
    Cards,
    #[doc = rustdoc!("Before sealing, each seat openly picks a character.")]
    Characters,
}

/// Edge is x, y, x, y. A card gives its slot and salt; a Mine then its square.
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    #[doc = rustdoc!("Picks the character who may Pass after closing squares.")]
    Drifter,
    #[doc = rustdoc!("Picks the character who wins a tie.")]
    Judge,
    #[doc = rustdoc!("Picks the character whose Mines no Shield stops.")]
    Sapper,
    #[doc = rustdoc!("Seals a hand, with a hash for each slot.")]
    Seal(BytesN<32>, BytesN<32>, BytesN<32>),
    #[doc = rustdoc!("Joins two adjacent dots.")]
    Edge(u32, u32, u32, u32),
    #[doc = rustdoc!("Ends a turn with no edge.")]
    Pass(u32, BytesN<32>),
    #[doc = rustdoc!("Undoes a Mine.")]
    Shield(u32, BytesN<32>),
    #[doc = rustdoc!("Undoes a turn, a Pass, a Shield or a Veto.")]
    Veto(u32, BytesN<32>),
    #[doc = rustdoc!("Takes an opponent's square, with those of theirs that share a side with it.")]
    Mine(u32, BytesN<32>, u32),
    #[doc = rustdoc!("Lets the opponent's action stand. On a full board it also gives up playing a Mine.")]
    Allow,
}

/// What the player on turn must decide.
#[contracttype]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    #[doc = rustdoc!("Which character to be.")]
    Pick,
    #[doc = rustdoc!("Which three cards to hold.")]
    Seal,
    #[doc = rustdoc!("Which edge to draw or card to play.")]
    Move,
    #[doc = rustdoc!("Whether to undo the opponent's turn.")]
    AnswerTurn,
    #[doc = rustdoc!("Whether to undo their Pass.")]
    AnswerPass,
    #[doc = rustdoc!("Whether to undo their Mine.")]
    AnswerMine,
    #[doc = rustdoc!("Whether to undo their Shield.")]
    AnswerShield,
    #[doc = rustdoc!("Whether to undo their Veto.")]
    AnswerVeto,
    #[doc = rustdoc!("Whether to play a Mine on the full board, before the count.")]
    LastCall,
    #[doc = rustdoc!("No decision is open.")]
    Nothing,
}

#[doc = rustdoc!("The answer of `get_state`.")]
#[contracttype]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    #[doc = rustdoc!("Dots across.")]
    pub width: u32,
    #[doc = rustdoc!("Dots down.")]
    pub height: u32,
    #[doc = rustdoc!("Whether the game has characters.")]
    pub mode: Mode,
    #[doc = rustdoc!("How far the match has come.")]
    pub status: Status,
    #[doc = rustdoc!("The player who decides.")]
    pub turn: Address,
    #[doc = rustdoc!("What they must decide.")]
    pub decision: Decision,
    /// Actions so far.
    pub move_count: u32,
    #[doc = rustdoc!("Counts changes of position. A call that passes a stale one is refused.")]
    pub revision: u32,
    #[doc = rustdoc!("The last Unix second for a move; none while no clock runs.")]
    pub deadline: Option<u64>,
    /// By seat.
    pub score: Vec<u32>,
    /// A byte for each action.
    pub actions: Bytes,
    /// Seals are bound to it.
    pub round: u32,
    /// Three for each seat; zeros until sealed.
    pub seals: Vec<BytesN<32>>,
    /// Bit n: seal n is open.
    pub opened: u32,
    #[doc = rustdoc!("The players, the terms and the outcome.")]
    pub table: TableState,
}

#[doc = rustdoc!("The constructor's event.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Created {
    #[doc = rustdoc!("Seat 0, who starts the first game.")]
    #[topic]
    pub player_one: Address,
    #[doc = rustdoc!("Seat 1.")]
    #[topic]
    pub player_two: Address,
    #[doc = rustdoc!("Dots across.")]
    pub width: u32,
    #[doc = rustdoc!("Dots down.")]
    pub height: u32,
    #[doc = rustdoc!("Whether the game has characters.")]
    pub mode: Mode,
    #[doc = rustdoc!("The time for each move; none without a clock.")]
    pub move_seconds: Option<u32>,
    #[doc = rustdoc!("Whether the result is final: no takeback, rematch or reset.")]
    pub ranked: bool,
}

#[doc = rustdoc!("The event of each action.")]
#[contractevent(data_format = "vec")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Acted {
    #[doc = rustdoc!("Who did it: 0 is player one, 1 player two.")]
    pub seat: u32,
    /// Its byte in the log.
    pub action: u32,
    #[doc = rustdoc!("Counts changes of position. A call that passes a stale one is refused.")]
    pub revision: u32,
}
