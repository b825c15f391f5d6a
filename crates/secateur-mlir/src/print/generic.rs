//! The generic form of an op.

use secateur_ir::{Arity, Attr, Foreign, List, Op, Traits, Type, Values};

use super::{Printer, RegionStyle};
use crate::syntax::SEGMENT_SIZES;
use crate::{EdgeSizes, NoProperties};

impl Printer<'_> {
    /// Writes the generic form of `op`, from its name in quotes to its type.
    pub fn generic_op(&mut self, op: Op) {
        let ir = self.ir;
        let inputs: Values = ir.inputs(op).collect();
        let (operand_types, result_types) = (ir.types(&inputs), ir.types(ir.results(op)));
        if self.collector.is_some() {
            // The order in which `mlir-opt` looks for aliases.
            let properties = if ir.is::<Foreign>(op) { ir.slots(op) } else { &[] };
            self.generic_regions(op).function_type(&operand_types, &result_types);
            let (mut attrs, dict) = (self.properties(op), ir.as_dict(ir.dict(op)).unwrap_or_default());
            attrs.extend(dict.iter().map(|&(key, attr)| (&ir[key], attr)));
            attrs.sort_by_key(|&(key, _)| key);
            self.entries(attrs).list(properties.iter().flatten(), |w, &attr| w.attr(attr));
            return;
        }
        let foreign_name = ir.slot(op, 0).filter(|_| ir.is::<Foreign>(op)).and_then(|name| ir.as_str(name));
        self.string(foreign_name.map_or(ir.decl(op).name.as_bytes(), |name| &ir[name]));
        self.text("(").values(&inputs).text(")");
        if let edges @ [_, ..] = ir.edges(op) {
            self.text("[").list(edges, |p, &edge| p.label(ir.target(edge))).text("]");
        }
        let has_properties = ir.interface::<NoProperties>(op).is_none();
        if let Some(properties) = foreign_name.and(ir.slot(op, 1)) {
            self.text(" <").attr(properties).text(">");
        } else if has_properties && let properties @ [_, ..] = &self.properties(op)[..] {
            self.text(" <").entries(properties.iter().copied()).text(">");
        }
        self.generic_regions(op);
        if !has_properties {
            self.attr_dict(op, &[]);
        } else if ir.dict(op) != Attr::EMPTY_DICT {
            self.text(" ").attr(ir.dict(op));
        }
        self.text(" : ").function_type(&operand_types, &result_types);
    }

    fn generic_regions(&mut self, op: Op) -> &mut Self {
        match self.ir.regions(op) {
            _ if self.ir.has(op, Traits::OWNS_BODY) => self.text(" (").body(op, RegionStyle::GENERIC).text(")"),
            [] => self,
            regions => self.text(" (").list(regions, |p, &region| p.region(region, RegionStyle::GENERIC)).text(")"),
        }
    }

    /// The declared attributes of a known op, sorted, with those that say how its operands are grouped.
    fn properties<'k>(&self, op: Op) -> List<(&'k [u8], Attr)> {
        let (ir, decl, mut properties) = (self.ir, self.ir.decl(op), List::new());
        for (slot, field) in decl.attrs.iter().enumerate().filter(|_| !ir.is::<Foreign>(op)) {
            let implied = || field.rule.default.filter(|_| field.rule.always_present).map(|default| default(ir));
            properties.extend(ir.slot(op, slot).or_else(implied).map(|attr| (field.key().as_bytes(), attr)));
        }
        properties.extend(ir.slot(op, decl.attrs.len()).map(|sizes| (SEGMENT_SIZES.as_bytes(), sizes)));

        let edges = ir.edges(op);
        let sizes = |group| {
            edges[Arity::range(decl.edges, group, edges.len())].iter().map(|&edge| ir.edge_args(edge).len() as i64)
        };
        if decl.edges.len() > 1 {
            let groups = decl.operands.iter().map(|_| 1).chain((0..decl.edges.len()).map(|group| sizes(group).sum()));
            properties.push((SEGMENT_SIZES.as_bytes(), ir.dense_array_attr(Type::I32, groups)));
        }
        if let Some(EdgeSizes(key)) = decl.interface() {
            properties.push((key.as_bytes(), ir.dense_array_attr(Type::I32, sizes(decl.edges.len() - 1))));
        }
        properties.sort_by_key(|&(key, _)| key);
        properties
    }
}
