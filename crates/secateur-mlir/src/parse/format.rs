//! Reading an op by the steps of its format string.

use secateur_ir::{Arity, Attr, Result, Traits, Type};

use super::{Draft, Parser};
use crate::Item;
use crate::syntax::{Element, Step};

impl Parser<'_> {
    pub(super) fn steps(&mut self, steps: &[Step], draft: &mut Draft) -> Result {
        for step in steps {
            match step.element {
                Element::Literal(token) => self.expect(token)?,
                Element::Nothing | Element::Newline => {}
                Element::Item(item) => self.item(item, draft)?,
                Element::Flag(slot) => draft.new.set_slot(slot, Some(Attr::UNIT)),
                Element::Qualified(slot) => draft.new.set_slot(slot, Some(self.attr()?)),
                Element::Types(item) => self.item_types(item, draft)?,
                Element::FunctionalType(inputs, results) => {
                    let (input_types, result_types) = self.function_type()?;
                    self.give_types(draft, inputs, &input_types)?;
                    self.give_types(draft, results, &result_types)?;
                }
                Element::AttrDict { keyword: false } => self.attr_dict(&mut draft.new)?,
                Element::AttrDict { keyword: true } => self.keyword_attr_dict(&mut draft.new)?,
                Element::Optional { ref then, ref otherwise, .. } => {
                    let chosen = if self.starts(then, draft) { then } else { otherwise };
                    if !chosen.is_empty() {
                        self.steps(chosen, draft)?;
                    }
                }
                Element::Custom(directive, ref items) => (directive.parse)(self, draft, items)?,
            }
        }
        Ok(())
    }

    /// Whether the first of `steps` comes next.
    #[inline]
    fn starts(&self, steps: &[Step], draft: &Draft) -> bool {
        match steps[0].element {
            Element::Literal(token) => self.next_is(token),
            Element::Nothing | Element::Newline => self.starts(&steps[1..], draft),
            Element::Item(Item::Attr(slot)) => self.next_is_spelled(&draft.new.decl.attrs[slot].rule),
            Element::Item(Item::Regions(_)) => self.next_is_brace(),
            Element::Item(Item::Edges(_)) => self.next_is("^"),
            Element::Item(_) => self.next_is("%") && !self.next_is_definition(),
            Element::Types(_) => self.next_is_type(),
            Element::Qualified(_) => self.next_is("#"),
            _ => {
                panic!("an optional group of '{}' starts with something that cannot be recognised", draft.new.decl.name)
            }
        }
    }

    /// Whether the `%` that comes next starts the next op, as after a bare `return` in the middle of a block.
    fn next_is_definition(&self) -> bool {
        let name = self.peek_name().map_or(0, <[u8]>::len);
        self.byte(super::lexer::skip_space(self.text, self.pos + 1 + name)) == b'='
    }

    #[inline]
    fn item(&mut self, item: Item, draft: &mut Draft) -> Result {
        let (decl, start) = (draft.new.decl, draft.new.operands.len());
        match item {
            Item::Operands(group)
                if decl.operands[group].arity == Arity::One || decl.operands[group].arity == Arity::Maybe =>
            {
                if decl.operands[group].arity == Arity::One || self.next_is("%") {
                    draft.new.operands.push(self.operand()?);
                }
            }
            Item::Operands(_) | Item::AllOperands => self.each_operand(|value| draft.new.operands.push(value))?,
            _ => return self.other_item(item, draft),
        }
        draft.close_operands(item, start);
        Ok(())
    }

    fn other_item(&mut self, item: Item, draft: &mut Draft) -> Result {
        let (decl, new) = (draft.new.decl, &mut draft.new);
        match item {
            Item::Attr(slot) => self.spelled_attr(&decl.attrs[slot].rule).map(|attr| new.set_slot(slot, Some(attr))),
            Item::Regions(_) if decl.traits.contains(Traits::OWNS_BODY) => {
                self.body(decl, &[]).map(|body| new.body = Some(body))
            }
            Item::Regions(group) => self.repeated(decl.regions[group].arity, "{", |p| {
                let region = p.region(&[])?;
                decl.terminator.into_iter().for_each(|terminator| p.terminate(region, terminator));
                new.regions.push(region);
                Ok(())
            }),
            Item::Edges(group) => {
                self.repeated(decl.edges[group].arity, "^", |p| p.edge().map(|edge| new.edges.push(edge)))
            }
            _ => panic!("the format of '{}' spells results, and not their types", decl.name),
        }
    }

    fn repeated(&mut self, arity: Arity, first: &str, mut read: impl FnMut(&mut Self) -> Result) -> Result {
        match arity {
            Arity::One => read(self),
            _ if !self.next_is(first) => Ok(()),
            Arity::Maybe => read(self),
            Arity::Many => self.separated(read),
        }
    }

    #[inline]
    fn item_types(&mut self, item: Item, draft: &mut Draft) -> Result {
        let results = draft.new.decl.results;
        let count = match item {
            Item::Results(group) if results[group].arity == Arity::One => Some(1),
            Item::Results(_) | Item::AllResults => (!self.next_is_type()).then_some(0),
            _ => Some(draft.operands(item).len()),
        };
        match count {
            Some(0) => self.give_types(draft, item, &[]),
            Some(1) => self.ty().and_then(|ty| self.give_types(draft, item, &[ty])),
            _ => self.types().and_then(|types| self.give_types(draft, item, &types)),
        }
    }

    /// Gives the results of `item` these types, or checks that its operands have them.
    #[inline]
    pub fn give_types(&mut self, draft: &mut Draft, item: Item, types: &[Type]) -> Result {
        if let Item::Results(_) | Item::AllResults = item {
            draft.set_results(item, types);
            return Ok(());
        }
        self.expect_types(draft.operands(item), types)
    }
}
