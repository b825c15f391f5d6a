//! Another crate's ops run through their interfaces alone, and a fault in one of its rules is named.

use std::sync::Arc;

use secateur::check::Checker;
use secateur::check::compare::Options;
use secateur::check::interpret::{Interpreter, Settings};
use secateur::dialects::cf;
use secateur::ir::interface::{Branch, Constants, Elementwise, RegionFlow, Transfer};
use secateur::ir::rule::*;
use secateur::ir::{Body, Dialect, List, Op, Rewriter, Scalar, Traits, View, ops, rules};
use secateur::{Format, Pipeline, Program, Source};

static DIALECT: Dialect = Dialect { name: "toy", ops: &[OPS], ..Dialect::EMPTY };

ops! {
    /// Twice its operand.
    Double "toy.double" (operand: one ANY) -> (result: one same(operand)) {
        traits: &[Traits::PURE],
        implements: &[&Elementwise(|_, _, x| Ok([x[0].int().map_or(Scalar::Poison, |x| x.add(x).into())][..].into()))],
        rules: rules![doubling_undoes_itself],
    }

    /// Takes its first edge if the operand is negative.
    IfNegative "toy.if_negative" (operand: one ANY) edges(yes: one, no: one) {
        traits: &[Traits::PURE, Traits::TERMINATOR],
        implements: &[&Branch { taken: |ir, op, known| Some((!is_negative(ir, op, known)?).into()), jump: cf::Br::DECL }],
    }

    /// Runs its region on what that gave last, until that is negative.
    Repeat "toy.repeat" (first: one ANY) -> (last: one same(first)) regions(body: one ONE_BLOCK) {
        traits: &[Traits::RECURSIVE_EFFECTS],
        implements: &[&RegionFlow(repeat)],
    }

    /// Ends one round.
    Next "toy.next" (value: one ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR],
    }
}

fn is_negative(ir: &Body, op: Op, known: Constants) -> Option<bool> {
    Some(ir.as_int(known(ir.operands(op)[0])?)?.is_negative())
}

fn repeat(ir: &Body, op: Op, from: Op, known: Constants) -> List<Transfer> {
    let ends = is_negative(ir, from, known);
    let targets = [(Some(ir.regions(op)[0]), ends != Some(true)), (None, ends != Some(false))];
    targets
        .into_iter()
        .filter(|target| target.1)
        .map(|(to, _)| Transfer { to, operands: 0..1, first_input: 0 })
        .collect()
}

/// Wrong, on purpose.
fn doubling_undoes_itself(rw: &mut Rewriter, op: Op) -> Option<()> {
    let Double { operand, .. } = rw.def(rw.operands(op)[0])?;
    rw.replace(op, &[operand])
}

const TEXT: &str = r#"func.func @main(%x: i8) -> i8 {
  "toy.if_negative"(%x)[^done, ^grow] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^grow:
  %zero = arith.constant 0 : i8
  %same = arith.addi %x, %zero : i8
  %y = "toy.repeat"(%same) ({
  ^bb0(%a: i8):
    %b = "toy.double"(%a) : (i8) -> i8
    "toy.next"(%b) : (i8) -> ()
  }) : (i8) -> i8
  return %y : i8
^done:
  %twice = "toy.double"(%x) : (i8) -> i8
  %fourfold = "toy.double"(%twice) : (i8) -> i8
  %result = arith.andi %fourfold, %fourfold : i8
  return %result : i8
}"#;

fn program() -> Program {
    let source = Arc::new(Source::new("toy.mlir", TEXT));
    Program::parse_in(&Format::Mlir.context(&[&DIALECT]), &source, 0..TEXT.len(), Format::Mlir).unwrap()
}

#[test]
fn interfaces_are_enough_to_run() {
    let program = program();
    let interpreter = Interpreter::new(&program.module);
    let main = interpreter.entry(None).unwrap();
    let run = |arg| {
        let outcome = interpreter.run(main, &interpreter.parse_inputs(main, &[arg]).unwrap(), Settings::default());
        outcome
            .stop
            .as_ref()
            .map_or_else(|| outcome.results().next().unwrap().to_string(), |stop| stop.fault.to_string())
    };
    assert_eq!(["5", "-3", "poison"].map(run), ["-96", "-12", "undefined behaviour: control depends on poison"]);
}

#[test]
fn the_checker_names_the_pass_and_the_rule() {
    for (passes, culprit) in [("cse,canonicalize", "canonicalize"), ("-O", "O")] {
        let pipeline = Pipeline::parse(passes).unwrap();
        let mut checker = Checker::new(&pipeline, Options { effort: 100_000, ..Options::default() });
        let error = program().optimize_observed(&pipeline, &mut checker).unwrap_err();
        let wanted = format!("the rule 'doubling_undoes_itself' of 'toy.double', in the pass '{culprit}', went wrong");
        assert_eq!((&error.diagnostic.message, error.position()), (&wanted, Some((14, 15))));
        assert_eq!(checker.blame.unwrap().difference.function, "main");
    }
}
