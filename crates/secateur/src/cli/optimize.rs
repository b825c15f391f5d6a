//! The main job: read, run passes, write.

use std::ops::Range;
use std::sync::Arc;

use secateur_ir::Source;

use super::args::Args;
use super::stats::Size;
use super::watch::Watch;
use super::{Cli, Failure, check, expectations, files, report};
use crate::pictures::Report;
use crate::{Error, Format, Program, Style};

pub(super) fn run(cli: &Cli, args: &Args) -> Result<(), Failure> {
    let flags = &args.mlir;
    if let Some(threads) = if flags.mlir_disable_threading { Some(1) } else { args.jobs.map(usize::from) } {
        // A host program may have made the pool already.
        _ = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global();
    }
    let format = args.format.or_else(|| Format::of_path(args.file.as_deref()?)).unwrap_or_default();
    let style = Style {
        as_mlir: args.emit.is_some(),
        generic: flags.mlir_print_op_generic,
        locations: flags.mlir_print_debuginfo,
        local_scope: flags.mlir_print_local_scope,
    };
    let source = Arc::new(files::read(args.file.as_deref())?);
    let mut watch = Watch::new(flags, &source, format, style);
    let cx = format.context(&cli.dialects);
    for path in &args.op_facts {
        let facts = Arc::new(files::read(Some(path))?);
        cx.load_facts(&facts).map_err(|error| Error::new(error, &facts))?;
    }

    let (mut programs, mut failed, mut checked) = (Vec::new(), false, Vec::new());
    for part in parts(&source, flags.split_input_file.as_deref()) {
        let outcome = Program::parse_in(&cx, &source, part.clone(), format).and_then(|program| {
            let before = args.stats.then(|| Size::of(&program.module));
            watch.report = args.report.is_some().then(|| Report::new(&program));
            let program = match args.check {
                true => check::optimize(&mut watch, program, &cli.pipeline, &mut checked)?,
                false => watch.optimize(program, &cli.pipeline, None)?,
            };
            before.inspect(|before| before.report(Size::of(&program.module)));
            if let Some(page) = watch.report.take().map(|report| report.to_html(&program)) {
                files::write(args.report.as_deref(), |sink| sink.write_all(page.as_bytes()))?;
            }
            Ok(program)
        });
        let mut errors: Vec<Error> = outcome.as_ref().err().cloned().into_iter().collect();
        if flags.verify_diagnostics {
            errors = expectations::unmet(&source, part, errors.pop());
        }
        errors.iter().for_each(report);
        failed |= !errors.is_empty();
        programs.push(outcome.ok());
    }

    if args.check {
        if failed { Err(Failure::Reported) } else { check::require_evidence(&checked) }?;
    }
    // As in `mlir-opt`, the good parts of a split file still reach standard output.
    if !failed || args.output.is_none() {
        files::write(args.output.as_deref(), |sink| {
            programs.iter().enumerate().try_for_each(|(index, program)| {
                flags
                    .split_input_file
                    .iter()
                    .filter(|_| index > 0)
                    .try_for_each(|marker| writeln!(sink, "{marker}"))?;
                program.iter().try_for_each(|program| program.write(style, sink))
            })
        })?;
    }
    watch.finish();
    cli.discard((programs, source, cx));
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

/// The parts of `source` between markers. A marker with more dashes after it is an ordinary comment.
fn parts(source: &Source, marker: Option<&str>) -> Vec<Range<usize>> {
    let (text, mut start, mut parts) = (source.text(), 0, Vec::new());
    for marker in marker.filter(|marker| !marker.is_empty()).into_iter() {
        for at in memchr::memmem::find_iter(text, marker).filter(|&at| text.get(at + marker.len()) != Some(&b'-')) {
            parts.push(std::mem::replace(&mut start, at + marker.len())..at);
        }
    }
    parts.push(start..text.len());
    parts
}
