//! The syntax of `reduce` and `while`.

use secateur_ir::rule::I64_LIST;
use secateur_ir::{Attr, Body, List, Loc, NewOp, Op, OpDecl, Place, Region, Result, Traits, Type, Values};
use secateur_mlir::{Names, Parser, Printer, RegionStyle, Spellable, Syntax};

use super::types::print_function_type;
use crate::stablehlo::ops::regions::{Reduce, Return};
use crate::stablehlo::{DIALECT, elementwise, flow};

/// `(%x init: %zero) applies stablehlo.add across dimensions = [0] : type`, or the same with a `reducer` region.
pub const REDUCE: Syntax = Syntax { parse: parse_reduce, print: print_reduce };

fn parse_reduce(p: &mut Parser, decl: &'static OpDecl) -> Result<NewOp> {
    let (mut new, mut inits, loc) = (NewOp::new(decl), Values::new(), p.cx.source_loc(p.offset()));
    p.separated(|p| {
        new.operands.push(p.between("(", "init", Parser::operand)?);
        p.between(":", ")", Parser::operand).map(|init| inits.push(init))
    })?;
    new.operands.extend(inits);
    let applied = if p.eat("applies") { Some(parse_applied(p)?) } else { None };
    ["across", "dimensions", "="].into_iter().try_for_each(|token| p.expect(token))?;
    new.set_slot(0, Some(p.spelled_attr(&I64_LIST)?));
    p.attr_dict(&mut new).and_then(|()| p.expect(":"))?;
    let (operands, results) = p.function_type()?;
    p.expect_types(&new.operands, &operands)?;
    let body = match applied {
        Some(applied) => apply(&mut p.ir, applied, operands[0], loc),
        None => parse_reducer(p)?,
    };
    Ok(new.results(results).regions([body]))
}

fn parse_applied(p: &mut Parser) -> Result<&'static OpDecl> {
    let mut commutative = elementwise::OPS.iter().filter(|decl| decl.traits.contains(Traits::COMMUTATIVE));
    commutative.find(|decl| p.eat(decl.name)).copied().ok_or_else(|| p.unexpected("a commutative op of 'stablehlo'"))
}

/// A region that applies `decl` to two elements of `input`.
fn apply(ir: &mut Body, decl: &'static OpDecl, input: Type, loc: Loc) -> Region {
    let (ty, region) = (ir.tensor_type(&[], ir.element(input)), ir.add_region());
    let block = ir.add_block(region);
    let [lhs, rhs] = [(); 2].map(|()| ir.add_arg(block, ty, loc));
    let applied = ir.insert(Place::End(block), &mut NewOp::new(decl).group(&[lhs]).group(&[rhs]).result(ty), loc);
    let mut exit = Return::new(ir.results(applied));
    ir.insert(Place::End(block), &mut exit, loc);
    region
}

fn parse_reducer(p: &mut Parser) -> Result<Region> {
    let (mut args, mut seconds) = (List::new(), List::new());
    p.expect("reducer")?;
    while p.next_is("(") {
        args.push(p.between("(", ",", |p| p.typed_argument(false))?);
        seconds.push(p.typed_argument(false)?);
        p.expect(")")?;
    }
    args.extend(seconds);
    p.region(&args)
}

/// The op for which [`apply`] makes the region of `reduce`.
fn applied(ir: &Body, reduce: &Reduce) -> Option<&'static OpDecl> {
    let block = ir.entry(reduce.body)?;
    let (inner, element) = (ir.first_op(block)?, ir.element(ir.ty(reduce.inputs[0])));
    let is_element = |&value| ir.rank(ir.ty(value)) == Some(0) && ir.element(ir.ty(value)) == element;
    let is_plain = |op| ir.dict(op) == Attr::EMPTY_DICT && (ir.decl(op).dialect)() == &DIALECT;
    let exit = ir.next_op(inner).filter(|&exit| ir.is::<Return>(exit) && is_plain(exit) && is_plain(inner))?;
    let forwards = ir.operands(inner) == ir.args(block) && ir.operands(exit) == ir.results(inner);
    (forwards && ir.has(inner, Traits::COMMUTATIVE) && ir.args(block).iter().chain(ir.results(inner)).all(is_element))
        .then(|| ir.decl(inner))
}

fn print_reduce(p: &mut Printer, op: Op) {
    let (ir, reduce): (_, Reduce) = (p.ir, p.ir.view(op).expect("it is a reduce"));
    let ((inputs, inits), applied) = (reduce.inputs.split_at(reduce.results.len()), applied(ir, &reduce));
    p.list(inputs.iter().zip(inits), |p, (&input, &init)| {
        p.text("(").value(input).text(" init: ").value(init).text(")")
    });
    if let Some(applied) = applied {
        p.text(" applies ").text(applied.name);
    }
    p.text(" across dimensions = ").spelled_attr(&I64_LIST, reduce.dimensions);
    print_function_type(p.attr_dict(op, &["dimensions"]).text(" : "), op);
    if applied.is_none() {
        let (firsts, seconds) = ir.entry_args(reduce.body).split_at(inputs.len());
        p.newline().text(" reducer");
        for (&first, &second) in firsts.iter().zip(seconds) {
            p.text("(").list([first, second], |p, arg| p.argument(arg, Attr::EMPTY_DICT)).text(") ");
        }
        p.text(" ").region(reduce.body, RegionStyle::BODY);
    }
}

/// `(%iterArg = %x) : type cond {...} do {...}`. Both regions use the same names for their arguments.
pub const WHILE: Syntax = Syntax { parse: parse_while, print: print_while };

pub const KEEPS_TYPES: Spellable = Spellable(|ir, op| {
    let mut lists = ir.regions(op).iter().map(|&region| ir.entry_args(region)).chain([ir.results(op)]);
    lists.all(|values| flow::have_same_types(ir, values, ir.operands(op)))
});

pub const ITERATION_NAMES: Names = Names {
    args: |ir, region, name| ir.entry_args(region).iter().for_each(|&arg| name(arg, format_args!("iterArg"))),
    ..Names::NONE
};

fn parse_while(p: &mut Parser, decl: &'static OpDecl) -> Result<NewOp> {
    let (mut args, inits) = p.assignments()?;
    let types = if inits.is_empty() { Default::default() } else { p.expect(":").and_then(|()| p.types())? };
    p.expect_types(&inits, &types)?;
    args.iter_mut().zip(&types).for_each(|(arg, &ty)| arg.ty = ty);
    let mut new = NewOp::new(decl).group(&inits).results(types);
    p.keyword_attr_dict(&mut new)?;
    for keyword in ["cond", "do"] {
        new.regions.push(p.expect(keyword).and_then(|()| p.region(&args))?);
    }
    Ok(new)
}

fn print_while(p: &mut Printer, op: Op) {
    let (inits, regions) = (p.ir.operands(op), p.ir.regions(op));
    p.assignments(p.ir.entry_args(regions[1]), inits);
    if !inits.is_empty() {
        p.text(" : ").types_of(inits);
    }
    p.keyword_attr_dict(op, &[]).newline().text("cond ").region(regions[0], RegionStyle::BODY);
    p.text(" do ").region(regions[1], RegionStyle::BODY);
}
