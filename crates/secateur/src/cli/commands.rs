//! The subcommands. Each has a file with its flags and its `run`.

use super::{Cli, Failure, reduce, why};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Shrink a file for as long as a command fails on it in the same way
    Reduce(reduce::Args),
    /// Show what keeps an op alive, or that it is dead
    Why(why::Args),
}

impl Command {
    pub fn run(&self, cli: &Cli) -> Result<(), Failure> {
        match self {
            Self::Reduce(args) => reduce::run(cli, args),
            Self::Why(args) => why::run(cli, args),
        }
    }
}
