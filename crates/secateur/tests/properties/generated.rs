//! Passes on generated programs: the result is valid, refines the input, is a fixpoint, and owes nothing to threads.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use fastrand::Rng;
use secateur::check::Checker;
use secateur::check::compare::Options;
use secateur::check::generate::{Flavor, generate};
use secateur::check::interpret::{Interpreter, Seen, Settings};
use secateur::check::reduce::reduce;
use secateur::ir::{Module, Scalar};
use secateur::passes::PASSES;
use secateur::{Pipeline, Program};

use crate::{cases, complaint, parse, run_all};

/// A pass and its options.
type Step = (&'static str, &'static str);

/// The passes that a second run must leave nothing to do.
const FIXPOINTS: &[&str] = &["O", "canonicalize", "cse", "remove-dead-values", "sccp", "symbol-dce"];

const VARIANTS: &[Step] = &[
    ("canonicalize", "top-down=false"),
    ("canonicalize", "region-simplify=aggressive"),
    ("remove-dead-values", "canonicalize=0"),
    ("inline", "default-pipeline=''"),
    ("mem2reg", "buffers"),
];

fn all_steps() -> Vec<Step> {
    PASSES.iter().map(|pass| (pass.name, "")).chain(VARIANTS.iter().copied()).collect()
}

fn pipeline(steps: &[Step]) -> Pipeline {
    let mut pipeline = Pipeline::default();
    steps.iter().for_each(|(name, options)| pipeline.add(name, options).unwrap());
    pipeline
}

fn optimized(mut program: Program, steps: &[Step]) -> Result<String, String> {
    program.optimize(&pipeline(steps)).map_err(|error| error.to_string())?;
    Ok(program.to_string())
}

/// Tells whether any function could be compared. The first line of a complaint says what kind it is.
pub fn check(mut program: Program, steps: &[Step], seed: u64) -> Result<bool, String> {
    let limits = Settings { steps: 20_000, ..Settings::default() };
    let options = Options { seed, inputs: 12, exhaustive: 0, effort: 100_000, limits };
    let (pipeline, source, original) = (pipeline(steps), program.source.clone(), program.clone());
    let mut checker = Checker::new(&pipeline, options);
    if let Err(error) = program.optimize_observed(&pipeline, &mut checker) {
        let difference = checker.blame.map(|blame| blame.difference.describe(&source, &source));
        return Err(format!(
            "{}\n{}",
            error.diagnostic,
            difference.or(error.diagnostic.help.clone()).unwrap_or_default()
        ));
    }
    let (first, last) = (steps[0], steps[steps.len() - 1]);
    for (step, once) in [(first, optimized(original, &[first])?), (last, program.to_string())] {
        let again = parse(&once)?;
        if FIXPOINTS.contains(&step.0) && optimized(again, &[step])? != once {
            return Err(format!("a second run of '{}' changes the program", step.0));
        }
    }
    Ok(checker.report.is_some_and(|report| !report.is_vacuous()))
}

/// The complaint. The first is followed by the smallest program found that gets one of the same kind.
fn explain(program: &Program, steps: &[Step], seed: u64, mut last: String) -> String {
    static HAS_REDUCED: AtomicBool = AtomicBool::new(false);
    if HAS_REDUCED.swap(true, Ordering::Relaxed) {
        return format!("{steps:?}: {last}");
    }
    let text = |module: &Module| Program { module: module.clone(), ..program.clone() }.to_string();
    let kind = last.lines().next().map(String::from);
    let smallest = reduce(program.module.clone(), &mut |candidate: &Module| {
        let failure = complaint(|| check(parse(&text(candidate))?, steps, seed)).err();
        failure.filter(|failure| failure.lines().next() == kind.as_deref()).map(|failure| last = failure).is_some()
    });
    format!("{steps:?}: {last}\n{}", text(&smallest))
}

/// Each pass comes first in turn, on the program as it was generated, and up to three others follow.
pub fn passes_refine_on(quick: u64, generate: impl Fn(u64) -> String + Sync) {
    let (all, compared, cases) = (all_steps(), AtomicUsize::new(0), cases(quick));
    run_all(cases.clone(), |seed| {
        let (program, mut rng) = (parse(&generate(seed))?, Rng::with_seed(!seed));
        let mut steps = vec![all[seed as usize % all.len()]];
        steps.extend((0..rng.usize(..3)).filter_map(|_| rng.choice(&all)));
        steps.push((if rng.bool() { "O" } else { "canonicalize" }, ""));
        let ran = complaint(|| check(program.clone(), &steps, seed));
        compared.fetch_add(ran.map_err(|failure| explain(&program, &steps, seed, failure))?.into(), Ordering::Relaxed);
        Ok(())
    });
    assert!(compared.into_inner() >= cases.count() * 3 / 4, "too few of the programs run to their end");
}

#[test]
fn passes_refine() {
    passes_refine_on(300, |seed| generate(seed, Flavor::Wild));
}

/// Small programs stay on one thread, so each case joins many.
#[test]
fn output_is_the_same_at_any_thread_count() {
    const JOINED: u64 = 40;
    let pools = [1, 4].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for first in cases(1).step_by(50 * JOINED as usize) {
        let part = |seed| generate(seed, Flavor::Wild).replace('@', &format!("@p{seed}_"));
        let (text, mut steps): (String, _) = ((first..first + JOINED).map(part).collect(), all_steps());
        Rng::with_seed(first).shuffle(&mut steps);
        // Last, or it would leave the others too little for a second thread.
        steps.sort_by_key(|&(name, _)| ["O", "canonicalize"].contains(&name));
        let outputs = pools.each_ref().map(|pool| {
            pool.install(|| {
                let mut program = parse(&text).unwrap();
                assert!(program.module.op_count() > 4096, "the program is too small to be shared among threads");
                let step = |step| program.optimize(&pipeline(&[step])).map(|()| program.to_string()).unwrap();
                steps.iter().copied().map(step).collect::<Vec<_>>()
            })
        });
        let different = steps.iter().zip(outputs[0].iter().zip(&outputs[1])).find(|(_, (one, many))| one != many);
        assert!(different.is_none(), "case {first}: {:?} depends on the threads", different.map(|(step, _)| step));
    }
}

#[test]
fn defined_programs_give_a_number() {
    run_all(cases(10), |seed| {
        let program = parse(&generate(seed, Flavor::Defined))?;
        let interpreter = Interpreter::new(&program.module);
        let outcome = interpreter.run(interpreter.entry(None).unwrap(), &[], Settings::default());
        let is_number = matches!(outcome.results().next(), Some(Seen::Scalar(Scalar::Int(_))));
        if is_number { Ok(()) } else { Err(format!("{outcome:?}")) }
    });
}
