//! The folds and rules of `arith`, `math` and `index`, against the interpreter, on all inputs at small widths.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use secateur::check::compare::{Options, compare};
use secateur::dialects::{arith, index, math};
use secateur::ir::{Context, Module, verify};
use secateur::passes::{Env, Statistics};
use secateur::{Format, Pipeline, Program, Source};

use crate::schema::{Schema, Widths};
use crate::{run_all, setting};

/// A quick run takes the first of these, and of each line that stands for more functions, this many.
const QUICK_CASES: u64 = 120;
const WIDTHS: &[Widths] = &[
    Widths { t: 3, floats: ["f8E5M2", "f16", "f32"] },
    Widths { t: 2, floats: ["f8E4M3FN", "bf16", "f64"] },
    Widths { t: 4, floats: ["f16", "f32", "f64"] },
];

/// A prime, so that its multiples spread over all the functions of a line.
const STRIDE: u64 = 1_000_000_007;

/// The ops, each with a rule that fired on it, or with "fold".
type Fired = BTreeSet<(&'static str, &'static str)>;

#[test]
fn every_fold_and_rule_refines_on_all_inputs() {
    let (cx, fired, most) = (Format::Mlir.context(&[]), Mutex::default(), setting("SECATEUR_CASES"));
    let options = Options { inputs: 24, exhaustive: if most.is_some() { 1 << 13 } else { 1100 }, ..Options::default() };
    for &widths in &WIDTHS[..if most.is_some() { WIDTHS.len() } else { 1 }] {
        for line in include_str!("rules.txt").lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
            let (expression, disabled) = line.split_once(" without ").unwrap_or((line, "nothing"));
            let (schema, mut pipeline) = (Schema::parse(&cx, expression, widths), Pipeline::default());
            pipeline.add("canonicalize", &format!("disable-patterns={disabled}")).unwrap();
            run_all(0..schema.count().min(most.unwrap_or(QUICK_CASES)), |case| {
                let number = case.wrapping_mul(STRIDE) % schema.count();
                check(&cx, &schema, number, &pipeline, &options, &fired).map_err(|error| format!("{line}\n{error}"))
            });
        }
    }
    let ops = [&arith::DIALECT, &index::DIALECT, &math::DIALECT].into_iter().flat_map(|dialect| dialect.all_ops());
    let declared: Fired = ops
        .flat_map(|op| op.rules.iter().map(|rule| rule.name).chain(op.fold.map(|_| "fold")).map(|rule| (op.name, rule)))
        .collect();
    let idle = &declared - &fired.into_inner().unwrap();
    assert!(idle.is_empty(), "add a line to rules.txt that makes each of these fire: {idle:?}");
}

fn check(
    cx: &Arc<Context>,
    schema: &Schema,
    number: u64,
    pipeline: &Pipeline,
    options: &Options,
    fired: &Mutex<Fired>,
) -> Result<(), String> {
    let ((before, root), statistics) = (schema.build(cx, number), Statistics::default());
    let source = Arc::new(Source::new("", ""));
    let show = |module: &Module| Program {
        module: module.clone(),
        source: source.clone(),
        format: Format::Mlir,
        stays_generic: false,
    };
    verify(&before).map_err(|error| format!("the line gives an invalid function: {error}"))?;
    let mut after = before.clone();
    let ran = pipeline.run_on(after.body_mut(), Env { statistics: Some(&statistics), ..Env::default() });
    ran.and_then(|()| verify(&after)).map_err(|error| format!("{error}\n{}", show(&before)))?;
    let rules = statistics.take();
    if rules.is_empty() {
        return Ok(());
    }
    let report = compare(&before, &after, options);
    if let Some(difference) = report.differences.first() {
        return Err(format!("{rules:?}: {}\n{}{}", difference.describe(&source, &source), show(&before), show(&after)));
    }
    fired.lock().unwrap().extend(rules.into_keys().filter(|_| !report.is_vacuous()).map(|rule| (root.name, rule)));
    Ok(())
}
