//! `secateur run`: the interpreter.

use std::path::PathBuf;

use secateur_check::interpret::{FaultKind, Interpreter, Settings};

use super::{Cli, Failure, files, note};
use crate::{Error, Format};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The program; '-' for standard input
    file: PathBuf,
    /// One for each parameter: -3, 1.5, poison, [[1,2],[3,4]], 8x8:0, 8x8:seed=1, or arg0 for the same as another
    #[arg(value_name = "ARG", allow_negative_numbers = true)]
    args: Vec<String>,
    /// The function to run, if not 'main' or the only public one
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// Make up, from this seed, what external functions return and write
    #[arg(long, value_name = "SEED")]
    externals: Option<u64>,
    #[command(flatten)]
    limits: Limits,
    /// The input's format, if not the one that its extension says
    #[arg(long, hide_possible_values = true)]
    format: Option<Format>,
}

#[derive(clap::Args)]
pub(super) struct Limits {
    /// The most steps in one run
    #[arg(long, value_name = "N")]
    steps: Option<u64>,
    /// The most memory in one run, apart from the stack
    #[arg(long, value_name = "MIB")]
    memory: Option<u32>,
    /// The most memory on the stack in one run
    #[arg(long, value_name = "MIB")]
    stack: Option<u32>,
}

impl Limits {
    pub fn or(&self, defaults: Settings) -> Settings {
        let bytes =
            |mebibytes: Option<u32>, default| mebibytes.map_or(default, |size| (size as usize).saturating_mul(1 << 20));
        let (memory, stack) = (bytes(self.memory, defaults.memory), bytes(self.stack, defaults.stack));
        Settings { steps: self.steps.unwrap_or(defaults.steps), memory, stack, ..defaults }
    }
}

pub(super) fn run(cli: &Cli, args: &Args) -> Result<(), Failure> {
    let program = cli.read(Some(&args.file), args.format)?;
    let usage = |error| Failure::Usage(Error::new(error, &program.source));
    let interpreter = Interpreter::new(&program.module);
    let entry = interpreter.entry(args.entry.as_deref()).map_err(usage)?;
    let inputs = interpreter.parse_inputs(entry, &args.args).map_err(usage)?;
    let outcome =
        interpreter.run(entry, &inputs, Settings { externals: args.externals, ..args.limits.or(<_>::default()) });

    outcome.effects().iter().for_each(|effect| note(format_args!("{effect}")));
    files::write(None, |sink| {
        sink.write_all(&outcome.output)?;
        outcome.results().try_for_each(|result| writeln!(sink, "{result}"))
    })?;
    let Some(stop) = outcome.stop else { return Ok(()) };
    let error = Error::new(stop.diagnostic(&program.source), &program.source);
    Err(if stop.fault.kind() == FaultKind::Unsupported { Failure::Usage(error) } else { Failure::Input(error) })
}
