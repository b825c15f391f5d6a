//! LLVM text in every state: saved in other ways, damaged, and very large or deep.

use secateur::dialects::ll::metadata::{Node, SELF};
use secateur::ir::{Attr, Loc, MAX_NESTING};
use secateur::{Error, Format, Pipeline, Program, Source};

const SYNTAX: &str = include_str!("files/llvm/syntax.ll");

fn parse(text: impl Into<Vec<u8>>) -> Result<Program, Error> {
    Program::parse(Source::new("test.ll", text), Format::Llvm)
}

fn optimized(text: &str) -> String {
    let mut program = parse(text).unwrap();
    program.optimize(&Pipeline::parse("-O").unwrap()).unwrap();
    program.to_string()
}

fn repeated(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

#[test]
fn how_a_file_is_saved_does_not_matter() {
    let clean = parse(SYNTAX).unwrap().to_string();
    let saved = format!("\u{feff}{}", SYNTAX.trim_end().replace("\n  %", "\n\t%").replace('\n', "\r\n"));
    assert_eq!(parse(saved).unwrap().to_string(), clean);
    assert_eq!(parse(clean.clone()).unwrap().to_string(), clean);
}

#[test]
fn a_damaged_file_is_refused_with_a_place_or_reads_back() {
    let (mut state, pipeline) = (1u64, Pipeline::parse("-O").unwrap());
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let words: Vec<_> = SYNTAX.split_inclusive([' ', '\n', '(', ',']).collect();
    let (rounds, mut refused) = (std::env::var("ROUNDS").map_or(400, |rounds| rounds.parse().unwrap()), 0);
    for _ in 0..rounds {
        let (mut damaged, at) = (words.clone(), below(words.len()));
        match below(8) {
            0 => damaged.truncate(at),
            1 => damaged[at] = &words[at][..below(words[at].len())],
            2 => damaged[at] = &words[at][1..],
            3 => damaged.insert(at, words[below(words.len())]),
            _ => damaged[at] = words[below(words.len())],
        }
        let around = damaged[at.saturating_sub(6)..damaged.len().min(at + 6)].concat();
        match parse(damaged.concat()) {
            Ok(mut program) => {
                parse(program.to_string()).expect(&around);
                program.optimize(&pipeline).expect(&around);
                parse(program.to_string()).expect(&around);
            }
            Err(error) => {
                assert!(error.position().is_some(), "{around}: {error}");
                refused += 1;
            }
        }
    }
    assert!((rounds / 4..rounds).contains(&refused));
}

#[test]
fn a_wide_switch_keeps_one_entry_for_each_edge() {
    const CASES: usize = 20_000;
    let cases = repeated(CASES, |case| format!("i32 {case}, label %b{case}\n"));
    let blocks = repeated(CASES, |case| format!("b{case}:\nbr label %end\n"));
    let entries = repeated(CASES, |case| format!(", [ {}, %b{case} ]", case % 2));
    let text = optimized(&format!(
        "define i32 @f(i32 %x) {{\nswitch i32 %x, label %end [{cases}]\n{blocks}\
         end:\n%r = phi i32 [ 0, %0 ]{entries}\nret i32 %r\n}}"
    ));
    assert_eq!(text.matches(", label %").count(), 1 + CASES / 2);
    assert!(text.contains("%r = phi i32 [ 0, %0 ], [ 1, %1 ]\n"));
}

#[test]
fn a_long_chain_of_metadata_survives() {
    const NODES: usize = 100_000;
    let chain = repeated(NODES, |node| format!("!{node} = !{{!{}}}\n", (node + 1) % NODES));
    assert!(optimized(&format!("!head = !{{!0}}\n{chain}")).ends_with(&chain));
}

#[test]
fn constants_and_types_nest_up_to_the_limit() {
    let global = |depth: usize, [start, open, middle, close]: [&str; 4]| {
        format!("@g = {start} {}{middle}{}\n", open.repeat(depth), close.repeat(depth))
    };
    for shape in [["global", "ptr getelementptr (i8, ", "ptr @g", ", i64 1)"], ["external global", "[1 x ", "i8", "]"]]
    {
        assert_eq!(
            optimized(&format!("@root = global ptr @g\n{}", global(MAX_NESTING, shape))).split_once('\n').unwrap().1,
            global(MAX_NESTING, shape)
        );
        assert!(parse(global(MAX_NESTING + 1, shape)).err().unwrap().to_string().contains("may nest at most"));
    }
}

#[test]
fn new_nodes_are_numbered_as_they_are_met() {
    let text = "define void @f() {\nret void, !dbg !4\n}\n!4 = distinct !DILocation(line: 3, scope: !7)\n!7 = !{}";
    let mut program = parse(text).unwrap();
    let module = program.module.body_mut();
    let function = module.all_ops().next().unwrap();
    let ir = module.body_mut(function).unwrap();
    let ret = ir.all_ops().next().unwrap();
    let ring = Node { identity: Some(Attr::FALSE), kind: b"", fields: vec![(b"", SELF)] }.intern(ir);
    let mut location = Node::read(ir, ir.loc(ret).attr().unwrap()).unwrap();
    location.set("inlinedAt", ring);
    let location = location.intern(ir);
    ir.set_loc(ret, Loc::of(location));
    let nodes = "!7 = !{}\n!8 = distinct !DILocation(line: 3, scope: !7, inlinedAt: !9)\n!9 = distinct !{!9}\n";
    assert!(program.to_string().ends_with(&format!("ret void, !dbg !8\n}}\n{nodes}")), "{program}");
}
