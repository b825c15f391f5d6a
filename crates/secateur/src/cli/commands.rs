//! The subcommands. Each has a file with its flags and its `run`.

use super::{Cli, Failure, check, generate, reduce, run, why};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Interpret a function, and print its results
    Run(run::Args),
    /// Look for an input on which AFTER does not do what BEFORE does
    Check(check::Args),
    /// Shrink a file for as long as a command fails on it in the same way
    Reduce(reduce::Args),
    /// Show what keeps an op alive, or that it is dead
    Why(why::Args),
    /// Print a random MLIR program that is valid and always ends
    Generate(generate::Args),
}

impl Command {
    pub fn run(&self, cli: &Cli) -> Result<(), Failure> {
        match self {
            Self::Run(args) => run::run(cli, args),
            Self::Check(args) => check::run(cli, args),
            Self::Generate(args) => generate::run(args),
            Self::Reduce(args) => reduce::run(cli, args),
            Self::Why(args) => why::run(cli, args),
        }
    }
}
