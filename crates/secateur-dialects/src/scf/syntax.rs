//! The syntax of the ops that name the arguments of their regions, or leave parts out.

use secateur_ir::{Attr, Body, NewOp, Op, OpDecl, Region, Result, Type, Types, Value, Values, View, ensure};
use secateur_mlir::{Argument, Parser, Printer, RegionStyle};

use super::{ExecuteRegion, For, Forall, If, InParallel, IndexSwitch, Parallel, Reduce, While, Yield};
use crate::shaped::{Index, Indices, index_list};

pub(crate) fn args_of(ir: &Body, region: Region) -> &[Value] {
    ir.args(ir.entry(region).expect("the region has a block"))
}

/// Checks that the `inits` of an assignment list have `types`, and gives those to its `args`.
fn give_types(p: &mut Parser, args: &mut [Argument], inits: &[Value], types: &[Type]) -> Result {
    ensure!(inits.len() == types.len(), "{} values are carried, but {} types are given", inits.len(), types.len());
    args.iter_mut().zip(types).for_each(|(arg, &ty)| arg.ty = ty);
    p.expect_types(inits, types)
}

/// `keyword(%a = %x) -> (type)`, or nothing.
pub(crate) fn carried<'a>(p: &mut Parser<'a>, keyword: &str) -> Result<(Vec<Argument>, Values, Types)> {
    if !p.eat(keyword) {
        return Ok(Default::default());
    }
    let ((mut args, inits), types) = (p.assignments()?, p.arrow_types()?);
    give_types(p, &mut args, &inits, &types)?;
    Ok((args, inits, types))
}

pub(crate) fn print_carried(p: &mut Printer, keyword: &str, args: &[Value], inits: &[Value]) {
    if !inits.is_empty() {
        p.text(keyword).assignments(args, inits).text(" -> (").types_of(inits).text(")");
    }
}

pub(crate) fn print_arrow(p: &mut Printer, results: &[Value]) {
    if !results.is_empty() {
        let types = p.ir.types(results);
        p.text(" -> ").result_types(&types);
    }
}

pub(crate) fn with_attr_dict(p: &mut Parser, mut new: NewOp) -> Result<NewOp> {
    p.attr_dict(&mut new).map(|()| new)
}

/// `unsigned %i = %lower to %upper step %step iter_args(%a = %x) -> (f32) : i32 { ... }`
pub(super) fn parse_for(p: &mut Parser, _: &'static OpDecl) -> Result<NewOp> {
    let unsigned = p.eat("unsigned").then_some(Attr::UNIT);
    let mut counter = p.argument(Type::INDEX)?;
    let mut after = |token| p.expect(token).and_then(|()| p.operand());
    let (lower, upper, step) = (after("=")?, after("to")?, after("step")?);
    let (mut args, inits, types) = carried(p, "iter_args")?;
    if p.eat(":") {
        counter.ty = p.ty()?;
    }
    p.expect_types(&[lower, upper, step], &[counter.ty; 3])?;
    args.insert(0, counter);
    let mut new = For::new(lower, upper, step, &inits).results(types);
    new.set_slot(0, unsigned);
    new.regions.push(p.terminated_region(&args, Yield::DECL)?);
    with_attr_dict(p, new)
}

pub(super) fn print_for(p: &mut Printer, op: Op) {
    let ir = p.ir;
    let For { lower, upper, step, inits, unsigned, body, .. } = ir.view(op).expect("it is a loop");
    let args = args_of(ir, body);
    p.text(if unsigned.is_some() { " unsigned " } else { " " }).value(args[0]);
    p.text(" = ").value(lower).text(" to ").value(upper).text(" step ").value(step);
    print_carried(p, " iter_args", &args[1..], &inits);
    if ir.ty(lower) != Type::INDEX {
        p.text("  : ").ty(ir.ty(lower));
    }
    p.text(" ").region(body, RegionStyle::BODY.terminator(!inits.is_empty())).attr_dict(op, &["unsigned"]);
}

/// `%condition -> (f32) { ... } else { ... }`
pub(super) fn parse_if(p: &mut Parser, _: &'static OpDecl) -> Result<NewOp> {
    let condition = p.operand()?;
    p.expect_type(condition, Type::I1)?;
    two_regions(p, If::new(condition))
}

/// What follows the condition of the conditional `new`.
pub(crate) fn two_regions(p: &mut Parser, new: NewOp) -> Result<NewOp> {
    let terminator = new.decl.terminator.expect("it declares one");
    let new = new.results(p.arrow_types()?);
    let then = p.terminated_region(&[], terminator)?;
    let otherwise = if p.eat("else") { p.terminated_region(&[], terminator)? } else { p.ir.add_region() };
    with_attr_dict(p, new.regions([then, otherwise]))
}

pub(super) fn print_if(p: &mut Printer, op: Op) {
    let If { condition, results, .. } = p.ir.view(op).expect("it is an if");
    p.text(" ").value(condition);
    if !results.is_empty() {
        p.text(" -> (").types_of(&results).text(")");
    }
    print_two_regions(p, op, &[]);
}

/// The regions of a conditional, and its attributes but those `spelled`.
pub(crate) fn print_two_regions(p: &mut Printer, op: Op, spelled: &[&str]) {
    let [then, otherwise] = [0, 1].map(|at| p.ir.regions(op)[at]);
    let style = RegionStyle::BODY.terminator(!p.ir.results(op).is_empty());
    p.text(" ").region(then, style);
    if p.ir.entry(otherwise).is_some() {
        p.text(" else ").region(otherwise, style);
    }
    p.attr_dict(op, spelled);
}

/// `%flag -> f32 case 1 { ... } default { ... }`
pub(super) fn parse_index_switch(p: &mut Parser, _: &'static OpDecl) -> Result<NewOp> {
    let flag = p.operand()?;
    p.expect_type(flag, Type::INDEX)?;
    let new = with_attr_dict(p, IndexSwitch::new(flag))?.results(if p.eat("->") { p.types()? } else { Types::new() });
    let (mut cases, mut regions) = (Vec::new(), Vec::new());
    while p.eat("case") {
        cases.push(p.integer()?);
        regions.push(p.region(&[])?);
    }
    p.expect("default")?;
    let default = p.terminated_region(&[], Yield::DECL)?;
    Ok(new.with("cases", p.cx.dense_array_attr(Type::I64, cases)).regions([default]).regions(regions))
}

pub(super) fn print_index_switch(p: &mut Printer, op: Op) {
    let ir = p.ir;
    let IndexSwitch { flag, results, cases, default, regions, .. } = ir.view(op).expect("it is a switch");
    p.text(" ").value(flag).attr_dict(op, &["cases"]);
    if !results.is_empty() {
        p.text(" -> ").types_of(&results);
    }
    p.text(" ");
    for (&case, region) in ir.as_i64s(cases).unwrap_or_default().iter().zip(regions) {
        p.newline().text("case ").int(case).text(" ").region(region, RegionStyle::BODY);
    }
    p.newline().text("default ").region(default, RegionStyle::BODY.implicit_terminator());
}

/// `(%a = %x) : (f32) -> f32 { ... } do { ... } attributes {...}`
pub(super) fn parse_while(p: &mut Parser, _: &'static OpDecl) -> Result<NewOp> {
    let (mut args, inits) = if p.next_is("(") { p.assignments()? } else { Default::default() };
    p.expect(":")?;
    let (inputs, results) = p.function_type()?;
    give_types(p, &mut args, &inits, &inputs)?;
    let before = p.region(&args)?;
    p.expect("do")?;
    let mut new = While::new(&inits).results(results).regions([before, p.region(&[])?]);
    p.keyword_attr_dict(&mut new).map(|()| new)
}

pub(super) fn print_while(p: &mut Printer, op: Op) {
    let ir = p.ir;
    let While { inits, results, before, after, .. } = ir.view(op).expect("it is a loop");
    if !inits.is_empty() {
        p.text(" ").assignments(args_of(ir, before), &inits);
    }
    p.text(" : ").function_type(&ir.types(&inits), &ir.types(&results));
    p.text(" ").region(before, RegionStyle::BODY).text(" do ").region(after, RegionStyle::FULL);
    p.keyword_attr_dict(op, &[]);
}

/// `-> f32 no_inline { ... }`
pub(super) fn parse_execute_region(p: &mut Parser, _: &'static OpDecl) -> Result<NewOp> {
    let new = ExecuteRegion::new().results(p.arrow_types()?);
    let new = new.with("no_inline", p.eat("no_inline").then_some(Attr::UNIT)).regions([p.region(&[])?]);
    with_attr_dict(p, new)
}

pub(super) fn print_execute_region(p: &mut Printer, op: Op) {
    let ExecuteRegion { results, no_inline, body, .. } = p.ir.view(op).expect("it is an execute_region");
    print_arrow(p, &results);
    p.text(if no_inline.is_some() { " no_inline " } else { " " });
    p.region(body, RegionStyle::BODY).attr_dict(op, &["no_inline"]);
}

/// What stands before the lower bounds, the upper bounds and the steps of a grid.
const GRID_WORDS: [&str; 3] = ["=", "to", "step"];

/// `word (%a, 4)`, with an index for each of `rank` dimensions.
fn dimensions(p: &mut Parser, word: &str, rank: usize) -> Result<Indices> {
    p.expect(word)?;
    let indices = index_list::parse(p, "(", ")")?;
    ensure!(indices.len() == rank, "expected {rank} values after '{word}', one for each induction variable");
    index_list::values(&indices).into_iter().try_for_each(|value| p.expect_type(value, Type::INDEX))?;
    Ok(indices.into())
}

/// `(%i) = (%lower) to (%upper) step (%step) init (%x) -> f32 { ... }`
pub(super) fn parse_parallel(p: &mut Parser, decl: &'static OpDecl) -> Result<NewOp> {
    let counters = p.list("(", ")", |p| p.argument(Type::INDEX))?;
    let mut new = NewOp::new(decl);
    for word in GRID_WORDS {
        let values = index_list::values(&dimensions(p, word, counters.len())?);
        ensure!(values.len() == counters.len(), "expected values after '{word}', and not numbers");
        new = new.group(&values);
    }
    let inits = if p.eat("init") { p.between("(", ")", Parser::operands)? } else { Values::new() };
    let types = p.arrow_types()?;
    give_types(p, &mut [], &inits, &types)?;
    let body = p.terminated_region(&counters, Reduce::DECL)?;
    with_attr_dict(p, new.group(&inits).results(types).regions([body]))
}

pub(super) fn print_parallel(p: &mut Printer, op: Op) {
    let ir = p.ir;
    let Parallel { lower, upper, step, inits, results, body, .. } = ir.view(op).expect("it is a parallel loop");
    p.text(" (").values(args_of(ir, body)).text(")");
    for (word, values) in GRID_WORDS.into_iter().zip([lower, upper, step]) {
        p.text(" ").text(word).text(" (").values(&values).text(")");
    }
    if !inits.is_empty() {
        p.text(" init (").values(&inits).text(")");
    }
    print_arrow(p, &results);
    p.text(" ").region(body, RegionStyle::BODY).attr_dict(op, &[]);
}

/// `(%i) = (0) to (%upper) step (2) shared_outs(%a = %x) -> (tensor<4xf32>) { ... }`, or `(%i) in (%upper) ...`
pub(super) fn parse_forall(p: &mut Parser, _: &'static OpDecl) -> Result<NewOp> {
    let mut args = p.list("(", ")", |p| p.argument(Type::INDEX))?;
    let (rank, normalized) = (args.len(), p.next_is("in"));
    let mut read = |word| dimensions(p, word, rank);
    let all = |value| Indices::from_elem(Index::Static(value), rank);
    let bounds = if normalized { [all(0), read("in")?, all(1)] } else { [read("=")?, read("to")?, read("step")?] };
    let (shared, outputs, types) = carried(p, "shared_outs")?;
    args.extend(shared);
    let new = Forall::over(p.cx, &bounds, &outputs).results(types);
    let body = p.terminated_region(&args, InParallel::DECL)?;
    with_attr_dict(p, new.regions([body]))
}

pub(super) fn print_forall(p: &mut Printer, op: Op) {
    let ir = p.ir;
    let forall: Forall = ir.view(op).expect("it is a forall");
    let [lower, upper, step] = forall.bounds(ir);
    let (counters, shared) = args_of(ir, forall.body).split_at(step.len());
    let all = |bounds: &[Index], value| bounds.iter().all(|&bound| bound == Index::Static(value));
    let lists = match all(&lower, 0) && all(&step, 1) {
        true => vec![("in", upper)],
        false => GRID_WORDS.into_iter().zip([lower, upper, step]).collect(),
    };
    p.text(" (").values(counters).text(")");
    for (word, bounds) in lists {
        index_list::print(p.text(" ").text(word).text(" ("), bounds);
        p.text(")");
    }
    print_carried(p, " shared_outs", shared, &forall.outputs);
    p.text(" ").region(forall.body, RegionStyle::BODY.terminator(!shared.is_empty()));
    p.attr_dict(op, &["static_lower", "static_upper", "static_step"]);
}

/// `{ ... }`, which has a block even if it is empty.
pub(super) fn parse_in_parallel(p: &mut Parser, _: &'static OpDecl) -> Result<NewOp> {
    let body = p.region(&[])?;
    if p.ir.entry(body).is_none() {
        p.ir.add_block(body);
    }
    with_attr_dict(p, InParallel::new().regions([body]))
}

pub(super) fn print_in_parallel(p: &mut Printer, op: Op) {
    let body = p.ir.regions(op)[0];
    p.text(" ").region(body, RegionStyle::BODY).attr_dict(op, &[]);
}
