//! Empty: this package's work is done by its build script.

#![no_std]
