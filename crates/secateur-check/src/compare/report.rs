//! What a comparison found.

use std::fmt::{self, Write};

use secateur_ir::Source;

use crate::interpret::{Input, Outcome};

/// What a comparison found. It displays as its counts, and the reasons for what was skipped.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The number of functions that ran, and showed no difference.
    pub functions: usize,
    /// The number of inputs on which they ran.
    pub inputs: usize,
    /// The functions that no input could be compared on, each with the first reason.
    pub skipped: Vec<(String, String)>,
    /// The functions that differ.
    pub differences: Vec<Difference>,
}

/// How a function fails to refine its original.
#[derive(Clone, Debug)]
pub struct Difference {
    /// The function's name.
    pub function: String,
    /// The first thing that differs, in words.
    pub cause: String,
    /// The runs that show it. There are none if the function has gone or has another type.
    pub witness: Option<Box<Witness>>,
}

/// An input, and what both programs did with it.
#[derive(Clone, Debug)]
pub struct Witness {
    /// The arguments.
    pub inputs: Vec<Input>,
    /// The seed of what external functions did, if that played a part.
    pub externals: Option<u64>,
    /// The run of the original.
    pub before: Outcome,
    /// The run of the other.
    pub after: Outcome,
}

/// The most skipped functions to list, and the most characters to spend on an outcome.
const MAX_SKIPPED: usize = 20;
const MAX_OUTCOME: usize = 400;

impl Report {
    /// Whether no function could be run, so that the lack of a difference means nothing.
    pub fn is_vacuous(&self) -> bool {
        self.functions == 0 && self.differences.is_empty()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (function, reason) in self.skipped.iter().take(MAX_SKIPPED) {
            writeln!(f, "skipped @{function}: {reason}")?;
        }
        let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        write!(f, "compared {}", count(self.functions + self.differences.len(), "function"))?;
        match self.differences.len() {
            0 if self.functions == 0 => {}
            0 => write!(f, " on {}, with no difference", count(self.inputs, "input"))?,
            different => write!(f, ", with a difference in {different}")?,
        }
        if self.skipped.is_empty() { Ok(()) } else { write!(f, "; skipped {}", self.skipped.len()) }
    }
}

impl Difference {
    /// The cause, the input and both outcomes, a line each. The sources are those of the two programs.
    pub fn describe(&self, before: &Source, after: &Source) -> String {
        let mut text = format!("@{} differs: {}", self.function, self.cause);
        if let Some(witness) = &self.witness {
            let inputs: Vec<_> = witness.inputs.iter().map(Input::to_string).collect();
            let [before, after] = [(&witness.before, before), (&witness.after, after)].map(summary);
            _ = write!(text, "\n   input: ({})\n  before: {before}\n   after: {after}", inputs.join(", "));
        }
        text
    }

    /// The arguments of `secateur run FILE` that show it.
    pub fn run_args(&self) -> Option<Vec<String>> {
        let witness = self.witness.as_ref()?;
        let inputs: Vec<_> = witness.inputs.iter().map(Input::to_string).collect();
        let mut args = match self.function.starts_with('-') {
            true => vec![format!("--entry={}", self.function)],
            false => vec!["--entry".into(), self.function.clone()],
        };
        args.extend(witness.externals.into_iter().flat_map(|seed| ["--externals".into(), seed.to_string()]));
        args.extend(inputs.iter().any(|input| input.starts_with('-')).then(|| "--".into()));
        Some([args, inputs].concat())
    }
}

fn summary((outcome, source): (&Outcome, &Source)) -> String {
    let ending = match &outcome.stop {
        Some(stop) => {
            let place = stop.stack.first().map(|frame| format!(" ({})", frame.describe(source)));
            format!("{}{}", stop.fault, place.unwrap_or_default())
        }
        None => format!("returns ({})", outcome.results().map(ToString::to_string).collect::<Vec<_>>().join(", ")),
    };
    let printed = (!outcome.output.is_empty()).then(|| format!("prints \"{}\"", outcome.output.escape_ascii()));
    let mut text = [vec![ending], printed.into_iter().collect(), outcome.effects()].concat().join("; ");
    if text.len() > MAX_OUTCOME {
        text.truncate(text.floor_char_boundary(MAX_OUTCOME));
        text.push_str("...");
    }
    text
}
