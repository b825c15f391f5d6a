//! `call`, `invoke` and `callbr`.

use secateur_dialects::ll::{self, CallSite, Facts, Ty};
use secateur_ir::{Attr, Place, Result, Type, Types, Value, View};
use smallvec::SmallVec;

use super::body::BodyReader;
use super::cursor::error;
use crate::instructions::Instruction;

enum Callee<'a> {
    Global(&'a [u8], usize),
    /// Inline assembly, and whether it has side effects.
    Assembly(Attr, bool),
    Pointer(Value),
}

impl<'a> BodyReader<'a, '_> {
    pub(super) fn call(&mut self) -> Result {
        let (cx, (convention, res_attrs), space) = (self.cx, self.leading_words()?, self.address_space()?);
        let pointer = self.pointer_type(space.unwrap_or(self.file.program_space));
        let (at, written, callee) = (self.at, self.ty()?, self.callee(pointer)?);
        let arg_attrs = self.arguments()?;
        let args: Types = self.ir.types(&self.new.operands);
        let ty = match Ty::of(cx, written) {
            ty @ Ty::Function { params, variadic, .. }
                if args.starts_with(params) && (variadic || args[..] == *params) =>
            {
                ty
            }
            Ty::Function { .. } => return error(at, format!("the arguments do not fit '{}'", cx.show(written))),
            _ => Ty::Function { result: written, params: &args, variadic: false },
        };
        let Ty::Function { result, params, variadic } = ty else { unreachable!("it was just made one") };
        let fn_attrs = self.words(|word, at| {
            word == b"#" || !(at.starts_line() || matches!(word, b"to" | b"tail") || Instruction::named(word).is_some())
        })?;
        let bundles = if self.peek() == b'[' { Some(self.bundles()?) } else { None };

        let (callee, inherited) = self.resolve(callee, ty, pointer)?;
        let mut facts = self.promises(fn_attrs) | if bundles.is_some() { inherited - Facts::MEMORY } else { inherited };
        let copies = || ll::items(cx, arg_attrs).iter().any(|&list| ll::words::has(cx, list, "byval"));
        if callee.is_some_and(|(_, has_side_effects)| has_side_effects) {
            facts -= Facts::MEMORY | Facts::WILL_RETURN;
        } else if facts.intersects(Facts::MEMORY) && (self.facts.contains(Facts::COROUTINE) || copies()) {
            facts -= Facts::MEMORY - Facts::NO_WRITE;
        }
        let slots = [
            (CallSite::FACTS, *self.cache.facts.entry(facts).or_insert_with(|| facts.attr(cx))),
            (CallSite::CALLEE, callee.map(|(callee, _)| callee)),
            (CallSite::ARG_ATTRS, arg_attrs),
            (CallSite::RES_ATTRS, res_attrs),
            (CallSite::FN_ATTRS, fn_attrs),
            (CallSite::CONVENTION, convention),
            (CallSite::FIXED_ARGS, variadic.then(|| self.int_attr(Type::I64, params.len() as i64))),
            (CallSite::BUNDLES, bundles),
            (CallSite::SPACE, space.map(|space| self.int_attr(Type::I64, space.into()))),
        ];
        slots.into_iter().filter(|slot| slot.1.is_some()).for_each(|(slot, attr)| self.new.set_slot(slot, attr));
        self.new.types.extend((result != Type::NONE).then_some(result));
        self.new.types_given = true;
        if self.new.decl == ll::Call::DECL {
            return Ok(());
        }
        self.expect_word("to")?;
        self.edge()?;
        if self.new.decl == ll::Invoke::DECL {
            self.expect_word("unwind").and_then(|()| self.edge())
        } else {
            self.edge_list()
        }
    }

    #[inline]
    fn callee(&mut self, pointer: Type) -> Result<Callee<'a>> {
        let start = self.at;
        if self.peek() == b'@' {
            return Ok(Callee::Global(self.name()?, start));
        }
        if !self.eat_word("asm") {
            return self.value(pointer).map(Callee::Pointer);
        }
        let [has_side_effects, ..] = ["sideeffect", "alignstack", "inteldialect", "unwind"].map(|it| self.eat_word(it));
        self.string_at(0)?;
        self.expect(b',')?;
        self.string_at(0)?;
        Ok(Callee::Assembly(self.cx.str_attr(self.since(start)), has_side_effects))
    }

    /// The attribute for the callee and whether it is assembly with side effects, and what the callee promises. A
    /// callee that is not a function of the type `ty` becomes the last operand.
    #[inline]
    fn resolve(&mut self, callee: Callee, ty: Ty, pointer: Type) -> Result<(Option<(Attr, bool)>, Facts)> {
        let (cx, file) = (self.cx, self.file);
        let value = match callee {
            Callee::Assembly(text, has_side_effects) => return Ok((Some((text, has_side_effects)), Facts::empty())),
            Callee::Pointer(value) => value,
            Callee::Global(name, at) => match file.global(name, at) {
                Ok(global) => match global.function.get() {
                    Some(&(own, facts)) if Ty::of(cx, own) == ty => {
                        return Ok((Some((global.symbol(cx, name), false)), facts));
                    }
                    _ => self.pooled(global.symbol(cx, name), pointer),
                },
                // An intrinsic needs no declaration.
                Err(_)
                    if let facts = Facts::of_name(name)
                        && !facts.is_empty() =>
                {
                    return Ok((Some((cx.symbol_attr(cx.name(name)), false)), facts));
                }
                Err(error) => return Err(error),
            },
        };
        self.new.operands.push(value);
        Ok((None, Facts::empty()))
    }

    /// Reads the arguments, and gives their attributes.
    #[inline]
    fn arguments(&mut self) -> Result<Option<Attr>> {
        let mut lists = self.expect(b'(').map(|()| SmallVec::<[_; 8]>::new())?;
        while self.next_item(lists.is_empty(), b')')? {
            // A `musttail` call says that it passes on the variable arguments, which it always does.
            if self.eat_word("...") {
                self.expect(b')')?;
                break;
            }
            lists.push(self.argument()?);
        }
        Ok(self.arg_attrs(&lists))
    }

    /// Reads an operand that may be metadata, and gives its attributes.
    #[inline]
    pub(super) fn argument(&mut self) -> Result<Option<Attr>> {
        let (at, ty) = (self.at, self.value_type()?);
        let (list, value) = if self.is_metadata(ty) {
            let (values, shape) = self.wrapped_values()?;
            let (mut new, loc) = (ll::AsMetadata::new(&values).with("shape", shape).result(ty), self.loc(None, at));
            let op = self.ir.insert(Place::End(self.block), &mut new, loc);
            (None, self.ir.result(op))
        } else {
            (self.param_words()?, self.value(ty)?)
        };
        self.new.operands.push(value);
        Ok(list)
    }

    fn bundles(&mut self) -> Result<Attr> {
        let (at, mut bundles) = (self.at, self.expect(b'[').map(|()| Vec::new())?);
        while self.next_item(bundles.is_empty(), b']')? {
            let (tag, first) = (self.string_at(0)?, self.new.operands.len());
            self.arguments()?;
            let size = self.new.operands.len() - first;
            bundles.extend([self.cx.str_attr(tag), self.int_attr(Type::I64, size as i64)]);
        }
        if bundles.is_empty() {
            error(at, "a list of operand bundles cannot be empty")
        } else {
            Ok(self.array_attr(&bundles))
        }
    }
}
