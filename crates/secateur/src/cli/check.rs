//! `secateur check`: two programs compared. And `--check`, which does that after each pass.

use std::path::PathBuf;
use std::sync::Arc;

use secateur_check::compare::{Difference, Options, Report, compare};
use secateur_check::{Blame, Checker};
use secateur_ir::Diagnostic;
use secateur_passes::Pipeline;

use super::run::Limits;
use super::watch::Watch;
use super::{Cli, Failure, files, note};
use crate::{Error, Format, Program};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The original program
    before: PathBuf,
    /// The program that should refine it; '-' for standard input
    after: PathBuf,
    /// The seed of the inputs
    #[arg(long, value_name = "N", default_value_t = Options::default().seed)]
    seed: u64,
    /// How many inputs to try on a function that has too many to try them all
    #[arg(long, value_name = "N", default_value_t = Options::default().inputs)]
    inputs: usize,
    #[command(flatten)]
    limits: Limits,
    /// The format of the inputs, if not the one that their extensions say
    #[arg(long, hide_possible_values = true)]
    format: Option<Format>,
}

pub(super) fn run(cli: &Cli, args: &Args) -> Result<(), Failure> {
    let before = cli.read(Some(&args.before), args.format)?;
    let after = cli.read(Some(&args.after), args.format.or(Format::of_path(&args.after)).or(Some(before.format)))?;
    let usual = Options::default();
    let effort = usual.effort.saturating_mul(args.inputs.div_ceil(usual.inputs).max(1) as u64);
    let options =
        Options { seed: args.seed, inputs: args.inputs, effort, limits: args.limits.or(usual.limits), ..usual };
    let report = compare(&before.module, &after.module, &options);
    files::write(None, |sink| {
        for difference in &report.differences {
            writeln!(sink, "{}", difference.describe(&before.source, &after.source))?;
            let commands = [&args.before, &args.after].map(|file| run_command(&file.to_string_lossy(), difference));
            commands.iter().flatten().try_for_each(|command| writeln!(sink, "  {command}"))?;
        }
        writeln!(sink, "{report}")
    })?;
    if report.differences.is_empty() { require_evidence(&[report]) } else { Err(Failure::Reported) }
}

/// The command that shows `difference` in `file`.
fn run_command(file: &str, difference: &Difference) -> Option<String> {
    let args = difference.run_args()?;
    shlex::try_join(["secateur", "run", file].into_iter().chain(args.iter().map(String::as_str))).ok()
}

/// Optimises `program`, comparing it before and after each pass. Adds what was compared to `reports`.
pub(super) fn optimize(
    watch: &mut Watch,
    program: Program,
    pipeline: &Pipeline,
    reports: &mut Vec<Report>,
) -> Result<Program, Error> {
    let (source, mut checker) = (Arc::clone(&program.source), Checker::new(pipeline, Options::default()));
    let program = watch.optimize(program, pipeline, Some(&mut checker)).map_err(|mut error| {
        if let Some(Blame { difference, .. }) = &checker.blame {
            let command = run_command(source.name(), difference).map(|command| format!("\n{command}"));
            error.diagnostic.help = Some(difference.describe(&source, &source) + &command.unwrap_or_default());
        }
        error
    })?;
    reports.extend(checker.report.inspect(|report| note(format_args!("{report}"))));
    Ok(program)
}

/// Fails unless some function was run.
pub(super) fn require_evidence(reports: &[Report]) -> Result<(), Failure> {
    let cause = match reports {
        _ if reports.iter().any(|report| !report.is_vacuous()) => return Ok(()),
        [] => "there is no pass",
        _ if reports.iter().all(|report| report.skipped.is_empty()) => "there is no public function with a body",
        _ => "no function could be run",
    };
    Err(Failure::Usage(Diagnostic::new(format!("nothing was checked: {cause}")).into()))
}
