//! Seeded tests of what must hold for every program. Each takes a few seconds, and runs for as long as you ask:
//!
//! ```text
//! SECATEUR_CASES=200000 cargo test --profile quick --test properties generated
//! ```
//!
//! `SECATEUR_SEED` is the number of the first case. A case depends on its number alone.

#[cfg(feature = "affine")]
mod affine;
mod downstream;
mod fuzz;
mod generated;
mod memory;
mod rules;
mod schema;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;
use secateur::{Format, Program, Source};

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

/// The numbers of the cases to run: `quick` of them, unless the environment asks for more.
fn cases(quick: u64) -> Range<u64> {
    let first = setting("SECATEUR_SEED").unwrap_or(0);
    first..first + setting("SECATEUR_CASES").unwrap_or(quick)
}

/// The complaint of `test`, which may be a panic.
fn complaint<T>(test: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(test)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(format!("panic: {}", message.unwrap_or_default()))
    })
}

/// Runs the cases in parallel, and fails with the complaints of the first few that have one.
fn run_all(cases: Range<u64>, case: impl Fn(u64) -> Result<(), String> + Sync) {
    let complain = |number| complaint(|| case(number)).err().map(|text| format!("case {number}: {text}"));
    let complaints: Vec<_> = cases.into_par_iter().filter_map(complain).take_any(8).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n\n"));
}

fn parse(text: &str) -> Result<Program, String> {
    Program::parse(Source::new("case.mlir", text), Format::Mlir).map_err(|error| format!("does not read\n{error}"))
}
