//! Control flow that is too long for a file test: the rules take other paths there, to stay linear.

use std::collections::HashSet;

use secateur::{Format, Pipeline, Program, Source};

const LENGTH: usize = 300;

/// The text of a function with `body` after `--canonicalize`, in each order of sweeping.
fn canonical(body: &str) -> [String; 2] {
    ["--canonicalize", "--canonicalize=top-down=false"].map(|pass| {
        let text = format!("func.func @f(%c: i1, %k: i32) {{\n{body}\n}}");
        let mut program = Program::parse(Source::new("f.mlir", text), Format::Mlir).unwrap();
        program.optimize(&Pipeline::parse(pass).unwrap()).unwrap();
        program.to_string()
    })
}

fn repeat(line: impl Fn(usize, usize) -> String) -> String {
    (0..LENGTH).map(|at| line(at, at + 1) + "\n").collect()
}

#[test]
fn a_long_loop_of_constant_guards_becomes_one_block_in_its_order() {
    let guards = repeat(|at, next| {
        format!(
            "^g{at}(%a{at}: i32): %v{at} = \"step.s{at}\"(%a{at}) : (i32) -> i32
            cf.cond_br %true, ^g{next}(%v{at} : i32), ^never"
        )
    });
    let end = format!("^g{LENGTH}(%last: i32): cf.cond_br %c, ^g0(%last : i32), ^never\n^never: return");
    let steps: String = repeat(|at, next| format!("    %{next} = \"step.s{at}\"(%{at}) : (i32) -> i32"));
    let expected =
        format!("^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1\n{steps}    cf.cond_br %arg0, ^bb1(%{LENGTH} : i32)");
    for text in canonical(&format!("%true = arith.constant true\ncf.br ^g0(%k : i32)\n{guards}{end}")) {
        assert!(text.contains(&expected), "{text}");
    }
}

#[test]
fn every_block_of_a_long_empty_ring_jumps_to_the_same_one() {
    let cases = repeat(|at, _| format!(", {at}: ^b{at}"));
    let ring = repeat(|at, next| format!("^b{at}: cf.br ^b{}", next % LENGTH));
    for text in canonical(&format!("cf.switch %k : i32, [default: ^b0 {cases}]\n{ring}")) {
        let targets: HashSet<_> = text.lines().filter_map(|line| line.trim().strip_prefix("cf.br ")).collect();
        assert_eq!(targets.len(), 1, "{text}");
    }
}

#[test]
fn nested_regions_of_several_blocks_are_all_inlined() {
    let open = repeat(|at, _| {
        format!(
            "scf.execute_region {{ %c{at} = \"some.test\"() : () -> i1
            cf.cond_br %c{at}, ^deeper, ^out\n^out: scf.yield\n^deeper:"
        )
    });
    for text in canonical(&format!("{open}\"some.op\"() : () -> ()\n{}return", "scf.yield }\n".repeat(LENGTH))) {
        assert_eq!((text.matches("scf.").count(), text.matches("cf.cond_br").count()), (0, LENGTH), "{text}");
    }
}
