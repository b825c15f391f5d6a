//! Looks for an input on which one program does not refine another.

mod inputs;
mod refine;
mod report;

use rustc_hash::FxHashMap;
use secateur_ir::Module;
use secateur_ir::interface::Visibility;

use self::inputs::Inputs;
use self::refine::Verdict;
pub use self::report::{Difference, Report, Witness};
use crate::interpret::{FaultKind, Input, Interpreter, Limit, Outcome, Settings, Symbol, SymbolId};

/// How hard to look.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The seed of the inputs, and of what external functions do.
    pub seed: u64,
    /// How many inputs to try on each function.
    pub inputs: usize,
    /// A function with no more inputs than this is tried on them all.
    pub exhaustive: usize,
    /// After this many steps, a function gets no further inputs. Each input has a twentieth of them.
    pub effort: u64,
    /// The limits of a run. One input is given all these steps, if none has ended in fewer.
    pub limits: Settings,
}

impl Default for Options {
    fn default() -> Self {
        let limits = Settings { steps: 300_000_000, ..Settings::default() };
        Self { seed: 0, inputs: 1000, exhaustive: 1 << 17, effort: 10_000_000, limits }
    }
}

/// Runs each public function of `before` and its namesake in `after`, which are verified and need not share a context.
pub fn compare(before: &Module, after: &Module, options: &Options) -> Report {
    let (before, after) = (Interpreter::new(before), Interpreter::new(after));
    let is_entry = |symbol: &Symbol| symbol.is_public && symbol.is_defined_function();
    let entries = after.symbols().all().filter(|&id| is_entry(&after.symbols()[id]));
    let namesakes: FxHashMap<_, _> = entries.map(|id| (&after.symbols()[id].name, id)).collect();
    let mut report = Report::default();
    for old in before.symbols().all().filter(|&id| is_entry(&before.symbols()[id])) {
        let symbol = &before.symbols()[old];
        let function = symbol.name.to_string();
        let differs = |cause: String| Finding::Differs(cause, None);
        let finding = match namesakes.get(&symbol.name).map(|&new| (new, signature(&after.symbols()[new]))) {
            None if symbol.ir.visibility(symbol.op) == Visibility::Discardable => continue,
            None => differs("it is gone, or no longer public".into()),
            Some((_, new)) if new != signature(symbol) => differs(format!("its type has become '{new}'")),
            Some((new, _)) => Pair { before: (&before, old), after: (&after, new), options }.search(),
        };
        match finding {
            Finding::Refines(inputs) => {
                (report.functions, report.inputs) = (report.functions + 1, report.inputs + inputs)
            }
            Finding::Skipped(reason) => report.skipped.push((function, reason)),
            Finding::Differs(cause, witness) => report.differences.push(Difference { function, cause, witness }),
        }
    }
    report
}

fn signature(function: &Symbol) -> String {
    let (params, results) = function.signature();
    function.ir.show(function.ir.function_type(params, results))
}

enum Finding {
    /// On this many inputs.
    Refines(usize),
    Skipped(String),
    Differs(String, Option<Box<Witness>>),
}

/// A function, before and after.
struct Pair<'p, 'a> {
    before: (&'p Interpreter<'a>, SymbolId),
    after: (&'p Interpreter<'a>, SymbolId),
    options: &'p Options,
}

/// How many times a run is repeated with other choices, to learn which of its values are fixed.
const VARIANTS: u64 = 16;

impl Pair<'_, '_> {
    fn search(&self) -> Finding {
        let Options { seed, effort, limits, .. } = *self.options;
        let inputs = match Inputs::new([self.before, self.after], self.options) {
            Ok(inputs) => inputs,
            Err(fault) => return Finding::Skipped(fault.to_string()),
        };
        let (mut compared, mut spent, mut reason, mut slow) = (0, 0, None, None);
        for (round, input) in inputs.enumerate() {
            let externals = Some(seed.wrapping_add(round as u64));
            let settings = Settings { steps: limits.steps.min(effort / 20), externals, ..limits };
            let before = self.before.0.run(self.before.1, &input, settings);
            spent += before.steps;
            if before.stop.as_ref().is_some_and(|stop| stop.fault.kind() == FaultKind::Exceeded(Limit::Steps)) {
                spent += settings.steps - before.steps;
                slow.get_or_insert((input.clone(), settings));
            }
            let is_only_run = input.is_empty() && !before.used_externals;
            match self.judge(input, settings, before) {
                Finding::Refines(count) => compared += count,
                Finding::Skipped(why) => _ = reason.get_or_insert(why),
                difference => return difference,
            }
            if spent > effort || is_only_run {
                break;
            }
        }
        match (compared, slow) {
            (0, Some((input, settings))) => {
                let settings = Settings { steps: limits.steps, ..settings };
                let before = self.before.0.run(self.before.1, &input, settings);
                self.judge(input, settings, before)
            }
            (0, None) => Finding::Skipped(reason.unwrap_or_else(|| "no input was tried".into())),
            _ => Finding::Refines(compared),
        }
    }

    fn judge(&self, inputs: Vec<Input>, settings: Settings, before: Outcome) -> Finding {
        if let Some(stop) = before.stop.as_ref().filter(|stop| stop.fault.kind() != FaultKind::Trapped) {
            return Finding::Skipped(stop.fault.to_string());
        }
        if before.is_arbitrary {
            return Finding::Skipped("what it does depends on undef, an address, rounding or a bad shape".into());
        }
        // So many more steps, if they run out, mean a loop that no longer ends.
        let steps = before.steps.saturating_mul(50).min(self.options.limits.steps.saturating_mul(2));
        let generous = Settings { steps: steps.saturating_add(1_000_000), ..settings };
        let after = self.after.0.run(self.after.1, &inputs, generous);
        let mut verdict = refine::judge(&before, &after, &[]);
        if matches!(verdict, Verdict::Differs(_)) && before.had_choice {
            let vary = |seed| self.before.0.run(self.before.1, &inputs, Settings { choices: Some(seed), ..generous });
            verdict = refine::judge(&before, &after, &(0..VARIANTS).map(vary).collect::<Vec<_>>());
        }
        match verdict {
            Verdict::Refines => Finding::Refines(1),
            Verdict::Unknown(reason) => Finding::Skipped(reason),
            Verdict::Differs(cause) => {
                let externals = settings.externals.filter(|_| before.used_externals || after.used_externals);
                Finding::Differs(cause, Some(Box::new(Witness { inputs, externals, before, after })))
            }
        }
    }
}
