//! The custom forms of the structured ops.

use secateur_ir::{Attr, Block, Body, Foreign, List, NewOp, Op, OpDecl, Result, Value, Values, View, bail, ensure};
use secateur_mlir::{Names, Parser, Printer, RegionStyle, Syntax};

use super::named::{Contract, Recipe};
use super::payload::Payload;
use super::{Generic, ITERATOR, Map, Reduce, element, outputs};

/// Where MLIR keeps the maps that a name implies. Only the generic form shows it.
const IMPLIED_MAPS: &str = "linalg.memoized_indexing_maps";

/// `{indexing_maps = [...], iterator_types = [...]} ins(...) outs(...) attrs = {...} {...} -> types`.
pub(super) const GENERIC: Syntax = Syntax { parse: parse_generic, print: print_generic };
/// `indexing_maps = [...] {...} ins(...) outs(...) -> types`.
pub(super) const NAMED: Syntax = Syntax { parse: parse_named, print: print_named };
/// `{ arith.addf } ins(...) outs(...) dimensions = [...] {...}`, or with the region in full at the end.
pub(super) const SIMPLE: Syntax = Syntax { parse: parse_simple, print: print_simple };

pub(super) const ARGUMENT_NAMES: Names = Names {
    results: |ir, op, name| {
        if let Some(&first) = ir.results(op).first().filter(|_| !ir.is::<Generic>(op)) {
            name(first, format_args!("{}", if ir.is::<Map>(op) { "mapped" } else { "reduced" }));
        }
    },
    args: |ir, region, name| {
        let Some((op, block)) = ir.region_op(region).zip(ir.entry(region)) else { return };
        let (inputs, output) = (outputs(ir, op).start, if ir.is::<Generic>(op) { "out" } else { "init" });
        for (at, &arg) in ir.args(block).iter().enumerate() {
            name(arg, format_args!("{}", if at < inputs { "in" } else { output }));
        }
    },
};

/// Takes any attributes, then `ins(...) outs(...)`, and gives the two lists.
fn parse_operands(p: &mut Parser, new: &mut NewOp) -> Result<[Values; 2]> {
    p.attr_dict(new)?;
    let mut list = |keyword| match p.eat(keyword) {
        true => p.between("(", ")", Parser::typed_operands),
        false => Ok(Values::new()),
    };
    let lists = [list("ins")?, list("outs")?];
    new.operands.extend(lists.iter().flatten().copied());
    if new.decl.segmented {
        new.groups.extend(lists.iter().map(|list| list.len() as u32));
    }
    Ok(lists)
}

fn print_operands(p: &mut Printer, op: Op) {
    let (inputs, outputs) = p.ir.operands(op).split_at(outputs(p.ir, op).start);
    for (keyword, list) in [(" ins(", inputs), (" outs(", outputs)] {
        if !list.is_empty() {
            p.text(keyword).typed_values(list).text(")");
        }
    }
}

fn print_results(p: &mut Printer, op: Op) {
    if let types @ [_, ..] = &p.ir.types(p.ir.results(op))[..] {
        p.text(" -> ").result_types(types);
    }
}

/// Writes the attributes of `op` whose keys are not `hidden`, those with their implied value too.
fn print_attributes(p: &mut Printer, op: Op, hidden: &[&str]) {
    let ir = p.ir;
    let declared = ir.decl(op).attrs.iter().enumerate().filter_map(|(slot, field)| {
        let implied = || field.rule.default.filter(|_| field.rule.always_present).map(|default| default(ir));
        Some((field.key().as_bytes(), ir.slot(op, slot).or_else(implied)?))
    });
    let others = ir.as_dict(ir.dict(op)).unwrap_or_default().iter().map(|&(key, attr)| (&ir[key], attr));
    let mut entries: List<_> = declared.chain(others).collect();
    entries.retain(|(key, _)| !hidden.iter().any(|hidden| hidden.as_bytes() == *key));
    entries.sort_by_key(|&(key, _)| key);
    if !entries.is_empty() {
        p.text(" ").entries(entries);
    }
}

/// The attribute `name` of `new`, if its declaration has one and it is set.
fn declared(new: &NewOp, name: &str) -> Option<Attr> {
    new.slot(new.decl.slot_named(name.as_bytes())?)
}

fn parse_generic(p: &mut Parser, decl: &'static OpDecl) -> Result<NewOp> {
    let (cx, mut new) = (p.cx, NewOp::new(decl));
    p.dict_or_alias(&mut new)?;
    let Some(words) = declared(&new, "iterator_types").and_then(|words| cx.as_array(words)) else {
        bail!("expected an array 'iterator_types'")
    };
    let iterator = |&word| {
        let case = cx.as_str(word).and_then(|word| ITERATOR.value(&cx[word]));
        case.map_or(word, |case| cx.enum_attr(&ITERATOR, case))
    };
    new.set("iterator_types", cx.array_attr(words.iter().map(iterator)));
    parse_operands(p, &mut new)?;
    if p.eat("attrs") {
        p.expect("=")?;
        p.attr_dict(&mut new)?;
    }
    Ok(new.regions([p.region(&[])?]).results(p.arrow_types()?))
}

fn print_generic(p: &mut Printer, op: Op) {
    let (ir, generic) = (p.ir, Generic::read(p.ir, op));
    p.text(" {");
    if let Some(doc) = generic.doc {
        p.text("doc = ").attr(doc).text(", ");
    }
    p.text("indexing_maps = ").attr(generic.indexing_maps).text(", iterator_types = [");
    p.list(ir.as_array(generic.iterator_types).unwrap_or_default(), |p, &iterator| {
        p.text("\"").text(ITERATOR.cases[ir.enum_value(iterator) as usize].0).text("\"")
    });
    p.text("]");
    if let Some(function) = generic.library_call {
        p.text(", library_call = ").attr(function);
    }
    print_operands(p.text("}"), op);
    if ir.dict(op) != Attr::EMPTY_DICT {
        p.text(" attrs =  ").attr(ir.dict(op));
    }
    print_results(p.text(" ").region(generic.body, RegionStyle::FULL), op);
}

fn parse_named(p: &mut Parser, decl: &'static OpDecl) -> Result<NewOp> {
    let (cx, mut new, recipe) = (p.cx, NewOp::new(decl), decl.interface::<Recipe>().expect("it is in the table"));
    for name in ["kind", "indexing_maps"] {
        if decl.slot_named(name.as_bytes()).is_some() && p.eat(name) {
            p.expect("=")?;
            new.set(name, p.attr()?);
        }
    }
    let [inputs, outputs] = parse_operands(p, &mut new)?;
    p.attr_dict(&mut new)?;
    let [cast, kind, strides, dilations] = ["cast", "kind", "strides", "dilations"].map(|name| declared(&new, name));
    recipe.check_counts(&p.ir, kind, inputs.len(), outputs.len())?;
    let implied = |new: &NewOp| recipe.maps(&p.ir, &new.operands, [strides, dilations]).map(|maps| cx.array_attr(maps));
    match decl.slot_named(b"indexing_maps") {
        Some(slot) if new.slot(slot).is_none() && decl != Contract::DECL => new.set_slot(slot, Some(implied(&new)?)),
        None if recipe.split().0.is_some() && cx.lookup(new.dict, IMPLIED_MAPS).is_none() => {
            let others = cx.as_dict(new.dict).unwrap_or_default().iter().copied();
            new.dict = cx.dict_attr(others.chain([(cx.name(IMPLIED_MAPS), implied(&new)?)]));
        }
        _ => {}
    }
    let loc = p.op_loc();
    let region = Payload::new(&mut p.ir, &new.operands, loc).follow(recipe, cast, kind)?;
    Ok(new.regions([region]).results(p.arrow_types()?))
}

fn print_named(p: &mut Printer, op: Op) {
    let (ir, mut hidden) = (p.ir, List::from_slice(&[IMPLIED_MAPS]));
    let mut spelled =
        |name: &'static str| ir.slot(op, ir.decl(op).slot_named(name.as_bytes())?).inspect(|_| hidden.push(name));
    if let Some(kind) = spelled("kind") {
        p.text(" kind=").attr(kind);
    }
    let implied = || ir.interface::<Recipe>(op)?.maps(ir, ir.operands(op), [None; 2]).ok();
    let is_implied = |maps| !ir.is::<Contract>(op) && implied().as_deref() == ir.as_array(maps);
    if let Some(maps) = spelled("indexing_maps").filter(|&maps| !is_implied(maps)) {
        p.text(" indexing_maps = ").attr(maps);
    }
    print_attributes(p, op, &hidden);
    print_operands(p, op);
    print_results(p, op);
}

/// Whether the text of a `decl` gives its region, in full or as the name of one op.
fn spells_region(decl: &OpDecl) -> bool {
    decl == Map::DECL || decl == Reduce::DECL
}

/// The operands of the one op in a region that is written short. A reduction has its accumulator first.
fn short_operands(decl: &OpDecl, args: &[Value]) -> Values {
    let Some((&output, inputs)) = args.split_last() else { return Values::new() };
    (decl == Reduce::DECL).then_some(output).into_iter().chain(inputs.iter().copied()).collect()
}

/// The one op of `block`, if its name and attributes say all about the block.
fn short_form(ir: &Body, decl: &OpDecl, block: Block) -> Option<Op> {
    let (op, end) = (ir.first_op(block)?, ir.last_op(block)?);
    let is_plain = ir.regions(op).is_empty() && !ir.is::<Foreign>(op) && !ir.decl(op).segmented;
    let is_yielded = ir.results(op).len() == 1 && ir.results(op) == ir.operands(end);
    let takes_args = !ir.operands(op).is_empty() && ir.operands(op) == &short_operands(decl, ir.args(block))[..];
    (is_plain && is_yielded && takes_args && ir.next_op(op) == Some(end) && ir.dict(end) == Attr::EMPTY_DICT)
        .then_some(op)
}

fn parse_simple(p: &mut Parser, decl: &'static OpDecl) -> Result<NewOp> {
    let (mut new, mut short) = (NewOp::new(decl), None);
    if spells_region(decl) && p.eat("{") {
        let short = short.insert(NewOp::new(p.op_name()?));
        p.attr_dict(short)?;
        p.expect("}")?;
    }
    let [inputs, outputs] = parse_operands(p, &mut new)?;
    let wanted = if decl == Reduce::DECL { inputs.len().max(1) } else { 1 };
    ensure!(outputs.len() == wanted, "expected {wanted} outputs, but found {}", outputs.len());
    if let [field] = decl.attrs {
        p.expect(field.name)?;
        p.expect("=")?;
        new.set_slot(0, Some(p.spelled_attr(&field.rule)?));
    }
    p.attr_dict(&mut new)?;
    let (loc, output) = (p.op_loc(), element(&p.ir, outputs[wanted - 1]));
    let region = match short {
        Some(mut short) => {
            let mut payload = Payload::new(&mut p.ir, &new.operands, loc);
            short.operands.extend(short_operands(decl, &payload.args));
            let value = payload.push(short.result(output));
            payload.finish(value)
        }
        None if spells_region(decl) => {
            let args = p.list("(", ")", |p| p.typed_argument(false))?;
            p.region(&args)?
        }
        None => Payload::new(&mut p.ir, &new.operands, loc).copy(),
    };
    Ok(new.regions([region]).results(p.ir.types(&outputs).into_iter().filter(|&ty| p.cx.is_tensor(ty))))
}

fn print_simple(p: &mut Printer, op: Op) {
    let (ir, decl, region) = (p.ir, p.ir.decl(op), p.ir.regions(op)[0]);
    let block = ir.entry(region).filter(|_| spells_region(decl));
    let short = block.and_then(|block| short_form(ir, decl, block));
    if let Some(short) = short {
        let is_exact = ir.decl(short).slot_named(b"fastmath").is_some_and(|slot| ir.slot(short, slot).is_none());
        print_attributes(p.text(" { ").text(ir.decl(short).name), short, if is_exact { &["fastmath"] } else { &[] });
        p.text(" }");
    }
    print_operands(p, op);
    if let ([field], Some(list)) = (decl.attrs, ir.slots(op).first().copied().flatten()) {
        p.text(" ").text(field.name).text(" = ").spelled_attr(&field.rule, list).text(" ");
    }
    p.attr_dict(op, &["dimensions", "permutation"]);
    if let Some(block) = block.filter(|_| short.is_none()) {
        p.indented(|p| {
            p.newline().text("(").list(ir.args(block), |p, &arg| p.argument(arg, Attr::EMPTY_DICT));
            p.text(") ").region(region, RegionStyle::BODY);
        });
    }
}
