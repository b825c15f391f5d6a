//! An ordinary op costs no allocation of its own, from reading to writing. This is the only test in its program,
//! because the count is the whole process's.

use std::alloc::System;

use secateur::{Format, Pipeline, Program, Source, Style};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const OPS_PER_STEP: usize = 4;

fn mlir(steps: usize) -> String {
    let step = |at: usize| {
        format!(
            "  %k{at} = arith.constant 3 : index\n  %i{at} = arith.muli %v{at}, %k{at} : index
  %v{} = memref.load %m[%i{at}] : memref<?xindex>\n  memref.store %v{at}, %m[%k{at}] : memref<?xindex>\n",
            at + 1
        )
    };
    format!(
        "func.func @f(%v0: index, %m: memref<?xindex>) {{\n{}  return\n}}",
        (0..steps).map(step).collect::<String>()
    )
}

fn llvm(steps: usize) -> String {
    let step = |at: usize| {
        let [v, i, p, next] = [0, 1, 2, 3].map(|offset| 3 * at + offset);
        format!(
            "  %{i} = mul nsw i64 %{v}, 3\n  %{p} = getelementptr i64, ptr %m, i64 %{i}
  %{next} = load i64, ptr %{p}, align 8\n  store i64 %{v}, ptr %m, align 8\n"
        )
    };
    format!("define void @f(i64 %0, ptr %m) {{\nentry:\n{}  ret void\n}}", (0..steps).map(step).collect::<String>())
}

fn allocations(text: String, format: Format) -> usize {
    let (source, pipeline) = (Source::new("input", text), Pipeline::parse("--canonicalize --cse").unwrap());
    let region = Region::new(ALLOCATOR);
    let mut program = Program::parse(source, format).unwrap();
    program.optimize(&pipeline).unwrap();
    program.write(Style::default(), &mut std::io::sink()).unwrap();
    region.change().allocations + region.change().reallocations
}

#[test]
fn ten_ops_cost_less_than_one_allocation() {
    const STEPS: usize = 5000;
    for (format, text) in [(Format::Mlir, mlir as fn(usize) -> String), (Format::Llvm, llvm)] {
        let fixed = allocations(text(STEPS), format);
        let more = allocations(text(2 * STEPS), format).saturating_sub(fixed);
        assert!(more * 10 < STEPS * OPS_PER_STEP, "{format:?}: {more} allocations for {} ops", STEPS * OPS_PER_STEP);
    }
}
