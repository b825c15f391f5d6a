//! Attributes of the form `<key = value, ...>`.

use secateur_ir::rule::AttrRule;
use secateur_ir::{Attr, CustomDecl, Result, ensure, interface};
use secateur_mlir::{CustomSyntax, Parser, Writer};

use crate::stablehlo::attrs;

/// The name and the rule of each field, in the order in which they are written.
pub type Fields = &'static [(&'static str, AttrRule)];

pub fn parse(p: &mut Parser, fields: Fields) -> Result<Vec<Attr>> {
    let mut given = vec![None; fields.len()];
    p.expect("<")?;
    while !p.eat(">") {
        let at = (0..fields.len()).find(|&at| given[at].is_none() && p.eat(fields[at].0));
        let at = at.ok_or_else(|| p.unexpected("a field that has not been given yet"))?;
        p.expect("=")?;
        let ((name, rule), value) = (&fields[at], p.spelled_attr(&fields[at].1)?);
        ensure!(rule.admits(p.cx, value), "the field '{name}' must be {}", rule.description());
        given[at] = Some(value);
        if !p.next_is(">") {
            p.expect(",")?;
        }
    }
    let or_default = |((name, rule), value): (&(&str, AttrRule), Option<Attr>)| {
        value.or_else(|| Some(rule.default?(p.cx))).ok_or_else(|| p.expected(&format!("the field '{name}'")))
    };
    fields.iter().zip(given).map(or_default).collect()
}

pub fn print(w: &mut Writer, fields: Fields, values: &[Attr]) {
    let cx = w.cx;
    let shown = fields.iter().zip(values).filter(|((_, rule), value)| !rule.is_default(cx, **value));
    w.text("<").list(shown, |w, ((name, rule), &value)| w.text(name).text(" = ").spelled_attr(rule, value)).text(">");
}

fn syntax(decl: &CustomDecl) -> &'static CustomSyntax {
    interface::find(decl.interfaces).next().expect("each attribute of the dialect has a syntax")
}

/// Takes an attribute of kind `decl` that is written without its name.
pub fn parse_unnamed(p: &mut Parser, decl: &'static CustomDecl) -> Result<Attr> {
    if p.next_is("#") { p.attr() } else { Ok(attrs::structured(p.cx, decl, (syntax(decl).parse)(p)?)) }
}

pub fn print_unnamed(w: &mut Writer, decl: &CustomDecl, attr: Attr) {
    (syntax(decl).print)(w, attrs::params(w.cx, attr));
}
