//! The layouts and the window of a convolution.

use secateur_ir::{Attr, Int, Op, Result, Scalar, Type, ensure};
use secateur_mlir::{CustomSyntax, Directive, Draft, Item, Parser, Printer, Writer};

use crate::stablehlo::attrs::{self, CONV};

/// The two dimensions of the input, the kernel and the output that are not spatial. They are stored as -1 and -2.
const LETTERS: [[&str; 2]; 3] = [["b", "f"], ["i", "o"], ["b", "f"]];
const BEFORE_LAYOUT: [&str; 3] = ["", "x", "->"];

/// `<[b, 0, f]x[0, i, o]->[b, 0, f]>`.
pub const LAYOUTS: CustomSyntax = CustomSyntax {
    parse: |p| p.between("<", ">", parse_layouts),
    print: |w, layouts| _ = print_layouts(w.text("<"), layouts).text(">"),
};

/// The same, without the angle brackets.
pub const BARE_LAYOUTS: Directive = Directive {
    name: "Layouts",
    parse: |p, draft, items| parse_layouts(p).map(|all| draft.set_attr(items[0], attrs::structured(p.cx, &CONV, all))),
    print: |p, op, items| {
        let layouts = p.attr_of(op, items[0]).map_or(&[][..], |attr| attrs::params(p.cx, attr));
        print_layouts(p, layouts);
    },
};

fn parse_layouts(p: &mut Parser) -> Result<Vec<Attr>> {
    let layout = |(before, letters): (&str, [&str; 2])| {
        if !before.is_empty() {
            p.expect(before)?;
        }
        let roles = p.list("[", "]", |p| match letters.iter().position(|letter| p.eat(letter)) {
            Some(at) => Ok(-1 - at as i64),
            None => p.count().map(i64::from),
        })?;
        let mut sorted = roles.clone();
        sorted.sort_unstable();
        ensure!(
            sorted.into_iter().eq(-2..(roles.len() as i64 - 2).max(0)),
            "a layout must name '{}', '{}' and each spatial dimension once",
            letters[0],
            letters[1]
        );
        Ok(p.cx.dense_array_attr(Type::I64, roles))
    };
    BEFORE_LAYOUT.into_iter().zip(LETTERS).map(layout).collect()
}

fn print_layouts<'w, 'a>(w: &'w mut Writer<'a>, layouts: &[Attr]) -> &'w mut Writer<'a> {
    for ((before, letters), &layout) in BEFORE_LAYOUT.into_iter().zip(LETTERS).zip(layouts) {
        let roles = attrs::numbers(w.cx, layout);
        w.text(before).text("[");
        w.list(roles, |w, &role| if role < 0 { w.text(letters[(-1 - role) as usize]) } else { w.int(role) }).text("]");
    }
    w
}

/// `stride = [2], pad = [[1, 1]]`: those of the five attributes that are there, under these keys.
pub const WINDOW: Directive = Directive { name: "Window", parse: parse_window, print: print_window };
const KEYS: [&str; 5] = ["stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"];

fn parse_window(p: &mut Parser, draft: &mut Draft, items: &[Item]) -> Result {
    while !p.next_is("}") {
        let found = KEYS.into_iter().zip(items).find(|&(key, &item)| draft.attr(item).is_none() && p.eat(key));
        let Some((key, &Item::Attr(slot))) = found else {
            return Err(p.unexpected("a property of the window that has not been given yet"));
        };
        p.expect("=")?;
        let value = if key == "pad" { parse_pairs(p)? } else { p.spelled_attr(&draft.new.decl.attrs[slot].rule)? };
        draft.new.set_slot(slot, Some(value));
        p.eat(",");
    }
    Ok(())
}

fn parse_pairs(p: &mut Parser) -> Result<Attr> {
    let pair = |p: &mut Parser| Ok([p.integer()?, p.expect(",").and_then(|()| p.integer())?]);
    let pairs = p.list("[", "]", |p| p.between("[", "]", pair))?;
    let ty = p.cx.tensor_type(&[Some(pairs.len() as i64), Some(2)], Type::I64);
    Ok(p.cx.dense_attr(ty, pairs.into_iter().flatten().map(|size| Scalar::Int(Int::new(64, size)))))
}

fn print_window(p: &mut Printer, op: Op, items: &[Item]) {
    let ir = p.ir;
    let present = KEYS.into_iter().zip(items).filter_map(|(key, &item)| match item {
        Item::Attr(slot) => Some((key, &ir.decl(op).attrs[slot].rule, ir.slot(op, slot)?)),
        _ => None,
    });
    Writer::list(p, present, |w, (key, rule, value)| {
        let Some(sizes) = ir.elements(value) else { return w.text(key).text(" = ").spelled_attr(rule, value) };
        let count = ir.attr_type(value).and_then(|ty| ir.element_count(ty)).unwrap_or(0);
        w.text(key).text(" = [");
        w.list((0..count).step_by(2), |w, low| {
            w.text("[").list([low, low + 1], |w, at| w.scalar(&sizes.get(at), Type::I64)).text("]")
        })
        .text("]")
    });
}
