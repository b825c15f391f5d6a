//! The flags. Passes are flags too, and their order matters.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command, CommandFactory, FromArgMatches, Parser};
use secateur_ir::Diagnostic;
use secateur_passes::{PassInfo, Pipeline};

use crate::Format;

const PIPELINE: &str = "pass-pipeline";
const COMPATIBLE: &str = "Flags of mlir-opt";

/// Cuts the dead wood out of programs. With no pass, verifies and prints.
#[derive(Parser)]
#[command(name = "secateur", version, args_override_self = true, args_conflicts_with_subcommands = true)]
#[command(disable_help_subcommand = true, disable_help_flag = true)]
#[command(help_template = "{about}\n\n{usage-heading} {usage}\n\n{subcommands}\n\n{options}{after-help}")]
#[command(override_usage = "secateur [FILE] [-O | PASS...] [-o OUT]\n       secateur COMMAND [--help]")]
pub(super) struct Args {
    #[command(subcommand)]
    pub command: Option<super::commands::Command>,
    /// The program; standard input if absent or '-'
    pub file: Option<PathBuf>,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The input's format, if not the one that its extension says
    #[arg(long, hide_possible_values = true)]
    pub format: Option<Format>,
    /// Write the program as MLIR, whatever its format
    #[arg(long, value_name = "mlir", value_parser = ["mlir"], hide_possible_values = true)]
    pub emit: Option<String>,
    /// Learn from this file what unknown ops do
    #[arg(long, value_name = "FILE")]
    pub op_facts: Vec<PathBuf>,
    /// Run the program before and after each pass, and write nothing if they differ
    #[arg(long)]
    pub check: bool,
    /// Use this many threads
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<std::num::NonZeroUsize>,
    /// Print the program's size before and after
    #[arg(long)]
    pub stats: bool,
    /// Write a page of what each pass did
    #[arg(long, value_name = "FILE.html", conflicts_with = "split_input_file")]
    pub report: Option<PathBuf>,
    /// Print this help
    #[arg(short, long, global = true, action = ArgAction::HelpShort)]
    help: (),
    #[command(flatten)]
    pub mlir: MlirFlags,
}

/// The flags that scripts written for `mlir-opt` have.
#[derive(clap::Args)]
#[command(next_help_heading = COMPATIBLE)]
pub(super) struct MlirFlags {
    /// Treat each part between such markers as a file of its own
    #[arg(long, value_name = "MARKER", num_args = 0..=1, require_equals = true, default_missing_value = "// -----")]
    pub split_input_file: Option<String>,
    /// Succeed only if errors match the 'expected-error' comments
    #[arg(long)]
    pub verify_diagnostics: bool,
    /// Verify after each pass, and not only at the end
    #[arg(long)]
    pub verify_each: bool,
    /// Does nothing: unknown dialects always pass through
    #[arg(long)]
    pub allow_unregistered_dialect: bool,
    /// Print every op in generic form
    #[arg(long)]
    pub mlir_print_op_generic: bool,
    /// Print locations
    #[arg(long)]
    pub mlir_print_debuginfo: bool,
    /// Print without aliases
    #[arg(long)]
    pub mlir_print_local_scope: bool,
    /// The same as -j 1
    #[arg(long)]
    pub mlir_disable_threading: bool,
    /// Report the time of each pass
    #[arg(long)]
    pub mlir_timing: bool,
    /// Report what each pass did
    #[arg(long)]
    pub mlir_pass_statistics: bool,
    /// Print the program before each pass
    #[arg(long)]
    pub mlir_print_ir_before_all: bool,
    /// Print the program after each pass
    #[arg(long)]
    pub mlir_print_ir_after_all: bool,
    /// Print the program after each pass that changed it
    #[arg(long)]
    pub mlir_print_ir_after_change: bool,
}

/// Why there is nothing to run.
pub(super) enum Stop {
    /// Help, the version, or a mistake in the flags.
    Clap(clap::Error),
    Passes(Diagnostic),
}

/// Reads the flags, and adds the passes among them to `pipeline`.
pub(super) fn parse(args: impl IntoIterator<Item = OsString>, pipeline: &mut Pipeline) -> Result<Args, Stop> {
    let command = command(pipeline);
    let mut args: Vec<_> = args.into_iter().collect();
    if args.get(1).is_none_or(|first| command.find_subcommand(first).is_none()) {
        args = args.into_iter().map(|arg| with_two_dashes(&command, arg)).collect();
    }
    let matches = command.try_get_matches_from(args).map_err(Stop::Clap)?;
    add_passes(&matches, pipeline).map_err(Stop::Passes)?;
    Args::from_arg_matches(&matches).map_err(Stop::Clap)
}

pub(super) fn command(pipeline: &Pipeline) -> Command {
    let compatible = |arg: Arg| match (arg.get_help_heading(), arg.get_action()) {
        // LLVM's tools let any switch take a value: `--verify-each=false`.
        (Some(COMPATIBLE), ArgAction::SetTrue) => {
            unlisted(arg).num_args(0..=1).require_equals(true).value_parser(BoolishValueParser::new())
        }
        (Some(COMPATIBLE), _) => unlisted(arg),
        _ => arg,
    };
    let passes = pipeline.known_passes().iter().map(|info| {
        let flag = unlisted(Arg::new(info.name)).help(info.summary).action(ArgAction::Append).default_missing_value("");
        match info.name.as_bytes() {
            &[letter] => flag.short(char::from(letter)).num_args(0),
            _ => flag.long(info.name).value_name("OPTIONS").num_args(0..=1).require_equals(true),
        }
    });
    let text = Arg::new(PIPELINE).long(PIPELINE).short('p').value_name("TEXT").action(ArgAction::Append);
    let text = unlisted(text).help("Passes in mlir-opt's notation");
    Args::command().mut_args(compatible).args(passes).arg(text).after_help(pass_list(pipeline))
}

/// Leaves a flag out of the help, which has to fit a screen, but not out of suggestions and completions.
fn unlisted(arg: Arg) -> Arg {
    arg.hide_short_help(true).hide_long_help(true)
}

fn pass_list(pipeline: &Pipeline) -> String {
    let line = |info: &&PassInfo| {
        let flag = format!("{}{}", if info.name.len() == 1 { "-" } else { "--" }, info.name);
        format!("  {flag:<29} {}\n", info.summary)
    };
    let passes: String = pipeline.known_passes().iter().map(line).collect();
    format!(
        "Passes, run in the order given (with options: --canonicalize='top-down=0 max-iterations=2'):\n{passes}\n\
         As in mlir-opt: --pass-pipeline, --split-input-file, --verify-*, --mlir-print-*, --mlir-timing and more"
    )
}

/// LLVM's tools take long flags with one dash.
fn with_two_dashes(command: &Command, arg: OsString) -> OsString {
    let Some(flag) = arg.to_str().and_then(|arg| arg.strip_prefix('-')) else { return arg };
    let name = flag.split('=').next().unwrap_or(flag);
    let longs = command.get_arguments().filter_map(Arg::get_long).chain(["help", "version"]);
    let is_long = name.len() > 2 && !name.starts_with('-') && secateur_ir::closest(name, longs).is_some();
    if is_long { format!("--{flag}").into() } else { arg }
}

fn add_passes(matches: &ArgMatches, pipeline: &mut Pipeline) -> Result<(), Diagnostic> {
    let mut given = Vec::new();
    for name in pipeline.known_passes().iter().map(|info| info.name).chain([PIPELINE]) {
        let (positions, texts) = (matches.indices_of(name), matches.get_many::<String>(name));
        given.extend(
            positions
                .into_iter()
                .flatten()
                .zip(texts.into_iter().flatten())
                .map(|(position, text)| (position, name, text)),
        );
    }
    given.sort();
    given.into_iter().try_for_each(
        |(_, name, text)| if name == PIPELINE { pipeline.add_text(text) } else { pipeline.add(name, text) },
    )
}
