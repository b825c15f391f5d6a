//! What follows the keyword and flags of an instruction.

use secateur_dialects::ll::{self, Flags, Ty};
use secateur_ir::{Attr, Result, Type, Values, View};

use super::body::BodyReader;
use super::cursor::error;
use crate::instructions::Form;

const ORDERINGS: [&str; 6] = ["unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"];

impl BodyReader<'_, '_> {
    /// Fills in the op that has been begun.
    #[inline]
    pub(super) fn operands_of(&mut self, form: Form, flags: Flags) -> Result {
        if let attr @ Some(_) = self.flags_attr(flags) {
            self.new.set_slot(0, attr);
        }
        match form {
            Form::Load | Form::Store => self.access(form, flags),
            Form::Call => self.call(),
            Form::Gep => self.gep(),
            Form::Br => self.branch(),
            Form::Alloca => self.alloca(),
            Form::Binary => self.binary().map(|ty| self.gives(ty)),
            Form::Compare(predicates) => {
                let Some(predicate) = predicates.value(self.peek_word()) else { return self.expected("a predicate") };
                self.word();
                let predicate = self.int_attr(Type::I64, predicate.into());
                self.new.set_slot(1, Some(predicate));
                self.binary().map(|ty| self.gives(self.cx.with_element(ty, Type::I1)))
            }
            Form::Cast => self.operands(1).and_then(|()| self.expect_word("to")).and_then(|()| self.result_type()),
            Form::VaArg => self.operands(1).and_then(|()| self.expect(b',')).and_then(|()| self.result_type()),
            Form::Operands(count) => self.operands(count),
            Form::Ret if self.eat_word("void") => Ok(()),
            Form::Ret => self.operands(1),
            Form::Member(count) => self.member(count),
            Form::Shuffle => self.shuffle(),
            Form::CmpXchg | Form::AtomicRmw => self.atomic(form),
            Form::Fence => self.ordering(1),
            Form::Switch => self.switch(),
            Form::IndirectBr => self.operands(1).and_then(|()| self.expect(b',')).and_then(|()| self.edge_list()),
            Form::LandingPad => self.landing_pad(),
            Form::CatchSwitch | Form::Pad | Form::CatchRet | Form::CleanupRet => self.funclet(form),
        }
    }

    #[inline]
    fn gives(&mut self, ty: Type) {
        self.new.types.push(ty);
    }

    #[inline]
    fn result_type(&mut self) -> Result {
        self.value_type().map(|ty| self.gives(ty))
    }

    /// `count` operands with their types.
    #[inline]
    pub(super) fn operands(&mut self, count: usize) -> Result {
        for index in 0..count {
            if index > 0 {
                self.expect(b',')?;
            }
            let value = self.typed_value()?;
            self.new.operands.push(value);
        }
        Ok(())
    }

    fn operand_type(&self, index: usize) -> Type {
        self.ir.ty(self.new.operands[index])
    }

    #[inline]
    fn binary(&mut self) -> Result<Type> {
        let ty = self.value_type()?;
        let (lhs, rhs) = (self.value(ty)?, self.expect(b',').and_then(|()| self.value(ty))?);
        self.new.operands.extend_from_slice(&[lhs, rhs]);
        Ok(ty)
    }

    /// What follows `align`.
    #[inline]
    fn alignment(&mut self) -> Result<Attr> {
        let align = self.alignment_in_bytes()?;
        Ok(self.int_attr(Type::I64, align as i64))
    }

    #[inline]
    fn optional_alignment(&mut self, slot: usize) -> Result {
        if self.more_operands() {
            let align = self.expect_word("align").and_then(|()| self.alignment())?;
            self.new.set_slot(slot, Some(align));
        }
        Ok(())
    }

    #[inline]
    fn access(&mut self, form: Form, flags: Flags) -> Result {
        let is_load = matches!(form, Form::Load);
        if is_load { self.result_type() } else { self.operands(1) }?;
        self.expect(b',')?;
        self.operands(1)?;
        if !flags.is_empty() {
            self.new.decl = if is_load { ll::OrderedLoad::DECL } else { ll::OrderedStore::DECL };
        }
        if flags.contains(Flags::ATOMIC) {
            self.ordering(1)?;
        }
        self.optional_alignment((!flags.is_empty()).into())
    }

    /// An optional scope, and `count` orderings.
    fn ordering(&mut self, count: usize) -> Result {
        let start = self.at;
        if self.eat_word("syncscope") {
            self.skip_brackets()?;
        }
        for _ in 0..count {
            if !ORDERINGS.iter().any(|ordering| self.eat_word(ordering)) {
                return self.expected("an ordering, such as 'seq_cst'");
            }
        }
        let ordering = self.cx.str_attr(self.since(start));
        self.new.set("ordering", ordering);
        Ok(())
    }

    fn atomic(&mut self, form: Form) -> Result {
        if let Form::AtomicRmw = form {
            let operation = self.cx.str_attr(self.word());
            self.new.set("operation", operation);
            self.operands(2).and_then(|()| self.ordering(1))?;
        } else {
            self.operands(3).and_then(|()| self.ordering(2))?;
            let fields = Some(&[self.operand_type(1), Type::I1][..]);
            self.gives(Ty::Struct { name: None, packed: false, fields }.intern(self.file.layout));
        }
        self.optional_alignment(1)
    }

    fn alloca(&mut self) -> Result {
        let (element, mut space) = (self.value_type().map(|ty| self.type_attr(ty))?, 0);
        self.new.set_slot(2, Some(element));
        while self.more_operands() {
            if self.eat_word("align") {
                let align = self.alignment()?;
                self.new.set_slot(1, Some(align));
            } else if let Some(given) = self.address_space()? {
                space = given;
            } else {
                self.operands(1)?;
            }
        }
        self.gives(self.pointer_type(space));
        Ok(())
    }

    #[inline]
    fn gep(&mut self) -> Result {
        let element = self.value_type().map(|ty| self.type_attr(ty))?;
        self.new.set_slot(1, Some(element));
        self.expect(b',')?;
        while self.operands(1).map(|()| self.more_operands())? {}
        self.gives(self.gep_type(self.new.operands.iter().map(|&operand| self.ir.ty(operand))));
        Ok(())
    }

    fn member(&mut self, operands: usize) -> Result {
        self.operands(operands)?;
        self.expect(b',')?;
        let (at, mut path) = (self.at, secateur_ir::List::new());
        while self.number_at::<u32>(0).map(|index| path.push(index.into())).map(|()| self.more_operands())? {}
        let (aggregate, path) = (self.operand_type(0), self.cx.dense_array_attr(Type::I64, path));
        let Some(member) = ll::nested_type(self.cx, aggregate, path) else {
            return error(at, format!("'{}' has no such member", self.cx.show(aggregate)));
        };
        self.new.set_slot(0, Some(path));
        self.gives(if operands == 1 { member } else { aggregate });
        Ok(())
    }

    fn shuffle(&mut self) -> Result {
        self.operands(2)?;
        self.expect(b',')?;
        let (cx, at, (ty, mask)) = (self.cx, self.at, self.typed_constant()?);
        if !cx.is_vector(ty) || cx.element(ty) != Type::I32 {
            return error(at, "a mask is a vector of 'i32'");
        }
        self.new.set_slot(0, Some(mask));
        self.gives(cx.with_element(ty, cx.element(self.operand_type(0))));
        Ok(())
    }

    /// `label %name`.
    #[inline]
    pub(super) fn edge(&mut self) -> Result {
        let target = self.expect_word("label").and_then(|()| self.block_name())?;
        self.new.edges.push((target, Values::new()));
        Ok(())
    }

    /// `[label %a, label %b]`.
    pub(super) fn edge_list(&mut self) -> Result {
        let before = self.expect(b'[').map(|()| self.new.edges.len())?;
        while self.reader.next_item(self.new.edges.len() == before, b']')? {
            self.edge()?;
        }
        Ok(())
    }

    #[inline]
    fn branch(&mut self) -> Result {
        if self.peek() != b'l' {
            self.new.decl = ll::CondBr::DECL;
            self.operands(1)?;
            self.expect(b',')?;
            self.edge()?;
            self.expect(b',')?;
        }
        self.edge()
    }

    fn switch(&mut self) -> Result {
        self.operands(1)?;
        self.expect(b',')?;
        self.edge()?;
        let mut cases = self.expect(b'[').map(|()| Vec::new())?;
        while !self.eat(b']') {
            cases.push(self.typed_constant()?.1);
            self.expect(b',')?;
            self.edge()?;
        }
        let cases = self.cx.array_attr(cases);
        self.new.set_slot(0, Some(cases));
        Ok(())
    }

    fn landing_pad(&mut self) -> Result {
        self.result_type()?;
        let (flags, mut clauses) = (self.flags(Flags::CLEANUP), Vec::new());
        while let keyword @ (b"catch" | b"filter") = self.peek_word() {
            self.word();
            let (ty, clause) = self.typed_constant()?;
            clauses.extend([(keyword == b"filter").into(), self.type_attr(ty), clause]);
        }
        let slots = [self.flags_attr(flags), (!clauses.is_empty()).then(|| self.array_attr(&clauses))];
        self.new.slots.extend(slots);
        Ok(())
    }

    /// The instructions of Windows exception handling.
    fn funclet(&mut self, form: Form) -> Result {
        let (token, opens) =
            (Ty::Other(b"token").intern(self.file.layout), matches!(form, Form::CatchSwitch | Form::Pad));
        let parent = self.expect_word(if opens { "within" } else { "from" }).and_then(|()| self.value(token))?;
        self.new.operands.push(parent);
        self.new.types.extend(opens.then_some(token));
        match form {
            Form::Pad => {
                self.expect(b'[')?;
                while self.reader.next_item(self.new.operands.len() == 1, b']')? {
                    self.argument()?;
                }
                return Ok(());
            }
            Form::CatchRet => return self.expect_word("to").and_then(|()| self.edge()),
            Form::CatchSwitch => self.edge_list()?,
            _ => {}
        }
        self.expect_word("unwind")?;
        if !self.eat_word("to") {
            return self.edge();
        }
        self.new.slots.extend(opens.then_some(Some(Attr::UNIT)));
        self.expect_word("caller")
    }
}
