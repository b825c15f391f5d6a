//! The syntax of maps with their operands, and of the ops with regions.

use secateur_ir::{
    Affine, AffineKind, AffineMap, Attr, AttrKind, Int, List, NewOp, Op, OpDecl, Result, Type, Value, Values, View,
    bail, ensure,
};
use secateur_mlir::{Directive, Parser, Printer, RegionStyle, Syntax};

use super::maps::{self, Applied, map_of};
use super::{If, Parallel, Yield, control, verify};
use crate::memref::ATOMIC_KIND;
use crate::scf::syntax::{
    args_of, carried, print_arrow, print_carried, print_two_regions, two_regions, with_attr_dict,
};

/// The most distinct values in one list of expressions.
const MOST_VARIABLES: usize = 1024;

/// `#map(%i)[%n]`
pub(super) const APPLIED: Directive = Directive {
    name: "Applied",
    parse: |p, draft, items| {
        let (map, operands) = parse_applied(p)?;
        draft.set_attr(items[0], map);
        draft.set_operands(items[1], &operands);
        Ok(())
    },
    print: |p, op, _| print_applied(p, op, 0),
};

fn index(p: &mut Parser) -> Result<Value> {
    let value = p.operand()?;
    p.expect_type(value, Type::INDEX).map(|()| value)
}

fn parse_applied(p: &mut Parser) -> Result<(Attr, Values)> {
    let attr = p.attr()?;
    let Some(map) = map_of(p.cx, attr) else { bail!("expected an affine map or an integer set") };
    let mut operands = p.between("(", ")", Parser::operands)?;
    let dims = operands.len();
    if p.next_is("[") {
        operands.extend(p.between("[", "]", Parser::operands)?);
    }
    ensure!(
        (map.dims as usize, map.symbols as usize) == (dims, operands.len() - dims),
        "expected {} dimensions and {} symbols",
        map.dims,
        map.symbols
    );
    operands.iter().try_for_each(|&value| p.expect_type(value, Type::INDEX))?;
    Ok((attr, operands))
}

fn print_applied(p: &mut Printer, op: Op, slot: usize) {
    let applied = Applied::of(p.ir, op, slot);
    p.attr(p.ir.slot(op, slot).expect("it has a map")).text("(").values(applied.dims()).text(")");
    if !applied.symbols().is_empty() {
        p.text("[").values(applied.symbols()).text("]");
    }
}

/// A map that is read from expressions with values in them.
#[derive(Default)]
struct Subscripts {
    dims: Values,
    symbols: Values,
    results: List<Affine>,
}

impl Subscripts {
    /// Reads expressions with commas between them, or just one. A value is what its first mention in them says.
    fn read(&mut self, p: &mut Parser, several: bool) -> Result {
        let (Self { dims, symbols, results }, mut seen) = (self, List::<(Value, Affine)>::new());
        let mut variable = |p: &mut Parser| {
            let is_symbol = !p.next_is("%") && p.eat("symbol");
            let value = if is_symbol { p.between("(", ")", index) } else { index(p) }?;
            if let Some(&(_, variable)) = seen.iter().find(|(other, _)| *other == value) {
                return Ok(variable);
            }
            let list = if is_symbol { &mut *symbols } else { &mut *dims };
            ensure!(list.len() < MOST_VARIABLES, "a map may take at most {MOST_VARIABLES} values");
            let number = super::form::intern(list, value);
            let variable = p.cx.affine(if is_symbol { AffineKind::Symbol(number) } else { AffineKind::Dim(number) });
            seen.push((value, variable));
            Ok(variable)
        };
        let mut one = |p: &mut Parser| p.affine_expr(&mut variable).map(|expr| results.push(expr));
        if several { p.separated(one) } else { one(p) }
    }

    /// Reads up to a closing bracket.
    fn parse(p: &mut Parser) -> Result<(Attr, Values)> {
        let mut subscripts = Self::default();
        if !p.next_is("]") {
            subscripts.read(p, true)?;
        }
        Ok(subscripts.finish(p))
    }

    fn finish(mut self, p: &Parser) -> (Attr, Values) {
        let (dims, symbols) = (self.dims.len() as u32, self.symbols.len() as u32);
        self.dims.extend(self.symbols);
        (p.cx.map_attr(AffineMap { dims, symbols, results: self.results[..].into() }), self.dims)
    }
}

fn print_subscripts(p: &mut Printer, applied: Applied, exprs: &[Affine]) {
    let (ir, mut names) = (p.ir, Vec::new());
    p.list(exprs, |p, &expr| {
        match ir[expr] {
            AffineKind::Dim(dim) => return p.value(applied.operands[dim as usize]),
            AffineKind::Const(value) => return p.int(value),
            _ if names.is_empty() => names.extend(applied.operands.iter().map(|&value| p.value_text(value))),
            _ => {}
        }
        p.affine_expr(expr, &|w, variable| {
            let name = &names[applied.position(variable).expect("it is a variable")];
            if let AffineKind::Symbol(_) = variable {
                w.text("symbol(").text(name).text(")")
            } else {
                w.text(name)
            };
        });
        p
    });
}

/// `%i + 1, symbol(%n)`
pub(super) const SUBSCRIPTS: Directive = Directive {
    name: "Subscripts",
    parse: |p, draft, items| {
        let (map, operands) = Subscripts::parse(p)?;
        draft.set_attr(items[0], map);
        draft.set_operands(items[1], &operands);
        Ok(())
    },
    print: |p, op, _| {
        let applied = Applied::of(p.ir, op, 0);
        print_subscripts(p, applied, &applied.map.results);
    },
};

/// `%source[%i], %target[%j], %tag[0], %count : memref<...>, memref<...>, memref<...>`, or with the tag alone.
pub(super) const DMA: Syntax = Syntax { parse: parse_dma, print: print_dma };

fn parse_dma(p: &mut Parser, decl: &'static OpDecl) -> Result<NewOp> {
    let (mut new, mut operands, mut memrefs) = (NewOp::new(decl), Values::new(), Values::new());
    for slot in 0..decl.attrs.len() {
        memrefs.push(p.operand()?);
        let (map, indices) = p.between("[", "]", Subscripts::parse)?;
        new.set_slot(slot, Some(map));
        operands.extend([memrefs[slot]].into_iter().chain(indices));
        p.expect(",")?;
    }
    let counts = p.operands()?;
    counts.iter().try_for_each(|&count| p.expect_type(count, Type::INDEX))?;
    operands.extend(counts);
    p.eat(",");
    p.attr_dict(&mut new)?;
    p.expect(":")?;
    let types = p.types()?;
    p.expect_types(&memrefs, &types).map(|()| new.group(&operands))
}

fn print_dma(p: &mut Printer, op: Op) {
    let (ir, mut memrefs, mut end) = (p.ir, Values::new(), 0);
    p.text(" ");
    for applied in maps::each(ir, op) {
        memrefs.push(ir.operands(op)[end]);
        print_subscripts(p.value(ir.operands(op)[end]).text("["), applied, &applied.map.results);
        p.text("], ");
        end = applied.end();
    }
    p.values(&ir.operands(op)[end..]).attr_dict(op, &["src_map", "dst_map", "tag_map"]).text(" : ").types_of(&memrefs);
}

/// What stands before the lower and the upper bound of a loop, and what combines the results of each.
const BOUND_WORDS: [(&str, &str); 2] = [("=", "max"), ("to", "min")];

/// `%i = 0 to min #map(%j) step 2 iter_args(%a = %x) -> (f32) { ... }`
pub(super) const FOR: Syntax = Syntax { parse: parse_for, print: print_for };

/// `4`, `%n`, or a map with its operands, after `combiner` if it has several results.
fn parse_bound(p: &mut Parser, combiner: &str) -> Result<(Attr, Values)> {
    let (cx, is_combined) = (p.cx, p.eat(combiner));
    let lone = |symbols, result| cx.map_attr(AffineMap { dims: 0, symbols, results: [cx.affine(result)].into() });
    if p.next_is("%") {
        return Ok((lone(1, AffineKind::Symbol(0)), Values::from_elem(index(p)?, 1)));
    }
    if p.next_is_number() {
        return Ok((lone(0, AffineKind::Const(p.integer()?)), Values::new()));
    }
    let (map, operands) = parse_applied(p)?;
    let is_single = map_of(cx, map).is_some_and(|map| map.results.len() < 2);
    ensure!(is_single || is_combined, "a bound with several results needs '{combiner}' before it");
    Ok((map, operands))
}

fn parse_for(p: &mut Parser, decl: &'static OpDecl) -> Result<NewOp> {
    let (counter, mut new) = (p.argument(Type::INDEX)?, NewOp::new(decl));
    for (slot, (word, combiner)) in BOUND_WORDS.into_iter().enumerate() {
        p.expect(word)?;
        let (map, operands) = parse_bound(p, combiner)?;
        new.set_slot(slot, Some(map));
        new = new.group(&operands);
    }
    let step = if p.eat("step") { p.integer()? } else { 1 };
    new.set_slot(2, Some(p.cx.int_attr(Type::INDEX, step)));
    let (mut args, inits, types) = carried(p, "iter_args")?;
    args.insert(0, counter);
    let body = p.terminated_region(&args, Yield::DECL)?;
    with_attr_dict(p, new.group(&inits).results(types).regions([body]))
}

fn print_for(p: &mut Printer, op: Op) {
    let (ir, body) = (p.ir, p.ir.regions(op)[0]);
    let (args, inits) = (args_of(ir, body), &ir.operands(op)[ir.operand_range(op, 2)]);
    p.text(" ").value(args[0]);
    for (bound, (word, combiner)) in maps::each(ir, op).zip(BOUND_WORDS) {
        p.text(" ").text(word).text(" ");
        match (&bound.map.results[..], ir[bound.map.results[0]], bound.operands) {
            ([_], AffineKind::Const(value), []) => _ = p.int(value),
            ([_], AffineKind::Symbol(_), &[value]) => _ = p.value(value),
            ([_], ..) => print_applied(p, op, bound.slot),
            _ => print_applied(p.text(combiner).text(" "), op, bound.slot),
        }
    }
    if let step @ 2.. = control::step(ir, op) {
        p.text(" step ").int(step);
    }
    print_carried(p, " iter_args", &args[1..], inits);
    p.text(" ").region(body, RegionStyle::BODY.terminator(!inits.is_empty()));
    p.attr_dict(op, &["lower_map", "upper_map", "step"]);
}

/// `#set(%i)[%n] -> f32 { ... } else { ... }`
pub(super) const IF: Syntax = Syntax {
    parse: |p, _| {
        let (set, operands) = parse_applied(p)?;
        ensure!(matches!(p.cx[set], AttrKind::Set(_)), "expected an integer set");
        two_regions(p, If::new(&operands).with("condition", set))
    },
    print: |p, op| {
        print_applied(p.text(" "), op, 0);
        print_arrow(p, p.ir.results(op));
        print_two_regions(p, op, &["condition"]);
    },
};

/// `(%i, %j) = (0, max(0, %k)) to (8, symbol(%n)) step (1, 2) reduce ("addf") -> (f32) { ... }`
pub(super) const PARALLEL: Syntax = Syntax { parse: parse_parallel, print: print_parallel };

fn parse_parallel(p: &mut Parser, decl: &'static OpDecl) -> Result<NewOp> {
    let (cx, mut new, mut operands) = (p.cx, NewOp::new(decl), Values::new());
    let counters = p.list("(", ")", |p| p.argument(Type::INDEX))?;
    for (slot, (word, combiner)) in BOUND_WORDS.into_iter().enumerate() {
        p.expect(word)?;
        let mut bounds = Subscripts::default();
        let sizes = p.list("(", ")", |p| {
            let before = bounds.results.len();
            if p.eat(combiner) { p.between("(", ")", |p| bounds.read(p, true)) } else { bounds.read(p, false) }?;
            Ok(Int::new(32, (bounds.results.len() - before) as i64).into())
        })?;
        let (map, values) = bounds.finish(p);
        new.set_slot(slot, Some(map));
        new.set_slot(slot + 2, Some(cx.dense_attr(cx.tensor_type(&[Some(sizes.len() as i64)], Type::I32), sizes)));
        operands.extend(values);
    }
    let steps = if p.eat("step") { p.list("(", ")", Parser::integer)? } else { vec![1; counters.len()] };
    let reductions = if p.eat("reduce") { p.list("(", ")", parse_reduction)? } else { Vec::new() };
    let array = |items: Vec<i64>| cx.array_attr(items.into_iter().map(|item| cx.int_attr(Type::I64, item)));
    let new = new.group(&operands).with("steps", array(steps)).with("reductions", array(reductions));
    let new = new.results(p.arrow_types()?).regions([p.terminated_region(&counters, Yield::DECL)?]);
    with_attr_dict(p, new)
}

fn parse_reduction(p: &mut Parser) -> Result<i64> {
    let name = p.string()?;
    match ATOMIC_KIND.cases.iter().find(|(case, _)| *case.as_bytes() == *name) {
        Some(&(_, kind)) => Ok(kind.into()),
        None => bail!("'{}' is not a reduction", String::from_utf8_lossy(&name)),
    }
}

fn print_parallel(p: &mut Printer, op: Op) {
    let ir = p.ir;
    let Parallel { results, steps, reductions, body, .. } = Parallel::read(ir, op);
    let [steps, reductions] = [steps, reductions].map(|list| ir.as_array(list).unwrap_or_default());
    p.text(" (").values(args_of(ir, body)).text(")");
    for (bounds, (word, combiner)) in maps::each(ir, op).zip(BOUND_WORDS) {
        p.text(" ").text(word).text(" (").list(maps::groups(ir, op, bounds.slot), |p, exprs| {
            let [combiner, open, close] = if exprs.len() == 1 { [""; 3] } else { [combiner, "(", ")"] };
            print_subscripts(p.text(combiner).text(open), bounds, exprs);
            p.text(close)
        });
        p.text(")");
    }
    let steps = steps.iter().filter_map(|&step| ir.as_i64(step));
    if steps.clone().any(|step| step != 1) {
        p.text(" step (").list(steps, |p, step| p.int(step)).text(")");
    }
    if !results.is_empty() {
        let names = reductions.iter().filter_map(|&kind| verify::reduction_name(ir, kind));
        p.text(" reduce (").list(names, |p, name| p.text("\"").text(name).text("\""));
        p.text(") -> (").types_of(&results).text(")");
    }
    p.text(" ").region(body, RegionStyle::BODY.terminator(!results.is_empty()));
    p.attr_dict(op, &["lower_map", "upper_map", "lower_groups", "upper_groups", "steps", "reductions"]);
}
