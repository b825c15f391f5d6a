//! The memory passes and clone-and-prune, on tangled graphs that do little but load and store.

use std::fmt::Write;

use fastrand::Rng;
use secateur::ir::{Attr, Type};
use secateur::passes::clone_and_prune;

use crate::generated::check;
use crate::{cases, parse, run_all};

/// Private slots, a private row, and rows of which `%either` is one.
const CELLS: &[(&str, &str)] = &[
    ("%a[]", "memref<i32>"),
    ("%b[]", "memref<i32>"),
    ("%own[%c0]", "memref<2xi32>"),
    ("%own[%c1]", "memref<2xi32>"),
    ("%left[%c0]", "memref<2xi32>"),
    ("%left[%c1]", "memref<2xi32>"),
    ("%right[%c0]", "memref<2xi32>"),
    ("%either[%c0]", "memref<2xi32>"),
];

const START: &str = "func.func @f(%x: i32, %y: i32, %c: i1) -> i32 {
    %c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index  %c2 = arith.constant 2 : index
    %zero = arith.constant 0 : i32  %odd = arith.constant 1000003 : i32  %turns = arith.constant 12 : i32
    %one = arith.constant 1 : i32
    %sum = memref.alloca() : memref<i32>  %fuel = memref.alloca() : memref<i32>
    %a = memref.alloca() : memref<i32>  %b = memref.alloca() : memref<i32>  %own = memref.alloca() : memref<2xi32>
    %left = memref.alloca() : memref<2xi32>  %right = memref.alloca() : memref<2xi32>
    %either = arith.select %c, %left, %right : memref<2xi32>
    memref.store %x, %sum[] : memref<i32>  memref.store %turns, %fuel[] : memref<i32>\n";

struct Writer {
    rng: Rng,
    text: String,
    values: usize,
}

impl Writer {
    fn line(&mut self, line: String) {
        writeln!(self.text, "{line}").unwrap();
    }

    fn value(&mut self, op: String) -> String {
        self.values += 1;
        self.line(format!("%v{} = {op}", self.values));
        format!("%v{}", self.values)
    }

    /// Mixes `value` into the sum, which it gives.
    fn mix(&mut self, value: &str) -> String {
        let old = self.value("memref.load %sum[] : memref<i32>".into());
        let added = self.value(format!("arith.addi {old}, {value} : i32"));
        let new = self.value(format!("arith.muli {added}, %odd : i32"));
        self.line(format!("memref.store {new}, %sum[] : memref<i32>"));
        new
    }

    fn condition(&mut self) -> String {
        if self.rng.u8(..4) == 0 {
            return "%c".into();
        }
        let sum = self.mix("%odd");
        self.value(format!("arith.cmpi slt, {sum}, %zero : i32"))
    }

    fn statements(&mut self, depth: usize) {
        for _ in 0..self.rng.usize(..4) {
            let (cell, ty) = CELLS[self.rng.usize(..CELLS.len())];
            match self.rng.u8(..if depth > 0 { 12 } else { 10 }) {
                0..6 => {
                    let loaded = self.value(format!("memref.load {cell} : {ty}"));
                    self.mix(&loaded);
                }
                6 => self.line(format!("memref.store %y, {cell} : {ty}")),
                7..10 => {
                    let sum = self.mix("%y");
                    self.line(format!("memref.store {sum}, {cell} : {ty}"));
                }
                kind => {
                    let starts = match kind {
                        10 => vec![format!("scf.if {} {{", self.condition()), "} else {".into()],
                        _ => vec![format!("scf.for %i{depth} = %c0 to %c2 step %c1 {{")],
                    };
                    for start in starts {
                        self.line(start);
                        self.statements(depth - 1);
                    }
                    self.line("}".into());
                }
            }
        }
    }

    /// Leaves the block `from`. An edge that leads back is taken only while there is fuel.
    fn branch(&mut self, from: usize, blocks: usize) {
        let (onward, any) = (self.rng.usize(from + 1..=blocks.min(from + 3)), self.rng.usize(..=blocks));
        let mut condition = self.condition();
        if any <= from {
            let fuel = self.value("memref.load %fuel[] : memref<i32>".into());
            let less = self.value(format!("arith.subi {fuel}, %one : i32"));
            self.line(format!("memref.store {less}, %fuel[] : memref<i32>"));
            let has_fuel = self.value(format!("arith.cmpi sgt, {less}, %zero : i32"));
            condition = self.value(format!("arith.andi {condition}, {has_fuel} : i1"));
        }
        self.line(format!("cf.cond_br {condition}, ^b{any}, ^b{onward}"));
    }
}

fn tangle(seed: u64) -> String {
    let mut writer = Writer { rng: Rng::with_seed(seed), text: START.into(), values: 0 };
    let (blocks, depth) = (writer.rng.usize(1..12), writer.rng.usize(..3));
    CELLS.iter().for_each(|(cell, ty)| writer.line(format!("memref.store %y, {cell} : {ty}")));
    writer.line("cf.br ^b0".into());
    for block in 0..blocks {
        writer.line(format!("^b{block}:"));
        writer.statements(depth);
        writer.branch(block, blocks);
    }
    writer.text + &format!("^b{blocks}: %r = memref.load %sum[] : memref<i32>  return %r : i32\n}}\n")
}

#[test]
fn memory_passes_keep_the_result() {
    run_all(cases(60), |seed| {
        let step = [("forward-memory", ""), ("mem2reg", "buffers"), ("O", "")][seed as usize % 3];
        let text = tangle(seed);
        let compared = check(parse(&text)?, &[step], seed).map_err(|failure| format!("{failure}\n{text}"))?;
        if compared { Ok(()) } else { Err(format!("does not run to its end\n{text}")) }
    });
}

#[test]
fn pruned_copies_keep_the_result() {
    const CALLER: &str = "func.func @main(%x: i32, %y: i32) -> (i32, i32) {
        %true = arith.constant true  %false = arith.constant false  %k = arith.constant 5 : i32
        %a = call @f(%x, %y, %true) : (i32, i32, i1) -> i32  %b = call @f(%k, %k, %false) : (i32, i32, i1) -> i32
        return %a, %b : i32, i32 }";
    run_all(cases(30), |seed| {
        let text = tangle(seed) + CALLER;
        check(parse(&text)?, &[("inline", "default-pipeline=mem2reg")], seed).map(drop)
    });
}

#[test]
fn a_clone_has_only_what_its_constants_leave() {
    let mut program = parse(
        "func.func @f(%square: i1, %n: i32, %x: i32) -> i32 {
            cf.cond_br %square, ^square, ^scale
        ^square:
            %a = arith.muli %x, %x : i32
            return %a : i32
        ^scale:
            %twice = arith.addi %n, %n : i32
            %b = arith.muli %x, %twice : i32
            return %b : i32
        }",
    )
    .unwrap();
    let module = program.module.body_mut();
    let (function, body) = module.bodies().next().unwrap();
    let copy = clone_and_prune(body, &[Some(Attr::FALSE), Some(module.int_attr(Type::I32, 3))]).unwrap();
    module.set_body(function, Box::new(copy));
    let expected = "func.func @f(%square: i1, %n: i32, %x: i32) -> i32 {
        %six = arith.constant 6 : i32
        %b = arith.muli %x, %six : i32
        return %b : i32 }";
    assert_eq!(program.to_string(), parse(expected).unwrap().to_string());
}
