//! Functions and calls. Only a call that burns fuel goes to the same function or an earlier one.

use super::memory::Kind;
use super::{Generator, Type, Value, def, list, put};

#[derive(Default)]
pub(super) struct Functions {
    /// The parameters and the results of each. All but the first function take fuel before those parameters.
    signatures: Vec<(Vec<Type>, Vec<Type>)>,
    current: usize,
    fuel: Option<Value>,
}

const FUEL: Type = Type::Int(32);

const CHECKSUM: &str = r#"memref.global "private" @checksum : memref<i64> = dense<0>
func.func private @mix(%value: i64) {
  %cell = memref.get_global @checksum : memref<i64>
  %old = memref.load %cell[] : memref<i64>
  %factor = arith.constant 6364136223846793005 : i64
  %half = arith.constant 32 : i64
  %sum = arith.addi %old, %value : i64
  %product = arith.muli %sum, %factor : i64
  %high = arith.shrui %product, %half : i64
  %new = arith.xori %product, %high : i64
  memref.store %new, %cell[] : memref<i64>
  return
}"#;

impl Generator {
    pub(super) fn module(&mut self) {
        self.globals();
        let (element, row) = (self.show(self.element), self.show(Type::Buffer(Kind::Row)));
        if self.is_wild {
            put!(self, "func.func private @exchange({element}) -> {element}");
            put!(self, "func.func private @touch({row})");
        }
        for index in 0..self.rng.usize(1..=4) {
            let (mut params, mut results) = (self.carried_types(3), self.carried_types(2));
            for _ in 0..self.rng.usize(..4).saturating_sub(1) {
                params.push(Type::Buffer(self.choose(Kind::ALL)));
            }
            results.extend(results.last().copied().filter(|_| self.one_in(2)));
            params.extend((index == 0).then_some(self.element));
            results.extend((index == 0).then_some(self.element));
            self.calls.signatures.push((params, results));
        }
        (0..self.calls.signatures.len()).for_each(|index| self.function(index));
        if !self.is_wild {
            self.main();
        }
    }

    fn function(&mut self, index: usize) {
        let (params, results) = self.calls.signatures[index].clone();
        let (fuel, args) = (self.fresh(&[FUEL])[0], self.fresh(&params));
        let is_public = index == 0 || self.one_in(6);
        let declared = self.declared(&[Vec::from_iter((index > 0).then_some(fuel)), args.clone()].concat());
        let visibility = if is_public { "" } else { " private" };
        put!(self, "func.func{visibility} @f{index}({declared}){} {{", self.arrow(&results));
        (self.calls.current, self.budget) = (index, if index == 0 { 30 } else { 12 });
        self.nested(&args, |g| {
            g.calls.fuel = (index > 0).then(|| if is_public { g.with_int("arith.andi", fuel, 1) } else { fuel });
            g.statements(5);
            let most = g.choose(&[1, 4, 7]);
            g.blocks(most, "return", &results);
        });
        self.line("}");
    }

    /// Calls the first function a few times, and returns the checksum.
    fn main(&mut self) {
        self.line(CHECKSUM);
        self.line("func.func @main() -> i64 {");
        self.nested(&[], |g| {
            for _ in 0..4 {
                g.call_to(0, None).into_iter().for_each(|result| g.add_to_checksum(result));
                g.scope.clear();
            }
            g.line("%cell = memref.get_global @checksum : memref<i64>");
            g.line("%checksum = memref.load %cell[] : memref<i64>");
            g.line("return %checksum : i64");
        });
        self.line("}");
    }

    pub(super) fn call(&mut self) {
        let Functions { current, fuel, ref signatures } = self.calls;
        let Some(callee) = self.rng.choice(1..signatures.len()) else { return self.external_call() };
        let fuel = fuel.unwrap_or_else(|| self.masked(FUEL, 1));
        if callee > current {
            return drop(self.call_to(callee, Some(fuel)));
        }
        let (types, go_on) = (self.calls.signatures[callee].1.clone(), self.has_fuel(fuel));
        let results = self.open(&types, &format!("scf.if {go_on}{} {{", self.arrow(&types)));
        self.nested(&[], |g| {
            let less = g.with_int("arith.subi", fuel, 1);
            let values = g.call_to(callee, Some(less));
            put!(g, "scf.yield {}", g.typed(&values));
        });
        self.line("} else {");
        self.nested(&[], |g| {
            let values = g.values(&types);
            put!(g, "scf.yield {}", g.typed(&values));
        });
        self.close("}", &results);
    }

    fn call_to(&mut self, callee: usize, fuel: Option<Value>) -> Vec<Value> {
        let (params, results) = self.calls.signatures[callee].clone();
        let args = [Vec::from_iter(fuel), self.values(&params)].concat();
        let ty = format!("({}) -> ({})", self.show_all(&super::types(&args)), self.show_all(&results));
        if self.one_in(8) {
            let address = self.open(&[Type::Index], &format!("func.constant @f{callee} : {ty}"))[0];
            return self.op(&results, &format!("func.call_indirect {address}({}) : {ty}", list(args)));
        }
        self.op(&results, &format!("func.call @f{callee}({}) : {ty}", list(args)))
    }

    pub(super) fn external_call(&mut self) {
        if !self.is_wild {
            self.integer_op();
        } else if self.one_in(8) {
            let condition = self.condition();
            put!(self, "cf.assert {condition}, \"generated\"");
        } else if self.one_in(2) {
            let row = self.value(Type::Buffer(Kind::Row));
            put!(self, "func.call @touch({row}) : ({}) -> ()", self.show(row.ty));
        } else {
            let (value, ty) = (self.value(self.element), self.show(self.element));
            def!(self, self.element, "func.call @exchange({value}) : ({ty}) -> {ty}");
        }
    }
}
