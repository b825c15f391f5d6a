//! The command line.

mod args;
mod check;
mod commands;
mod expectations;
mod generate;
mod graph;
mod optimize;
mod reduce;
mod run;
mod stats;
mod trial;
mod watch;
mod why;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::Path;
use std::sync::Arc;

use secateur_ir::Dialect;
use secateur_passes::{PassInfo, Pipeline};

use crate::{Error, Format, Program, files};

/// The `secateur` command, to which another program can add its own dialects and passes.
#[derive(Default)]
pub struct Cli {
    dialects: Vec<&'static Dialect>,
    pipeline: Pipeline,
    exits: bool,
}

/// Why a command did not succeed.
enum Failure {
    /// Bad input, or a difference found.
    Input(Error),
    /// The same, and it has been reported.
    Reported,
    /// Bad usage, or nothing could be checked.
    Usage(Error),
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Input(error.into())
    }
}

impl Cli {
    /// Adds a dialect.
    pub fn dialect(mut self, dialect: &'static Dialect) -> Self {
        self.dialects.push(dialect);
        self
    }

    /// Adds a pass, which becomes a flag.
    pub fn pass(mut self, info: &'static PassInfo) -> Self {
        self.pipeline.register(info);
        self
    }

    /// Runs the command with the arguments of this process, which is about to end.
    pub fn run(self) -> std::process::ExitCode {
        Self { exits: true, ..self }.main(std::env::args_os()).into()
    }

    /// Reads and verifies the program in `path`, or on standard input.
    fn read(&self, path: Option<&Path>, format: Option<Format>) -> Result<Program, Error> {
        let format = format.or_else(|| Format::of_path(path?)).unwrap_or_default();
        let source = Arc::new(files::read(path)?);
        Program::parse_in(&format.context(&self.dialects), &source, 0..source.text().len(), format)
    }

    /// Drops `data`, unless the end of the process will free it faster.
    fn discard<T>(&self, data: T) {
        if self.exits {
            std::mem::forget(data);
        }
    }

    /// Runs the command, and gives its exit status. The first argument is the program's name.
    pub fn main(mut self, args: impl IntoIterator<Item = OsString>) -> u8 {
        let outcome = match args::parse(args, &mut self.pipeline) {
            Ok(args::Args { command: Some(command), .. }) => command.run(&self),
            Ok(args) => optimize::run(&self, &args),
            Err(args::Stop::Clap(message)) => {
                _ = message.print();
                return message.exit_code() as u8;
            }
            Err(args::Stop::Passes(error)) => Err(Failure::Usage(error.into())),
        };
        let (error, status) = match outcome {
            Ok(()) => (None, 0),
            Err(Failure::Reported) => (None, 1),
            Err(Failure::Input(error)) => (Some(error), 1),
            Err(Failure::Usage(error)) => (Some(error), 2),
        };
        error.iter().for_each(report);
        status
    }
}

fn report(error: &Error) {
    let styled = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    note(format_args!("{}", error.render(styled)));
}

/// Writes a line to standard error, which may be a closed pipe.
fn note(line: std::fmt::Arguments) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "{line}");
}
