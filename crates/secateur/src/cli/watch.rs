//! The flags that look at a run between its passes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use secateur_ir::{Body, Diagnostic, Module, Result, Source, recurse};
use secateur_passes::{Observer, Pipeline, Statistics};

use super::args::MlirFlags;
use super::note;
use crate::pictures::Report;
use crate::{Error, Format, Program, Style};

pub(super) struct Watch<'a> {
    flags: &'a MlirFlags,
    source: Arc<Source>,
    format: Format,
    style: Style,
    statistics: Statistics,
    /// When the current phase began.
    since: Instant,
    phases: Vec<(&'static str, Duration)>,
    revision_before: (u64, usize),
    /// For `--report`.
    pub report: Option<Report>,
}

impl<'a> Watch<'a> {
    pub fn new(flags: &'a MlirFlags, source: &Arc<Source>, format: Format, style: Style) -> Self {
        let (source, statistics) = (Arc::clone(source), Statistics::default());
        Self {
            flags,
            source,
            format,
            style,
            statistics,
            since: Instant::now(),
            phases: Vec::new(),
            revision_before: (0, 0),
            report: None,
        }
    }

    /// Runs `pipeline`, under the eyes of `checker` too if there is one.
    pub fn optimize(
        &mut self,
        mut program: Program,
        pipeline: &Pipeline,
        checker: Option<&mut dyn Observer>,
    ) -> Result<Program, Error> {
        let flags = self.flags;
        let prints =
            flags.mlir_print_ir_before_all || flags.mlir_print_ir_after_all || flags.mlir_print_ir_after_change;
        self.end_phase("read and verify");
        if let Some(checker) = checker {
            program.optimize_observed(pipeline, &mut (&mut *self as &mut dyn Observer, checker))?;
        } else if prints || flags.verify_each || flags.mlir_timing || self.statistics().is_some() {
            program.optimize_observed(pipeline, self)?;
        } else {
            program.optimize(pipeline)?;
        }
        self.end_phase("verify");
        Ok(program)
    }

    pub fn finish(mut self) {
        self.end_phase("write");
        let total: Duration = self.phases.iter().map(|&(_, time)| time).sum();
        for &(phase, time) in self.phases.iter().chain(&[("total", total)]).filter(|_| self.flags.mlir_timing) {
            note(format_args!("{:9.4} s {:5.1}%  {phase}", time.as_secs_f64(), 100.0 * time.div_duration_f64(total)));
        }
    }

    fn end_phase(&mut self, name: &'static str) {
        self.phases.push((name, std::mem::replace(&mut self.since, Instant::now()).elapsed()));
    }

    fn dump(&self, when: &str, pass: &str, module: &Module) {
        note(format_args!("// -----// IR Dump {when} {pass} //----- //"));
        _ = self.format.write(module, &self.source, self.style, &mut std::io::stderr());
    }
}

/// The edits made to `ir` and the bodies inside it, and the number of those.
fn revision(ir: &Body) -> (u64, usize) {
    ir.bodies()
        .map(|(_, body)| recurse(|| revision(body)))
        .fold((ir.revision(), 1), |sum, inner| (sum.0 + inner.0, sum.1 + inner.1))
}

impl Observer for Watch<'_> {
    fn before(&mut self, pass: &'static str, module: &Module) -> Result {
        if self.flags.mlir_print_ir_before_all {
            self.dump("Before", pass, module);
        }
        (self.revision_before, self.since) = (revision(&module.root), Instant::now());
        Ok(())
    }

    fn after(&mut self, pass: &'static str, module: &Module) -> Result {
        self.end_phase(pass);
        let flags = self.flags;
        let changed = || revision(&module.root) != self.revision_before;
        let dumps = if flags.mlir_print_ir_after_change { changed() } else { flags.mlir_print_ir_after_all };
        if dumps {
            self.dump("After", pass, module);
        }
        let counts = self.statistics.take();
        if flags.mlir_pass_statistics {
            note(format_args!("{pass}"));
            counts.iter().for_each(|(what, count)| note(format_args!("{count:>10}  {what}")));
        }
        if let (Some(report), Some(&(_, time))) = (&mut self.report, self.phases.last()) {
            report.add_pass(pass, time, module.op_count(), counts);
        }
        let blame = |error: Diagnostic| error.help(format!("the pass '{pass}' made this invalid"));
        if flags.verify_each { secateur_ir::verify(module).map_err(blame) } else { Ok(()) }
    }

    fn statistics(&self) -> Option<&Statistics> {
        (self.flags.mlir_pass_statistics || self.report.is_some()).then_some(&self.statistics)
    }
}
