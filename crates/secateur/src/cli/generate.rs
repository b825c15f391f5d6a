//! `secateur generate`: a random program.

use secateur_check::generate::{Flavor, generate};

use super::{Failure, files};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The program's number
    seed: u64,
    /// With no poison and no undefined behaviour, and a @main that returns a checksum
    #[arg(long)]
    defined: bool,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let text = generate(args.seed, if args.defined { Flavor::Defined } else { Flavor::Wild });
    Ok(files::write(None, |sink| sink.write_all(text.as_bytes()))?)
}
