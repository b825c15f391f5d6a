//! What format strings cannot say about `vector`.

use secateur_ir::{Attr, NewOp, Op, OpDecl, Result, View};
use secateur_mlir::{Directive, Draft, Item, Parser, Printer, Syntax};

use super::fields::ITERATOR;
use super::transfer::{self, Transfer};
use super::{Mask, Yield, masking};

/// `{in_bounds = [true]} : memref<8xf32>, vector<4xf32>`: the attributes that are not the default, and two types.
/// A third item is the result, which a tensor has.
pub(super) const TRANSFER: Directive = Directive {
    name: "Transfer",
    parse: parse_transfer,
    print: |p, op, items| {
        let Transfer { map, in_bounds, .. } = Transfer::of(p.ir, op);
        let hidden = [
            if transfer::is_minor_identity(p.ir, map) { "map" } else { "" },
            if in_bounds.contains(&Attr::TRUE) { "" } else { "in_bounds" },
        ];
        p.attr_dict(op, &hidden).text(" : ").list(&items[..2], |p, &item| p.types_of(p.values_of(op, item)));
    },
};

fn parse_transfer(p: &mut Parser, draft: &mut Draft, items: &[Item]) -> Result {
    p.attr_dict(&mut draft.new)?;
    let (first, second) = (p.expect(":").and_then(|()| p.ty())?, p.expect(",").and_then(|()| p.ty())?);
    p.give_types(draft, items[0], &[first])?;
    p.give_types(draft, items[1], &[second])?;
    let (base, vector) = if items.len() > 2 { (second, first) } else { (first, second) };
    if let Some(&result) = items.get(2) {
        draft.set_results(result, Some(base).filter(|&base| p.cx.is_tensor(base)).as_slice());
    }
    let map = draft.new.slot(0).or_else(|| transfer::default_map(p.cx, base, vector));
    let map = map.ok_or_else(|| p.error("a transfer between these types needs a permutation_map"))?;
    let rank = p.cx.as_map(map).map_or(0, |map| map.results.len());
    let in_bounds = draft.new.slot(1).unwrap_or_else(|| p.cx.array_attr(std::iter::repeat_n(Attr::FALSE, rank)));
    draft.new.set_slot(0, Some(map));
    draft.new.set_slot(1, Some(in_bounds));
    Ok(())
}

/// The dictionary, or its alias, that leads a `vector.contract`. Its iterator types are strings.
pub(super) const CONTRACTION: Directive = Directive {
    name: "Contraction",
    parse: |p, draft, items| {
        p.dict_or_alias(&mut draft.new)?;
        let cx = p.cx;
        if let Some(iterators) = draft.attr(items[1]).and_then(|iterators| cx.as_array(iterators)) {
            let case = |&word: &Attr| Some(cx.enum_attr(&ITERATOR, ITERATOR.value(&cx[cx.as_str(word)?])?));
            draft.set_attr(items[1], cx.array_attr(iterators.iter().map(|word| case(word).unwrap_or(*word))));
        }
        Ok(())
    },
    print: |p, op, items| {
        let ir = p.ir;
        let [maps, iterators, kind] = [0, 1, 2].map(|at| p.attr_of(op, items[at]).unwrap_or(Attr::UNIT));
        let words =
            ir.as_array(iterators).unwrap_or_default().iter().flat_map(|&it| ITERATOR.keywords(ir.enum_value(it)));
        p.text("{indexing_maps = ").attr(maps).text(", iterator_types = [");
        p.list(words, |p, word| p.text("\"").text(word).text("\"")).text("], kind = ").attr(kind).text("}");
    },
};

/// A further type in a list, which may be left out and is never printed.
pub(super) const SPARE_TYPE: Directive = Directive {
    name: "SpareType",
    parse: |p, draft, items| {
        if p.eat(",") { p.ty().and_then(|ty| p.give_types(draft, items[0], &[ty])) } else { Ok(()) }
    },
    print: |_, _, _| {},
};

/// The attributes of a `vector.outerproduct`, which show even the default kind if there is an accumulator.
pub(super) const ACCUMULATION: Directive = Directive {
    name: "Accumulation",
    parse: |p, draft, _| p.attr_dict(&mut draft.new),
    print: |p, op, items| {
        let ir = p.ir;
        let Some(kind) = p.attr_of(op, items[1]).filter(|_| !p.values_of(op, items[0]).is_empty()) else {
            p.attr_dict(op, &[]);
            return;
        };
        let others = ir.as_dict(ir.dict(op)).unwrap_or_default().iter().copied();
        p.text(" ").attr(ir.dict_attr(others.chain([(ir.name("kind"), kind)])));
    },
};

/// `%mask { op } : vector<4xi1> -> f32`, on one line. The results of the op have no names, and its yield is implied.
pub(super) const MASK: Syntax = Syntax { parse: parse_mask, print: print_mask };

fn parse_mask(p: &mut Parser, _: &'static OpDecl) -> Result<NewOp> {
    let (mask, passthru) = (p.operand()?, p.eat(",").then(|| p.operand()).transpose()?);
    let region = p.region(&[])?;
    let last = |p: &Parser| p.ir.only_block(region).and_then(|block| p.ir.last_op(block));
    let written = last(p);
    p.terminate(region, Yield::DECL);
    if let Some((inner, exit)) = written.zip(last(p)).filter(|(inner, exit)| inner != exit) {
        let results = p.ir.results(inner).to_vec();
        p.ir.set_group(exit, "values", &results);
    }
    let mut new = Mask::new(mask, passthru).regions([region]);
    p.attr_dict(&mut new)?;
    let ty = p.expect(":").and_then(|()| p.ty())?;
    p.expect_type(mask, ty)?;
    Ok(new.results(p.arrow_types()?))
}

fn print_mask(p: &mut Printer, op: Op) {
    let (ir, Mask { mask, results, .. }) = (p.ir, View::read(p.ir, op));
    let (inner, exit) = masking::contents(ir, op).expect("the verifier has checked the region");
    p.text(" ").values(ir.operands(op)).text(" { ").bare_op(inner.unwrap_or(exit)).text(" }");
    p.attr_dict(op, &[]).text(" : ").ty(ir.ty(mask));
    if !results.is_empty() {
        p.text(" -> ").result_types(&ir.types(&results));
    }
}
