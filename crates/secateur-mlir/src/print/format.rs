//! Writing an op by the steps of its format string.

use secateur_ir::{Arity, Attr, Edge, Op, Region, Traits, Value};

use super::{Printer, RegionStyle};
use crate::Item;
use crate::syntax::{Element, Format, Step};

impl<'a> Printer<'a> {
    pub(super) fn steps(&mut self, op: Op, format: &Format, steps: &[Step]) {
        let ir = self.ir;
        for step in steps {
            if step.space {
                self.text(" ");
            }
            match step.element {
                Element::Literal(token) => _ = self.text(token),
                Element::Nothing | Element::Flag(_) => {}
                Element::Newline => _ = self.newline(),
                Element::Item(item @ (Item::Operands(_) | Item::AllOperands)) => {
                    _ = self.values(self.values_of(op, item))
                }
                Element::Item(item) => self.item(op, item),
                Element::Qualified(slot) => {
                    self.attr_of(op, Item::Attr(slot)).into_iter().for_each(|attr| _ = self.attr(attr))
                }
                Element::Types(item) => _ = self.types_of(self.values_of(op, item)),
                Element::FunctionalType(inputs, results) => {
                    self.function_type(&ir.types(self.values_of(op, inputs)), &ir.types(self.values_of(op, results)));
                }
                Element::AttrDict { keyword: false } => _ = self.attr_dict(op, &format.spelled),
                Element::AttrDict { keyword: true } => _ = self.keyword_attr_dict(op, &format.spelled),
                Element::Optional { anchor, ref then, ref otherwise } => {
                    let chosen = if self.is_present(op, anchor) { then } else { otherwise };
                    if !chosen.is_empty() {
                        self.steps(op, format, chosen);
                    }
                }
                Element::Custom(directive, ref items) => (directive.print)(self, op, items),
            }
        }
    }

    /// The operands or results that `item` names.
    #[inline]
    pub fn values_of(&self, op: Op, item: Item) -> &'a [Value] {
        let ir = self.ir;
        match item {
            Item::Operands(group) => &ir.operands(op)[ir.operand_range(op, group)],
            Item::AllOperands => ir.operands(op),
            Item::Results(group) => &ir.results(op)[Arity::range(ir.decl(op).results, group, ir.results(op).len())],
            Item::AllResults => ir.results(op),
            _ => &[],
        }
    }

    /// The attribute that `item` names, or its default.
    pub fn attr_of(&self, op: Op, item: Item) -> Option<Attr> {
        let Item::Attr(slot) = item else { return None };
        self.ir.slot(op, slot).or_else(|| self.ir.decl(op).attrs[slot].rule.default.map(|default| default(self.ir)))
    }

    /// The regions that `item` names.
    pub fn regions_of(&self, op: Op, item: Item) -> &'a [Region] {
        let regions = self.ir.regions(op);
        if let Item::Regions(group) = item {
            &regions[Arity::range(self.ir.decl(op).regions, group, regions.len())]
        } else {
            &[]
        }
    }

    /// The edges that `item` names.
    pub fn edges_of(&self, op: Op, item: Item) -> &'a [Edge] {
        let edges = self.ir.edges(op);
        if let Item::Edges(group) = item {
            &edges[Arity::range(self.ir.decl(op).edges, group, edges.len())]
        } else {
            &[]
        }
    }

    #[inline]
    fn is_present(&self, op: Op, item: Item) -> bool {
        let ir = self.ir;
        match item {
            Item::Attr(slot) => {
                ir.slot(op, slot).is_some_and(|attr| !ir.decl(op).attrs[slot].rule.is_default(ir, attr))
            }
            Item::Regions(_) => {
                ir.has_body(op) || self.regions_of(op, item).iter().any(|&region| ir.entry(region).is_some())
            }
            Item::Edges(_) => !self.edges_of(op, item).is_empty(),
            _ => !self.values_of(op, item).is_empty(),
        }
    }

    fn item(&mut self, op: Op, item: Item) {
        let ir = self.ir;
        match item {
            Item::Attr(slot) => self
                .attr_of(op, item)
                .into_iter()
                .for_each(|attr| _ = self.spelled_attr(&ir.decl(op).attrs[slot].rule, attr)),
            Item::Regions(_) if ir.has(op, Traits::OWNS_BODY) => _ = self.body(op, RegionStyle::FULL),
            Item::Regions(_) => {
                _ = self.list(self.regions_of(op, item), |p, &region| {
                    p.region(region, RegionStyle::FULL.implicit_terminator())
                })
            }
            _ => _ = self.list(self.edges_of(op, item), |p, &edge| p.edge(edge)),
        }
    }
}
