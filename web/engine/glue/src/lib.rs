//! Arguments come in and answers go out as JSON, in the types of dots-match and its `wire`. A failure is
//! thrown as JSON too, in the shape of the client's `errors.ts`.
#![no_std]

extern crate alloc;

pub mod failure;
pub mod request;
pub mod state;
