//! Authorisation with nothing mocked: the host checks real Ed25519 signatures.

use dots_interface::table::OfferKind::Draw;
use dots_testkit::{Account, Build, invocation, mainnet_env};
use soroban_sdk::auth::{Context, CustomAccountInterface};
use soroban_sdk::crypto::Hash;
use soroban_sdk::xdr::{ScErrorCode, ScErrorType, SorobanAuthorizationEntry};
use soroban_sdk::{
    Address, BytesN, Env, Error, IntoVal, Symbol, Val, Vec, contract, contractimpl, contracttype,
};
use testkit_contracts::table::{CLOCKED, Fixture, GAMES, Game};

/// How the host reports a failed authorisation to the caller.
const UNAUTHORISED: Result<(), Error> =
    Err(Error::from_type_and_code(ScErrorType::Context, ScErrorCode::InvalidAction));

fn submit(
    table: &Fixture,
    (function, arguments): &(&str, Vec<Val>),
    auths: &[SorobanAuthorizationEntry],
) -> Result<(), Error> {
    let env = &table.env;
    env.set_auths(auths);
    let answer = env.try_invoke_contract::<Val, Error>(
        &table.contract,
        &Symbol::new(env, function),
        arguments.clone(),
    );
    answer.map(drop).map_err(Result::unwrap)
}

fn nobody_can_act_for_another_player(build: Build) {
    for game in GAMES {
        let env = mainnet_env();
        let [alice, bob, session] = [0, 1, 2].map(|number| Account::create(&env, number));
        let table = Fixture::between([alice.address.clone(), bob.address.clone()], build, game, CLOCKED);
        let (one, two) = (&alice.address, &bob.address);
        let ending = match game {
            Game::Dots => ("resign", (two,).into_val(&env)),
            Game::ConnectFour => ("accept", (two, Draw, None::<u32>).into_val(&env)),
        };
        let calls = [
            (&alice, &bob, table.move_call(one, 0, None)),
            (&bob, &alice, table.move_call(two, 1, Some(1))),
            (&alice, &bob, ("set_delegate", (one, &session.address, u64::MAX).into_val(&env))),
            (&session, &bob, table.move_call(&session.address, 2, None)),
            (&alice, &session, ("revoke_delegate", (one,).into_val(&env))),
            (&alice, &bob, ("offer", (one, Draw).into_val(&env))),
            (&bob, &alice, ("decline", (two,).into_val(&env))),
            (&alice, &bob, ("offer", (one, Draw).into_val(&env))),
            (&bob, &alice, ending),
        ];
        for (owner, impostor, call) in calls {
            let named = || invocation(&table.contract, call.0, call.1.clone());
            let another_call = invocation(&table.contract, "claim_timeout", Vec::<Val>::new(&env));
            let before = table.seen();
            for auths in [
                vec![],
                vec![impostor.sign_for(&impostor.address, named())],
                vec![impostor.sign_for(&owner.address, named())],
                vec![owner.sign_for(&owner.address, another_call)],
            ] {
                assert_eq!(submit(&table, &call, &auths), UNAUTHORISED, "{}", call.0);
            }
            assert_eq!(table.seen(), before);
            let signed = [owner.sign_for(&owner.address, named())];
            assert_eq!(submit(&table, &call, &signed), Ok(()), "{}", call.0);
            assert_eq!(submit(&table, &call, &signed), UNAUTHORISED, "{} a second time", call.0);
        }
        assert!(table.outcome().status.is_over());
    }
}

#[test]
fn nobody_can_act_for_another_player_natively() {
    nobody_can_act_for_another_player(Build::Native);
}

#[test]
#[ignore = "needs the built Wasm: make test"]
fn nobody_can_act_for_another_player_on_the_wasm() {
    nobody_can_act_for_another_player(Build::Wasm);
}

#[contracttype]
pub struct Signature {
    public_key: BytesN<32>,
    signature: BytesN<64>,
}

/// A smart wallet with one key.
#[contract]
struct Wallet;

#[contractimpl]
impl Wallet {
    pub fn __constructor(env: Env, owner: BytesN<32>) {
        env.storage().instance().set(&(), &owner);
    }
}

#[contractimpl]
impl CustomAccountInterface for Wallet {
    type Signature = Vec<Signature>;
    type Error = Error;

    fn __check_auth(
        env: Env,
        payload: Hash<32>,
        signatures: Vec<Signature>,
        _calls: Vec<Context>,
    ) -> Result<(), Error> {
        let owner = env.storage().instance().get(&()).unwrap();
        env.crypto().ed25519_verify(&owner, &payload.into(), &signatures.get_unchecked(0).signature);
        Ok(())
    }
}

#[test]
fn a_smart_wallet_plays_and_wins() {
    for game in GAMES {
        let env = mainnet_env();
        let [owner, bob] = [0, 1].map(|number| Account::create(&env, number));
        let wallet: Address = env.register(Wallet, (owner.public_key(&env),));
        let table = Fixture::between([wallet.clone(), bob.address.clone()], Build::Native, game, CLOCKED);

        let call = table.move_call(&wallet, 0, None);
        let signed_by =
            |key: &Account| [key.sign_for(&wallet, invocation(&table.contract, call.0, call.1.clone()))];
        assert_eq!(submit(&table, &call, &signed_by(&bob)), UNAUTHORISED);
        assert_eq!(submit(&table, &call, &signed_by(&owner)), Ok(()));

        env.mock_all_auths();
        table.resign(&bob.address).unwrap();
        assert_eq!(table.outcome().winner, Some(wallet));
    }
}
