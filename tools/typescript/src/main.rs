//! Prints the TypeScript types of a match or, given `chain-link`, `coach` or `wire`, of that, for `scripts/build-web.sh`.

use std::collections::BTreeMap;

use chain_link_rules::{Adjacency, Event, Goal, LoopRefill, Numbers, OnStuck, Preview};
use dots_channel::live::{Account, HandshakeStep, Pairing, Seating, Seeker, Unfit};
use dots_match::arena::{Agenda, CodeLifetime, RatedMatch, RatingChange, Renewal};
use dots_match::wire::{GameFacts, RecordRequest, StepRequest, TermsRequest, ViewerRequest};
use dots_match::{Labels, Position, Progress, Review, Situation, Solution, Table, Token};
use ts_rs::{Config, TS, TypeVisitor};

/// Each declaration, by name.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type of ours has a file that it could go in.
        if T::output_path().is_some() {
            let (docs, name, shape) = (T::docs().unwrap_or_default(), T::ident(&self.0), T::inline(&self.0));
            self.1.insert(name.clone(), format!("{docs}export type {name} = Frozen<{shape}>;"));
            T::visit_dependencies(self);
        }
    }
}

fn main() {
    let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    if std::env::args().any(|argument| argument == "chain-link") {
        <(Adjacency, Event, Goal, LoopRefill, Numbers, OnStuck, Preview)>::visit_generics(&mut all);
    } else if std::env::args().any(|argument| argument == "coach") {
        all.visit::<dots_coach::Report>();
    } else if std::env::args().any(|argument| argument == "wire") {
        <(GameFacts, RecordRequest, StepRequest, TermsRequest, ViewerRequest)>::visit_generics(&mut all);
        <(Agenda, CodeLifetime, Renewal, RatedMatch, RatingChange)>::visit_generics(&mut all);
        <(Pairing, Seating, Seeker, Account, HandshakeStep, Unfit)>::visit_generics(&mut all);
    } else {
        <(Position, Table, Labels, Solution<()>, Review<()>, Situation, Progress, Token)>::visit_generics(
            &mut all,
        );
    }
    println!("// Generated from Rust by scripts/build-web.sh. Do not edit.\n");
    println!("type Frozen<Value> = {{ readonly [Key in keyof Value]: Frozen<Value[Key]> }};\nexport {{}};");
    all.1.values().for_each(|declaration| println!("\n{declaration}"));
}
