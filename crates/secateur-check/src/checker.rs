//! Compares a program before and after each pass, and looks for the rewrite behind a difference.

use secateur_ir::{Diagnostic, Module, Result, verify};
use secateur_passes::{Breakpoint, Env, Observer, Pipeline, Rewrite};

use crate::compare::{Difference, Options, Report, compare};

/// Checks each pass of a pipeline. Give it to [`Pipeline::run_observed`], which then stops at the first bad pass.
pub struct Checker<'a> {
    pipeline: &'a Pipeline,
    options: Options,
    /// The position of the pass that is running, and the program before it.
    step: usize,
    before: Option<Module>,
    /// The comparison, of those so far, in which the fewest functions ran.
    pub report: Option<Report>,
    /// What stopped the pipeline, if it was a difference.
    pub blame: Option<Blame>,
}

/// A pass that changed what a program does.
#[derive(Clone, Debug)]
pub struct Blame {
    /// The pass's name.
    pub pass: &'static str,
    /// The rewrite that took the program from right to wrong, if one did.
    pub rewrite: Option<Rewrite>,
    /// The first function that differs.
    pub difference: Difference,
}

impl<'a> Checker<'a> {
    /// For one run of `pipeline`.
    pub fn new(pipeline: &'a Pipeline, options: Options) -> Self {
        Self { pipeline, options, step: 0, before: None, report: None, blame: None }
    }

    /// Bisects the pass's checkpoints. A rewrite is named only if the program is right just before it.
    fn find_rewrite(&self, before: &Module) -> Option<Rewrite> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().ok()?;
        let run_to = |checkpoint| {
            let (mut module, breakpoint) = (before.clone(), Breakpoint::at(checkpoint));
            let env = Env { breakpoint: Some(&breakpoint), ..Env::default() };
            _ = pool.install(|| self.pipeline.run_step(self.step, &mut module, env));
            (module, breakpoint)
        };
        let (mut right, mut wrong, mut culprit) = (0, run_to(usize::MAX).1.passed() + 1, None);
        while wrong - right > 1 {
            let middle = right.midpoint(wrong);
            let (module, breakpoint) = run_to(middle);
            if verify(&module).is_ok() && compare(before, &module, &self.options).differences.is_empty() {
                right = middle;
            } else {
                (wrong, culprit) = (middle, breakpoint.rewrite());
            }
        }
        culprit
    }

    fn accuse(&self, pass: &str, rewrite: Option<Rewrite>, module: &Module) -> Diagnostic {
        let error = Diagnostic::new(match rewrite.map(|rewrite| (rewrite.rule, rewrite.op)) {
            Some((Some(rule), op)) => format!("the rule '{rule}' of '{op}', in the pass '{pass}', went wrong"),
            Some((None, op)) => format!("the fold of '{op}', in the pass '{pass}', went wrong"),
            None => format!("the pass '{pass}' went wrong"),
        });
        error.at(rewrite.and_then(|rewrite| module.root.loc_offset(rewrite.loc)))
    }
}

impl Observer for Checker<'_> {
    fn before(&mut self, _: &'static str, module: &Module) -> Result {
        self.before = Some(module.clone());
        Ok(())
    }

    fn after(&mut self, pass: &'static str, module: &Module) -> Result {
        let before = self.before.take().expect("a pass starts before it ends");
        if let Err(invalid) = verify(module) {
            let error = self.accuse(pass, self.find_rewrite(&before), module);
            return Err(error.at(invalid.offset).help(format!("the result is invalid: {invalid}")));
        }
        let report = compare(&before, module, &self.options);
        if let Some(difference) = report.differences.first().cloned() {
            let rewrite = self.find_rewrite(&before);
            self.blame = Some(Blame { pass, rewrite, difference });
            return Err(self.accuse(pass, rewrite, module));
        }
        self.report = self.report.take().into_iter().chain([report]).min_by_key(|report| report.functions);
        self.step += 1;
        Ok(())
    }
}
