//! Using and defining values.

use secateur_ir::{Diagnostic, Result, Shift, Type, Value, Values, ensure};

use super::Parser;
use super::bindings::{Binding, Bindings, Key};

impl Parser<'_> {
    /// Takes the use of a value. One that is not defined yet has no type until [`Parser::expect_type`] gives it one.
    #[inline]
    pub fn operand(&mut self) -> Result<Value> {
        if self.peek() != b'%' {
            return Err(self.expected("a value"));
        }
        let (start, key) = (self.pos, self.key()?);
        let index =
            if self.peek() == b'#' && self.byte(self.pos + 1).is_ascii_digit() { self.result_number()? } else { 0 };
        match self.values.get(key, self.scope.level).and_then(|binding| binding.value(index)) {
            Some(value) => Ok(value),
            None => self.forward_reference(key, index, start),
        }
    }

    #[cold]
    fn result_number(&mut self) -> Result<u32> {
        self.pos += 1;
        self.count()
    }

    #[inline(never)]
    fn forward_reference(&mut self, key: Key, index: u32, offset: usize) -> Result<Value> {
        if index > 0 && self.values.get(key, self.scope.level).is_some() {
            return Err(Diagnostic::new(format!("'{}' has no result #{index}", self.name_at(offset))).at(offset));
        }
        Ok(self.values.forward.entry((key, index)).or_insert_with(|| (self.ir.placeholder(Type::PENDING), offset)).0)
    }

    /// Takes any number of values with commas between them.
    pub fn operands(&mut self) -> Result<Values> {
        let mut values = Values::new();
        self.each_operand(|value| values.push(value))?;
        Ok(values)
    }

    /// Leaves a comma that no value follows.
    #[inline]
    pub(super) fn each_operand(&mut self, mut take: impl FnMut(Value)) -> Result {
        let mut resume = self.pos;
        while self.peek() == b'%' {
            take(self.operand()?);
            resume = self.pos;
            if !self.eat(",") {
                break;
            }
        }
        self.pos = resume;
        Ok(())
    }

    /// Checks that `value` has the type that the text gives it.
    #[inline]
    pub fn expect_type(&mut self, value: Value, ty: Type) -> Result {
        if self.ir.ty(value) == ty { Ok(()) } else { self.settle_type(value, ty) }
    }

    #[cold]
    fn settle_type(&mut self, value: Value, ty: Type) -> Result {
        let known = self.ir.ty(value);
        if known == Type::PENDING {
            self.ir.set_type(value, ty);
            return Ok(());
        }
        let message = format!("a value of type '{}' is used as '{}'", self.cx.show(known), self.cx.show(ty));
        Err(Diagnostic::new(message).at(self.op_start))
    }

    /// Checks that `values` have the types that the text gives them.
    pub fn expect_types(&mut self, values: &[Value], types: &[Type]) -> Result {
        if values.len() != types.len() {
            return Err(Diagnostic::new(format!("{} types are given for {} values", types.len(), values.len()))
                .at(self.op_start));
        }
        values.iter().zip(types).try_for_each(|(&value, &ty)| self.expect_type(value, ty))
    }

    /// Takes `%a, %b : i32, f32`, or nothing if no value comes next.
    pub fn typed_operands(&mut self) -> Result<Values> {
        let values = self.operands()?;
        if !values.is_empty() {
            self.expect(":")?;
            let types = self.types()?;
            self.expect_types(&values, &types)?;
        }
        Ok(values)
    }

    /// Binds `key`, written at `offset`, to `count` values from `first` on.
    #[inline]
    pub(super) fn define(&mut self, key: Key, offset: usize, first: Value, count: u32) -> Result {
        let binding = Binding { first, count, scope: self.scope.id };
        if let Some(old) = self.values.insert(key, binding) {
            match self.values.level(old) {
                0 => {}
                level if level < self.scope.level => self.values.shadowed.push((key, old)),
                _ => return Err(Diagnostic::new(format!("'{}' is defined twice", self.name_at(offset))).at(offset)),
            }
        }
        if self.values.forward.is_empty() {
            Ok(())
        } else {
            self.resolve(key, binding).map_err(|error| error.at(offset))
        }
    }

    fn resolve(&mut self, key: Key, binding: Binding) -> Result {
        for (index, value) in (0..).map_while(|index| Some((index, binding.value(index)?))) {
            // A use before this region began cannot mean a value inside it.
            if let Some(&(placeholder, _)) =
                self.values.forward.get(&(key, index)).filter(|(_, used)| *used >= self.scope.start)
            {
                self.values.forward.remove(&(key, index));
                self.fill_placeholder(placeholder, value)?;
            }
        }
        Ok(())
    }

    fn fill_placeholder(&mut self, placeholder: Value, value: Value) -> Result {
        let used = self.ir.ty(placeholder);
        if used != Type::PENDING {
            self.expect_type(value, used).map_err(|error| Diagnostic::new(error.message.clone()))?;
        }
        self.ir.replace_uses(placeholder, value);
        Ok(())
    }

    /// Takes in the names of a piece of this body, which has been appended with `shift`.
    pub(super) fn join_values(&mut self, piece: &Bindings, shift: Shift) -> Result {
        let mut forward: Vec<_> = piece.forward.iter().collect();
        forward.sort_unstable_by_key(|(_, (_, offset))| offset);
        for (&(key, index), &(placeholder, offset)) in forward {
            let known = self.values.get(key, self.scope.level).and_then(|binding| binding.value(index));
            let value = known.map_or_else(|| self.forward_reference(key, index, offset), Ok)?;
            self.fill_placeholder(shift.value(placeholder), value)?;
        }
        for (key, binding) in piece.iter() {
            match piece.level(binding) {
                0 => ensure!(self.values.get(key, self.scope.level).is_none(), "a value may be defined twice"),
                _ => self.define(key, self.pos, shift.value(binding.first), binding.count)?,
            }
        }
        Ok(())
    }

    /// Reports the first use of a value that this body never defined.
    pub(super) fn check_all_defined(&self) -> Result {
        match self.values.forward.values().map(|&(_, offset)| offset).min() {
            Some(offset) => {
                Err(Diagnostic::new(format!("the value '{}' is not defined here", self.name_at(offset))).at(offset))
            }
            None => Ok(()),
        }
    }
}
