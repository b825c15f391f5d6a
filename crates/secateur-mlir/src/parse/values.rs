//! The names of values.

use rustc_hash::FxHashMap;
use secateur_ir::{Diagnostic, Handle, Result, Type, Value, Values};

use super::Parser;

const PAGE: usize = 1024;

/// What each name stands for. Nothing is removed when a scope ends: a binding counts only while its scope is open.
#[derive(Default)]
pub(super) struct Bindings<'a> {
    /// `%123`, by number: most names are such, and they come in order.
    numbered: Vec<Option<Box<[Binding; PAGE]>>>,
    named: FxHashMap<&'a [u8], Binding>,
    /// For each scope so far: how many bodies are around it, or zero once it has ended.
    pub levels: Vec<u32>,
    /// Bindings of outer bodies that an inner one has overwritten.
    shadowed: Vec<(&'a [u8], Binding)>,
    /// Placeholders for the values of this body that are used and not yet defined, with the offset of the first use.
    pub forward: FxHashMap<(&'a [u8], u32), (Value, usize)>,
}

/// Values that were created one after another.
#[derive(Clone, Copy, Default)]
struct Binding {
    first: Option<Value>,
    count: u32,
    scope: u32,
}

#[inline]
fn number(name: &[u8]) -> Option<usize> {
    let plain = name[0].is_ascii_digit() && name.len() <= 8 && (name[0] != b'0' || name.len() == 1);
    plain.then(|| name.iter().fold(0, |number, digit| number * 10 + usize::from(digit - b'0')))
}

impl<'a> Bindings<'a> {
    #[inline]
    fn get(&self, name: &[u8]) -> Option<Binding> {
        match number(name) {
            Some(number) => Some(self.numbered.get(number / PAGE)?.as_ref()?[number % PAGE]),
            None => self.named.get(name).copied(),
        }
    }

    #[inline]
    fn entry(&mut self, name: &'a [u8]) -> &mut Binding {
        let Some(number) = number(name) else { return self.named.entry(name).or_default() };
        if self.numbered.len() <= number / PAGE {
            self.numbered.resize_with(number / PAGE + 1, || None);
        }
        &mut self.numbered[number / PAGE].get_or_insert_with(|| Box::new([Binding::default(); PAGE]))[number % PAGE]
    }

    #[inline]
    fn level(&self, binding: Binding) -> u32 {
        if binding.first.is_some() { self.levels[binding.scope as usize] } else { 0 }
    }

    pub fn shadow_mark(&self) -> usize {
        self.shadowed.len()
    }

    /// Brings back the bindings overwritten since `mark`.
    pub fn unshadow(&mut self, mark: usize) {
        for (name, binding) in self.shadowed.split_off(mark) {
            *self.entry(name) = binding;
        }
    }
}

impl<'a> Parser<'a> {
    /// Takes the use of a value. One that is not defined yet has no type until [`Parser::expect_type`] gives it one.
    #[inline]
    pub fn operand(&mut self) -> Result<Value> {
        if self.peek() != b'%' {
            return Err(self.expected("a value"));
        }
        let (start, name) = (self.pos, self.sigil_name()?);
        let index =
            if self.peek() == b'#' && self.byte(self.pos + 1).is_ascii_digit() { self.result_number()? } else { 0 };
        match self.values.get(name).filter(|&binding| self.values.level(binding) == self.scope.level) {
            Some(Binding { first: Some(first), count, .. }) if index < count => {
                Ok(Value::at(first.index() + index as usize))
            }
            Some(_) => Err(Diagnostic::new(format!("'%{}' has no result #{index}", name.escape_ascii())).at(start)),
            None => Ok(self.forward_reference(name, index, start)),
        }
    }

    #[cold]
    fn result_number(&mut self) -> Result<u32> {
        self.pos += 1;
        self.count()
    }

    #[cold]
    fn forward_reference(&mut self, name: &'a [u8], index: u32, offset: usize) -> Value {
        self.values.forward.entry((name, index)).or_insert_with(|| (self.ir.placeholder(Type::PENDING), offset)).0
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

    /// Binds `name`, written at `offset`, to `count` values from `first` on.
    #[inline]
    pub(super) fn define(&mut self, name: &'a [u8], offset: usize, first: Value, count: u32) -> Result {
        let old =
            std::mem::replace(self.values.entry(name), Binding { first: Some(first), count, scope: self.scope.id });
        match self.values.level(old) {
            0 => {}
            level if level < self.scope.level => self.values.shadowed.push((name, old)),
            _ => return Err(Diagnostic::new(format!("'%{}' is defined twice", name.escape_ascii())).at(offset)),
        }
        if self.values.forward.is_empty() {
            Ok(())
        } else {
            self.resolve(name, first, count).map_err(|error| error.at(offset))
        }
    }

    fn resolve(&mut self, name: &'a [u8], first: Value, count: u32) -> Result {
        for index in 0..count {
            // A use before this region began cannot mean a value inside it.
            if let Some(&(placeholder, _)) =
                self.values.forward.get(&(name, index)).filter(|(_, used)| *used >= self.scope.start)
            {
                self.values.forward.remove(&(name, index));
                self.fill_placeholder(placeholder, Value::at(first.index() + index as usize))?;
            }
        }
        Ok(())
    }

    pub(super) fn fill_placeholder(&mut self, placeholder: Value, value: Value) -> Result {
        let (used, defined) = (self.ir.ty(placeholder), self.ir.ty(value));
        secateur_ir::ensure!(
            used == Type::PENDING || used == defined,
            "this value has the type '{}', but was used as '{}'",
            self.cx.show(defined),
            self.cx.show(used)
        );
        self.ir.replace_uses(placeholder, value);
        Ok(())
    }

    /// Reports the first use of a value that this body never defined.
    pub(super) fn check_all_defined(&self) -> Result {
        let Some((&(name, _), &(_, offset))) = self.values.forward.iter().min_by_key(|(_, (_, offset))| offset) else {
            return Ok(());
        };
        Err(Diagnostic::new(format!("the value '%{}' is not defined here", name.escape_ascii())).at(offset))
    }
}
