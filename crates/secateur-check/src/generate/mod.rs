//! Writes random MLIR programs that are valid and always end.
//!
//! It writes text, so that a program that shows a fault is a file at once, for any tool.

mod arrays;
mod blocks;
mod calls;
mod memory;
mod numbers;
mod regions;

use std::fmt;

use fastrand::Rng;

/// What a program is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavor {
    /// For testing passes: with flags, poison, external functions, and undefined behaviour on some inputs.
    Wild,
    /// For testing the interpreter: `@main` returns a checksum of the values computed, and only one is right.
    Defined,
}

/// The program with the number `seed`.
pub fn generate(seed: u64, flavor: Flavor) -> String {
    let mut rng = Rng::with_seed(seed);
    // With few types in a program, its values meet often.
    let mut int = || Type::Int(rng.choice([8, 8, 16, 32, 32, 64]).unwrap_or(32));
    let (element, other) = (int(), int());
    let mut numbers = vec![element, element, element, other, Type::Index, Type::Int(1)];
    numbers.extend([Type::Float(32), Type::Float(64)].into_iter().take(rng.usize(..5).saturating_sub(2)));
    let mut generator = Generator { rng, is_wild: flavor == Flavor::Wild, element, numbers, ..Generator::default() };
    generator.module();
    generator.text
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Type {
    Int(u32),
    #[default]
    Index,
    Float(u32),
    /// A memref of the program's element type.
    Buffer(memory::Kind),
}

const BOOL: Type = Type::Int(1);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Value {
    number: usize,
    ty: Type,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%{}", self.number)
    }
}

#[derive(Default)]
struct Generator {
    rng: Rng,
    is_wild: bool,
    /// The type of what buffers hold.
    element: Type,
    /// The types of numbers to use, the likelier ones repeated.
    numbers: Vec<Type>,
    text: String,
    /// The values that dominate the next op.
    scope: Vec<Value>,
    names: usize,
    /// How many more statements the function may have, and how many regions are open.
    budget: usize,
    depth: usize,
    calls: calls::Functions,
}

/// Writes a line.
macro_rules! put {
    ($g:ident, $($text:tt)+) => {{
        let line = format!($($text)+);
        $g.line(&line)
    }};
}

/// Writes an op with one result of a type, and gives that result.
macro_rules! def {
    ($g:ident, $ty:expr, $($text:tt)+) => {{
        let (ty, op) = ($ty, format!($($text)+));
        $g.op(&[ty], &op)[0]
    }};
}
use {def, put};

/// A way to add a statement, how likely it is, and whether it holds other statements.
type Statement = (fn(&mut Generator), u32, bool);

const STATEMENTS: &[Statement] = &[
    (Generator::integer_op, 24, false),
    (Generator::comparison, 8, false),
    (Generator::select, 5, false),
    (Generator::cast, 8, false),
    (Generator::float_op, 8, false),
    (Generator::repeat_line, 3, false),
    (Generator::load, 8, false),
    (Generator::reload, 4, true),
    (Generator::store, 9, false),
    (Generator::new_buffer, 3, false),
    (Generator::view, 4, false),
    (Generator::bulk, 2, false),
    (Generator::call, 6, false),
    (Generator::external_call, 2, false),
    (Generator::tensors, 3, false),
    (Generator::vectors, 2, false),
    (Generator::affine_maps, 2, false),
    (Generator::on_heap, 2, true),
    (Generator::stack_scope, 1, true),
    (Generator::conditional, 7, true),
    (Generator::for_loop, 5, true),
    (Generator::while_loop, 3, true),
    (Generator::index_switch, 2, true),
    (Generator::parallel, 1, true),
    (Generator::execute_region, 2, true),
];

const MAX_DEPTH: usize = 3;

impl Generator {
    fn one_in(&mut self, odds: usize) -> bool {
        self.rng.usize(..odds) == 0
    }

    /// Whether to do, now and then, something that may give poison or be undefined.
    fn dares(&mut self, odds: usize) -> bool {
        self.is_wild && self.one_in(odds)
    }

    fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    /// One of the words in `words`.
    fn word(&mut self, words: &'static str) -> &'static str {
        self.choose(&words.split_whitespace().collect::<Vec<_>>())
    }

    fn line(&mut self, line: &str) {
        self.text.extend(std::iter::repeat_n("  ", self.depth).chain([line, "\n"]));
    }

    fn fresh(&mut self, types: &[Type]) -> Vec<Value> {
        let first = self.names;
        self.names += types.len();
        types.iter().zip(first..).map(|(&ty, number)| Value { number, ty }).collect()
    }

    /// Writes the start of an op, whose results are not in scope yet.
    fn open(&mut self, types: &[Type], op: &str) -> Vec<Value> {
        let results = self.fresh(types);
        if results.is_empty() {
            put!(self, "{op}")
        } else {
            put!(self, "{} = {op}", list(&results))
        }
        results
    }

    fn op(&mut self, types: &[Type], op: &str) -> Vec<Value> {
        let results = self.open(types, op);
        self.scope.extend(&results);
        results
    }

    fn show(&self, ty: Type) -> String {
        match ty {
            Type::Int(width) => format!("i{width}"),
            Type::Index => "index".into(),
            Type::Float(width) => format!("f{width}"),
            Type::Buffer(kind) => kind.show(&self.show(self.element)),
        }
    }

    fn show_all(&self, types: &[Type]) -> String {
        list(types.iter().map(|&ty| self.show(ty)))
    }

    /// `%0, %1 : i32, i64`, or nothing.
    fn typed(&self, values: &[Value]) -> String {
        if values.is_empty() { String::new() } else { format!("{} : {}", list(values), self.show_all(&types(values))) }
    }

    /// `%0: i32, %1: i64`.
    fn declared(&self, values: &[Value]) -> String {
        list(values.iter().map(|value| format!("{value}: {}", self.show(value.ty))))
    }

    fn number_type(&mut self) -> Type {
        self.numbers[self.rng.usize(..self.numbers.len())]
    }

    /// The types of up to `most` values to pass around: numbers, and buffers of kinds that are at hand.
    fn carried_types(&mut self, most: usize) -> Vec<Type> {
        let one = |g: &mut Self| match g.find(|ty| matches!(ty, Type::Buffer(_))).filter(|_| g.one_in(8)) {
            Some(buffer) => buffer.ty,
            None => g.number_type(),
        };
        (0..self.rng.usize(..=most)).map(|_| one(self)).collect()
    }

    /// A value in scope whose type passes `test`. Recent ones are likelier.
    fn find(&mut self, test: impl Fn(Type) -> bool) -> Option<Value> {
        let values: Vec<_> = self.scope.iter().rev().copied().filter(|value| test(value.ty)).collect();
        let reach = if self.one_in(2) { values.len() } else { values.len().min(2) };
        (reach > 0).then(|| values[self.rng.usize(..reach)])
    }

    /// A value of type `ty`: one in scope, or a new one.
    fn value(&mut self, ty: Type) -> Value {
        match (self.find(|other| other == ty), ty) {
            (Some(value), Type::Buffer(_)) => value,
            (None, Type::Buffer(kind)) => self.buffer(kind),
            (Some(value), _) if !self.one_in(6) => value,
            _ => self.constant(ty),
        }
    }

    fn values(&mut self, types: &[Type]) -> Vec<Value> {
        types.iter().map(|&ty| self.value(ty)).collect()
    }

    /// Values that may leave a region: buffers only from among the first `outer` values in scope.
    fn lasting_values(&mut self, types: &[Type], outer: usize) -> Vec<Value> {
        self.forget_buffers(outer);
        let inner = self.scope[outer..].to_vec();
        let value = |&ty| match ty {
            Type::Int(2..) | Type::Index if !self.one_in(3) => self.digest(ty, &inner),
            _ => self.value(ty),
        };
        types.iter().map(value).collect()
    }

    /// A value that depends on some of `values`, so that a fault in computing them shows.
    fn digest(&mut self, ty: Type, values: &[Value]) -> Value {
        let mut total = self.value(ty);
        for value in self.rng.choose_multiple(values.iter().copied(), 4) {
            if !matches!(value.ty, Type::Float(_)) {
                let value = self.convert(value, ty);
                total = self.binary("arith.subi", value, total);
            }
        }
        total
    }

    fn forget_buffers(&mut self, outer: usize) {
        let inner = self.scope.split_off(outer);
        self.scope.extend(inner.into_iter().filter(|value| !matches!(value.ty, Type::Buffer(_))));
    }

    /// Writes up to `most` statements.
    fn statements(&mut self, most: usize) {
        for _ in 0..self.rng.usize(..=most) {
            let Some(left) = self.budget.checked_sub(1) else { return };
            self.budget = left;
            let fit: Vec<_> = STATEMENTS.iter().filter(|statement| !statement.2 || self.depth <= MAX_DEPTH).collect();
            let mut roll = self.rng.u32(..fit.iter().map(|statement| statement.1).sum::<u32>());
            let chosen = fit.iter().find(|statement| roll.checked_sub(statement.1).map(|left| roll = left).is_none());
            let before = self.scope.len();
            chosen.expect("the roll is below the sum").0(self);
            if !self.is_wild && self.scope.len() > before {
                self.add_to_checksum(self.scope[self.scope.len() - 1]);
            }
        }
    }

    /// Writes the last op again, if it is a line of its own, so that there is something for CSE to find or to leave.
    fn repeat_line(&mut self) {
        let (Some(&last), Some(line)) = (self.scope.last(), self.text.lines().next_back()) else { return };
        let op = line.trim_start().strip_prefix(&format!("{last} = ")).map(String::from);
        if let Some(op) = op.filter(|_| !matches!(last.ty, Type::Buffer(_))) {
            self.statements(2);
            self.op(&[last.ty], &op);
        }
    }
}

fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn types(values: &[Value]) -> Vec<Type> {
    values.iter().map(|value| value.ty).collect()
}
