//! Operands and attributes with a spelling of their own.

use secateur_ir::rule::{I64_LIST, Spelling};
use secateur_ir::{Attr, Body, NewOp, Op, OpDecl, Result, Type, Values};
use secateur_mlir::{Directive, Draft, Item, Names, Parser, Printer, Spellable, Syntax, Writer};

use super::record;
use crate::stablehlo::attrs::{self, DOT, DOT_ALGORITHM, PRECISION};

/// A case of an enumeration, as a bare keyword.
pub const CASE: Directive = Directive {
    name: "Case",
    parse: |p, draft, items| {
        let cases = enumeration(draft.new.decl, items[0]);
        p.enum_value(cases).map(|case| draft.set_attr(items[0], p.cx.enum_attr(cases, case)))
    },
    print: |p, op, items| {
        let (cases, case) = (enumeration(p.ir.decl(op), items[0]), p.ir.enum_value(p.attr_of(op, items[0])));
        p.enum_value(cases, case);
    },
};

fn enumeration(decl: &OpDecl, item: Item) -> &'static secateur_ir::EnumDecl {
    match item {
        Item::Attr(slot) if let Spelling::Enum(cases) = decl.attrs[slot].rule.spelling => cases,
        _ => panic!("{item:?} of '{}' is not an enumeration", decl.name),
    }
}

/// All operands, each with a comma after it.
pub const LEADING_OPERANDS: Directive = Directive {
    name: "Operands",
    parse: |p, draft, _| {
        let mut operands = Values::new();
        while p.next_is("%") {
            operands.push(p.operand()?);
            p.expect(",")?;
        }
        // StableHLO's own printer leaves one more after a lone operand.
        p.eat(",");
        draft.set_operands(Item::AllOperands, &operands);
        Ok(())
    },
    print: |p, op, _| _ = p.values(p.ir.operands(op)).text(","),
};

/// `[0:4, 1:8:2]`: the start, the limit and any stride in each dimension.
pub const RANGES: Directive = Directive {
    name: "Ranges",
    parse: |p, draft, items| {
        let ranges = p.list("[", "]", |p| {
            let (start, limit) = (p.integer()?, p.expect(":").and_then(|()| p.integer())?);
            Ok([start, limit, if p.eat(":") { p.integer()? } else { 1 }])
        })?;
        for (at, &item) in items.iter().enumerate() {
            draft.set_attr(item, p.cx.dense_array_attr(Type::I64, ranges.iter().map(|range| range[at])));
        }
        Ok(())
    },
    print: |p, op, items| {
        let [starts, limits, strides] = [0, 1, 2].map(|at| attrs::numbers(p.cx, required(p, op, items[at])));
        p.text("[").list(starts.iter().zip(limits).zip(strides), |p, ((&start, &limit), &stride)| {
            let p = p.int(start).text(":").int(limit);
            if stride == 1 { p } else { p.text(":").int(stride) }
        });
        p.text("]");
    },
};

fn required(p: &Printer, op: Op, item: Item) -> Attr {
    p.attr_of(op, item).expect("the verifier has checked that the attribute is there")
}

/// `e5m10`: the bits of an exponent and of a mantissa.
pub const FLOAT_FORMAT: Directive = Directive {
    name: "FloatFormat",
    parse: |p, draft, items| {
        let word = String::from_utf8_lossy(p.peek_keyword());
        let bits = word.strip_prefix('e').and_then(|bits| bits.split_once('m'));
        let bits = bits.and_then(|(exponent, mantissa)| Some([exponent.parse::<i32>().ok()?, mantissa.parse().ok()?]));
        for (&item, bits) in items.iter().zip(bits.ok_or_else(|| p.unexpected("a format such as 'e5m10'"))?) {
            draft.set_attr(item, p.cx.int_attr(Type::I32, bits.into()));
        }
        p.keyword().map(drop)
    },
    print: |p, op, items| {
        let [exponent, mantissa] = [0, 1].map(|at| required(p, op, items[at]));
        p.text("e").bare_attr(exponent).text("m").bare_attr(mantissa);
    },
};

/// `[DEFAULT, HIGH]`.
pub const PRECISION_LIST: Directive = Directive {
    name: "Precisions",
    parse: |p, draft, items| parse_precisions(p).map(|all| draft.set_attr(items[0], all)),
    print: |p, op, items| {
        let precisions = required(p, op, items[0]);
        print_precisions(p, precisions);
    },
};

fn parse_precisions(p: &mut Parser) -> Result<Attr> {
    Ok(p.cx.array_attr(p.list("[", "]", |p| Ok(p.cx.enum_attr(&PRECISION, p.enum_value(&PRECISION)?)))?))
}

fn print_precisions(w: &mut Writer, precisions: Attr) {
    let cx = w.cx;
    let cases = cx.as_array(precisions).unwrap_or_default();
    w.text("[").list(cases, |w, &case| w.enum_value(&PRECISION, cx.enum_value(case))).text("]");
}

/// `batching_dims = [0] x [0], contracting_dims = [2] x [1]`, then any precisions and any algorithm.
pub const CONTRACTION: Directive =
    Directive { name: "Contraction", parse: parse_contraction, print: print_contraction };

fn parse_contraction(p: &mut Parser, draft: &mut Draft, items: &[Item]) -> Result {
    let pair = |p: &mut Parser, key| -> Result<[Attr; 2]> {
        let lhs = p.expect(key).and_then(|()| p.between("=", "x", |p| p.spelled_attr(&I64_LIST)))?;
        Ok([lhs, p.spelled_attr(&I64_LIST)?])
    };
    let batching = match p.next_is("batching_dims") {
        true => pair(p, "batching_dims").and_then(|pair| p.expect(",").map(|()| pair))?,
        false => [p.cx.dense_array_attr(Type::I64, []); 2],
    };
    let dims = [batching, pair(p, "contracting_dims")?];
    draft.set_attr(items[0], attrs::structured(p.cx, &DOT, dims.as_flattened()));
    let mut more = p.eat(",");
    if more && p.eat("precision") {
        draft.set_attr(items[1], p.expect("=").and_then(|()| parse_precisions(p))?);
        more = p.eat(",");
    }
    if more {
        p.expect("algorithm").and_then(|()| p.expect("="))?;
        draft.set_attr(items[2], record::parse_unnamed(p, &DOT_ALGORITHM)?);
    }
    Ok(())
}

fn print_contraction(p: &mut Printer, op: Op, items: &[Item]) {
    let (cx, dims) = (p.cx, attrs::params(p.cx, required(p, op, items[0])));
    let pair = |w: &mut Writer, key, pair: &[Attr], end| {
        w.text(key).spelled_attr(&I64_LIST, pair[0]).text(" x ").spelled_attr(&I64_LIST, pair[1]).text(end);
    };
    if dims[..2].iter().any(|&batching| !attrs::numbers(cx, batching).is_empty()) {
        pair(p, "batching_dims = ", dims, ", ");
    }
    pair(p, "contracting_dims = ", &dims[2..], "");
    if let Some(precisions) = p.attr_of(op, items[1]) {
        print_precisions(p.text(", precision = "), precisions);
    }
    if let Some(algorithm) = p.attr_of(op, items[2]) {
        record::print_unnamed(p.text(", algorithm = "), &DOT_ALGORITHM, algorithm);
    }
}

/// A constant's value, which gives its type. One that is quantized has a type of its own, and needs the generic form.
pub const CONSTANT: Syntax = Syntax {
    parse: parse_constant,
    print: |p, op| {
        let value = required(p, op, Item::Attr(0));
        p.attr_dict(op, &["value"]).text(" ").attr(value);
    },
};

pub const HAS_TYPE_OF_VALUE: Spellable = Spellable(|ir, op| value_type(ir, op) == Some(ir.ty(ir.result(op))));

/// `%c` for integers, and `%cst` for the rest.
pub const CONSTANT_NAME: Names = Names {
    results: |ir, op, name| match ir.int_width(ir.element(ir.ty(ir.result(op)))) {
        Some(_) => name(ir.result(op), format_args!("c")),
        None => name(ir.result(op), format_args!("cst")),
    },
    ..Names::NONE
};

fn value_type(ir: &Body, op: Op) -> Option<Type> {
    ir.attr_type(ir.slot(op, 0)?)
}

fn parse_constant(p: &mut Parser, decl: &'static OpDecl) -> Result<NewOp> {
    let mut new = NewOp::new(decl);
    if p.eat("(") {
        p.expect(")")?;
        if p.next_is("<") {
            p.between("<", ">", |p| p.attr_dict(&mut new))?;
        }
        p.attr_dict(&mut new).and_then(|()| p.expect(":"))?;
        return Ok(new.results(p.function_type()?.1));
    }
    let value = p.attr_dict(&mut new).and_then(|()| p.attr())?;
    new.set_slot(0, Some(value));
    Ok(new.result(p.cx.attr_type(value).ok_or_else(|| p.expected("the elements of a tensor"))?))
}
