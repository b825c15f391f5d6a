//! Complex constants: the `[re, im]` of `complex.constant`, and the attribute `#complex.number`.

use secateur_ir::{Attr, AttrKind, Context, CustomDecl, Float, Result, Type, TypeKind, ensure};
use secateur_mlir::{CustomSyntax, Parser, Writer};

use super::part_type;

/// `#complex.number<:f32 1.0, 0.0> : complex<f32>`. Its parameters are its two parts.
pub(super) static NUMBER: CustomDecl =
    CustomDecl { name: "complex.number", interfaces: &[&CustomSyntax { parse, print }] };

fn parse(p: &mut Parser) -> Result<Vec<Attr>> {
    p.expect("<")?;
    p.expect(":")?;
    let part = p.ty()?;
    ensure!(p.cx.float_format(part).is_some(), "the parts of a complex number must be floats");
    let re = p.scalar(part)?;
    p.expect(",")?;
    let im = p.scalar(part)?;
    p.expect(">")?;
    if p.eat(":") {
        ensure!(part_type(p.cx, p.ty()?) == Some(part), "expected the type 'complex<{}>'", p.cx.show(part));
    }
    Ok([re, im].into_iter().filter_map(|scalar| p.cx.splat_attr(part, scalar)).collect())
}

fn print(w: &mut Writer, parts: &[Attr]) {
    let part = w.cx.attr_type(parts[0]).expect("a float has a type");
    let whole = w.cx.intern_type(TypeKind::Complex(part));
    w.text("<:").ty(part).text(" ").list(parts, |w, &part| w.bare_attr(part)).text("> : ").ty(whole);
}

/// Whether `complex.constant` can produce `value` as a `ty`.
pub(super) fn is_constant(cx: &Context, value: Attr, ty: Type) -> bool {
    let fits = |&part: &Attr| match cx[part] {
        AttrKind::Int(_, own) | AttrKind::Float(_, own) => Some(own) == part_type(cx, ty),
        _ => false,
    };
    cx.as_array(value).is_some_and(|parts| parts.len() == 2 && parts.iter().all(fits))
}

/// The real and the imaginary part of a constant.
pub(super) fn parts(cx: &Context, constant: Option<Attr>) -> Option<[Float; 2]> {
    let &[re, im] = cx.as_array(constant?)? else { return None };
    if let (AttrKind::Float(re, _), AttrKind::Float(im, _)) = (&cx[re], &cx[im]) { Some([*re, *im]) } else { None }
}

/// The constant of type `ty` that has these parts.
pub(super) fn from_parts(cx: &Context, ty: Type, parts: [Float; 2]) -> Option<Attr> {
    let ty = part_type(cx, ty)?;
    Some(cx.array_attr(parts.map(|part| cx.intern_attr(AttrKind::Float(part, ty)))))
}
