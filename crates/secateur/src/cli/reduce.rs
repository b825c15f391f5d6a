//! `secateur reduce`: the reducer, with a command as its oracle.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;
use secateur_check::reduce::{Oracle, reduce};
use secateur_ir::{Diagnostic, Module};

use super::trial::{Ending, Trial};
use super::{Cli, Failure, files, note};
use crate::{Format, Program, Style};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The program on which the command fails
    file: PathBuf,
    /// The command; '{}' stands for the file, which comes last if it is not named
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The command must also print this text
    #[arg(long = "match", value_name = "TEXT", allow_hyphen_values = true)]
    text: Option<String>,
    /// A run that takes longer fails by time-out
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// The input's format, if not the one that its extension says
    #[arg(long, hide_possible_values = true)]
    format: Option<Format>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number above zero")
}

struct SameFailure<'a> {
    trial: Trial<'a>,
    wanted: Ending,
    original: &'a Program,
    style: Style,
    /// The text of the smallest program that fails.
    best: Vec<u8>,
    progress: ProgressBar,
}

impl Oracle for SameFailure<'_> {
    fn accepts(&mut self, candidate: &Module) -> bool {
        let (mut text, Program { format, source, .. }) = (Vec::new(), self.original);
        let written = format.write(candidate, source, self.style, &mut text);
        let accepted = written.and_then(|()| self.trial.run(&text)).is_ok_and(|ending| ending == Some(self.wanted));
        if accepted {
            self.best = text;
            self.progress.set_message(format!("{} ops, {} lines", candidate.op_count(), lines(&self.best)));
        }
        self.progress.inc(1);
        accepted
    }

    fn is_done(&self) -> bool {
        self.trial.is_interrupted()
    }
}

pub(super) fn run(cli: &Cli, args: &Args) -> Result<(), Failure> {
    let usage = |message: String| Failure::Usage(Diagnostic::new(message).into());
    let name = args.command[0].display();
    let cannot_run = |error| usage(format!("cannot run '{name}': {error}"));
    let original = cli.read(Some(&args.file), args.format)?;
    let mut trial = Trial::new(&args.command, &args.file, args.text.as_deref(), args.timeout).map_err(cannot_run)?;
    let wanted = match (trial.run(original.source.text()).map_err(cannot_run)?, &args.text) {
        (Some(Ending::Exit(status)), None) if status.success() => {
            return Err(usage(format!("'{name}' does not fail on this file")));
        }
        (Some(ending), _) => ending,
        (None, Some(text)) if !trial.is_interrupted() => {
            return Err(usage(format!("'{name}' does not print '{text}'")));
        }
        (None, _) => return Err(usage(format!("interrupted before '{name}' had failed"))),
    };

    let template = indicatif::ProgressStyle::with_template("{spinner} {elapsed}, {pos} runs: {msg}");
    let progress = ProgressBar::new_spinner().with_style(template.expect("the template is well formed"));
    let best = original.source.text().to_vec();
    let mut oracle = SameFailure { trial, wanted, original: &original, style: Style::default(), best, progress };
    // Some faults need the generic form, or the locations, that the input was written with.
    let styles = [(false, false), (true, false), (false, true), (true, true)];
    let reproduces = styles.into_iter().any(|(generic, locations)| {
        oracle.style = Style { generic, locations, ..Style::default() };
        oracle.is_done() || oracle.accepts(&original.module)
    });
    if !reproduces {
        return Err(usage(format!("'{name}' no longer fails in the same way once the file is printed again")));
    }
    reduce(original.module.clone(), &mut oracle);
    oracle.progress.finish_and_clear();

    files::write(args.output.as_deref(), |sink| sink.write_all(&oracle.best))?;
    let verb = if oracle.is_done() { "interrupted after reducing" } else { "reduced" };
    note(format_args!("{verb} {} lines to {}, keeping {wanted}", lines(original.source.text()), lines(&oracle.best)));
    Ok(())
}

fn lines(text: &[u8]) -> usize {
    text.trim_ascii_end().split(|&byte| byte == b'\n').count()
}
