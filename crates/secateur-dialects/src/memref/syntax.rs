//! The pieces of syntax that a format string cannot say.

use secateur_ir::{Attr, AttrKind, Body, Context, NewOp, Op, OpDecl, Result, Type, Value, Values, View, ensure};
use secateur_mlir::{Directive, Draft, Item, Names, Parser, Printer, RegionStyle, Syntax};

use super::{AllocaScopeReturn, ExtractStridedMetadata};

/// `-> (f32) { ... }`
pub(super) const ALLOCA_SCOPE: Syntax = Syntax {
    parse: |p, decl| {
        let types = p.arrow_types()?;
        let mut new = NewOp::new(decl).results(types).regions([p.terminated_region(&[], AllocaScopeReturn::DECL)?]);
        p.attr_dict(&mut new).map(|()| new)
    },
    print: |p, op| {
        let (results, body) = (p.ir.results(op), p.ir.regions(op)[0]);
        p.text(" ");
        if !results.is_empty() {
            p.text(" -> (").types_of(results).text(")");
        }
        p.text(" ").region(body, RegionStyle::BODY.implicit_terminator()).attr_dict(op, &[]);
    },
};

/// The type of the elements that a global of type `memref` starts with.
pub(super) fn contents_type(cx: &Context, memref: Type) -> Option<Type> {
    Some(cx.tensor_type(cx.shape(memref)?, cx.element(memref)))
}

/// `memref<2xi32> = dense<[1, 2]>`
pub(super) const CONTENTS: Directive = Directive {
    name: "Contents",
    parse: |p, draft, items| {
        let ty = p.ty()?;
        draft.set_attr(items[0], p.cx.type_attr(ty));
        if p.eat("=") {
            let value = if p.eat("uninitialized") { Attr::UNIT } else { p.attr_of_type(contents_type(p.cx, ty))? };
            draft.set_attr(items[1], value);
        }
        Ok(())
    },
    print: |p, op, items| {
        p.attr(p.attr_of(op, items[0]).expect("a global has a type"));
        match p.attr_of(op, items[1]) {
            None => {}
            Some(Attr::UNIT) => _ = p.text(" = uninitialized"),
            Some(value) => _ = p.text(" = ").bare_attr(value),
        }
    },
};

/// A directive that spells `false` and `true` with two keywords.
macro_rules! either {
    ($name:literal, $no:literal, $yes:literal) => {
        Directive {
            name: $name,
            parse: |p, draft, items| parse_either(p, draft, items[0], $no, $yes),
            print: |p, op, items| _ = p.text(if p.attr_of(op, items[0]) == Some(Attr::TRUE) { $yes } else { $no }),
        }
    };
}
pub(crate) const ACCESS: Directive = either!("Access", "read", "write");
pub(crate) const CACHE: Directive = either!("Cache", "instr", "data");

fn parse_either(p: &mut Parser, draft: &mut Draft, item: Item, no: &str, yes: &str) -> Result {
    let truth = p.eat(yes);
    if !truth && !p.eat(no) {
        return Err(p.expected(&format!("'{no}' or '{yes}'")));
    }
    draft.set_attr(item, truth.into());
    Ok(())
}

/// `(d0, d1) -> (d1, d0)`
pub(super) const BARE_MAP: Directive = Directive {
    name: "BareMap",
    parse: |p, draft, items| p.affine_map().map(|map| draft.set_attr(items[0], p.cx.map_attr(map))),
    print: |p, op, items| {
        let ir = p.ir;
        if let Some(AttrKind::Map(map)) = p.attr_of(op, items[0]).map(|attr| &ir[attr]) {
            p.affine_map(map);
        }
    },
};

pub(super) const METADATA_NAMES: Names = Names {
    results: |ir, op, name| {
        let ExtractStridedMetadata { base, offset, sizes, strides, .. } = View::read(ir, op);
        name(base, format_args!("base_buffer"));
        name(offset, format_args!("offset"));
        if let (Some(&size), Some(&stride)) = (sizes.first(), strides.first()) {
            name(size, format_args!("sizes"));
            name(stride, format_args!("strides"));
        }
    },
    ..Names::NONE
};

/// The operands of a `memref.dma_start`.
pub(super) struct Transfer<'a> {
    /// The source, the target and the tag, each followed by its indices.
    pub places: [&'a [Value]; 3],
    pub count: Value,
    pub stride: &'a [Value],
}

impl<'a> Transfer<'a> {
    /// `None` if the operands do not have this form.
    pub fn of(ir: &'a Body, op: Op) -> Option<Self> {
        let place = |operands: &'a [Value]| {
            let ty = Some(ir.ty(*operands.first()?)).filter(|&ty| ir.is_memref(ty))?;
            operands.split_at_checked(1 + ir.rank(ty)?)
        };
        let (source, rest) = place(ir.operands(op))?;
        let (target, rest) = place(rest)?;
        let (&count, rest) = rest.split_first()?;
        let (tag, stride) = place(rest)?;
        matches!(stride.len(), 0 | 2).then_some(Self { places: [source, target, tag], count, stride })
    }
}

/// `%source[%i], %target[%j], %count, %tag[%k], %stride, %per_stride : memref<...>, memref<...>, memref<...>`
pub(super) const DMA_START: Syntax = Syntax { parse: parse_dma_start, print: print_dma_start };

fn parse_dma_start(p: &mut Parser, decl: &'static OpDecl) -> Result<NewOp> {
    let (mut operands, mut places) = (Values::new(), Vec::new());
    p.separated(|p| {
        let value = p.operand()?;
        operands.push(value);
        if p.next_is("[") {
            let indices = p.between("[", "]", Parser::operands)?;
            places.push((value, indices.len()));
            operands.extend(indices);
        }
        Ok(())
    })?;
    let mut new = NewOp::new(decl).group(&operands);
    p.attr_dict(&mut new)?;
    p.expect(":")?;
    let types = p.types()?;
    ensure!(places.len() == 3 && types.len() == 3, "a transfer has a source, a target and a tag, each with a type");
    for ((memref, indices), ty) in places.into_iter().zip(types) {
        ensure!(p.cx.rank(ty) == Some(indices), "'{}' is not a memref of rank {indices}", p.cx.show(ty));
        p.expect_type(memref, ty)?;
    }
    Ok(new)
}

fn print_dma_start(p: &mut Printer, op: Op) {
    let Transfer { places, count, stride } = Transfer::of(p.ir, op).expect("the verifier has checked the operands");
    let place = |p: &mut Printer, place: &[Value]| _ = p.value(place[0]).text("[").values(&place[1..]).text("]");
    place(p.text(" "), places[0]);
    place(p.text(", "), places[1]);
    place(p.text(", ").value(count).text(", "), places[2]);
    if !stride.is_empty() {
        p.text(", ").values(stride);
    }
    p.attr_dict(op, &[]).text(" : ").types_of(&places.map(|place| place[0]));
}
