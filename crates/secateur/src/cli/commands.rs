//! The subcommands. Each has a file with its flags and its `run`.

use super::{Cli, Failure, args, check, files, generate, graph, reduce, run, why};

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
    /// Draw a function's control flow or data flow, with dead parts greyed
    Graph(graph::Args),
    /// Print the script that teaches a shell our flags
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(&self, cli: &Cli) -> Result<(), Failure> {
        match self {
            Self::Run(args) => run::run(cli, args),
            Self::Check(args) => check::run(cli, args),
            Self::Generate(args) => generate::run(args),
            Self::Reduce(args) => reduce::run(cli, args),
            Self::Why(args) => why::run(cli, args),
            Self::Graph(args) => graph::run(cli, args),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut args::command(&cli.pipeline), "secateur", &mut script);
                Ok(files::write(None, |sink| sink.write_all(&script))?)
            }
        }
    }
}
