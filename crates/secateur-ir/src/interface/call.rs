//! Functions and calls.
//!
//! Each interface has a `DEFAULT` that follows MLIR's conventions, to fill with struct update syntax.

use std::ops::Range;

use crate::{Attr, Body, Op, Type, Value};

/// An op whose body takes parameters as its entry block's arguments, and gives results through the ops with
/// [`Traits::RETURN`](crate::Traits::RETURN) in its root region. Each function gets the body that holds the op.
pub struct Function {
    /// The types of its parameters and of its results.
    pub signature: fn(&Body, Op) -> Signature<'_>,
    /// Whether its signature must stay even if every call is known, as that of a variadic function must.
    pub is_rigid: fn(&Body, Op) -> bool,
    /// How its body relates to the one that runs.
    pub definition: fn(&Body, Op) -> Definition,
    /// How the parameter at a position is passed.
    pub passing: fn(&Body, Op, usize) -> Passing,
    /// Brings its type and attributes in line with a shorter signature. The pass edits the body.
    pub retain: fn(&mut Body, Op, &Kept),
}

/// An op that runs a function, and whose results are the function's. It may be a terminator with edges.
pub struct Call {
    /// What it calls.
    pub callee: fn(&Body, Op) -> Callee,
    /// The positions of the operands that are arguments.
    pub args: fn(&Body, Op) -> Range<usize>,
    /// Whether it calls a function, given with the body that holds it, in the way that the function expects. If not,
    /// its arguments and results say nothing about the function's.
    pub agrees: fn(&Body, Op, &Body, Op) -> bool,
    /// Whether it must stay a tail call: its results are returned as they are, and the signatures of its callee and
    /// of the function around it stay.
    pub must_tail: fn(&Body, Op) -> bool,
    /// How the argument at a position is passed.
    pub passing: fn(&Body, Op, usize) -> Passing,
    /// Brings its attributes in line with a shorter signature. The pass then drops the operands and results.
    pub retain: fn(&mut Body, Op, &Kept),
}

/// The types of a function's parameters and of its results.
pub type Signature<'a> = (&'a [Type], &'a [Type]);

/// What a [`Call`] calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// A symbol, which one of the op's declared attributes names.
    Symbol(Attr),
    /// The function that one of its operands refers to.
    Value(Value),
    /// Something that the program does not define, such as inline assembly.
    Other,
}

/// How the body of a function relates to the one that runs when it is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// It is the one.
    Exact,
    /// The linker may pick another from the same source. It may be inlined, but facts found in it may not be used.
    Equivalent,
    /// The linker may pick any other.
    Interposable,
}

/// What passing an argument involves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// The parameter is the argument, which may be anything.
    Plain,
    /// The parameter is the argument, and something is promised of it, so poison cannot stand in for it.
    Promised,
    /// As `Promised`, and the function may touch some memory only by way of the parameter.
    Channel,
    /// The parameter points to a copy of what the argument points to.
    Copied,
}

impl Passing {
    /// Whether the function can use a constant argument in place of its parameter.
    pub fn admits_constant(self) -> bool {
        matches!(self, Self::Plain | Self::Promised)
    }
}

/// For each parameter and result of a signature, whether it stays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Kept {
    /// One for each parameter.
    pub params: Vec<bool>,
    /// One for each result.
    pub results: Vec<bool>,
}

impl Kept {
    /// The `items` whose flag in `kept` is set.
    pub fn filter<T: Copy>(items: &[T], kept: &[bool]) -> Vec<T> {
        items.iter().zip(kept).filter(|&(_, &kept)| kept).map(|(&item, _)| item).collect()
    }

    /// Filters the `arg_attrs` and `res_attrs` of `op`. A list that is left saying nothing goes.
    fn retain_attrs(&self, ir: &mut Body, op: Op) {
        for (name, kept) in [("arg_attrs", &self.params), ("res_attrs", &self.results)] {
            let Some(dicts) = ir.attr(op, name).and_then(|dicts| ir.as_array(dicts)) else { continue };
            let dicts = Self::filter(dicts, kept);
            let dicts = dicts.iter().any(|&dict| dict != Attr::EMPTY_DICT).then(|| ir.array_attr(dicts));
            ir.set_attr(op, name, dicts);
        }
    }
}

impl Function {
    /// For an op that declares a `function_type`, and perhaps `arg_attrs` and `res_attrs`.
    pub const DEFAULT: Self = Self {
        signature: declared_signature,
        is_rigid: |_, _| false,
        definition: |_, _| Definition::Exact,
        passing: |_, _, _| Passing::Plain,
        retain: |ir, op, kept| {
            let (params, results) = declared_signature(ir, op);
            let ty = ir.function_type(&Kept::filter(params, &kept.params), &Kept::filter(results, &kept.results));
            let ty = ir.type_attr(ty);
            ir.set_attr(op, "function_type", ty);
            kept.retain_attrs(ir, op);
        },
    };
}

fn declared_signature(ir: &Body, op: Op) -> Signature<'_> {
    ir.attr(op, "function_type").and_then(|ty| ir.signature(ir.as_type(ty)?)).unwrap_or_default()
}

impl Call {
    /// For an op that declares a `callee`, and perhaps `arg_attrs` and `res_attrs`, and whose operands are all
    /// arguments.
    pub const DEFAULT: Self = Self {
        callee: |ir, op| ir.attr(op, "callee").map_or(Callee::Other, Callee::Symbol),
        args: |ir, op| 0..ir.operands(op).len(),
        agrees: Self::types_agree,
        must_tail: |_, _| false,
        passing: |_, _, _| Passing::Plain,
        retain: |ir, op, kept| kept.retain_attrs(ir, op),
    };

    /// Whether the arguments and results of `call` have the types that `function`, which `module` holds, declares.
    pub fn types_agree(ir: &Body, call: Op, module: &Body, function: Op) -> bool {
        let Some(callee) = module.interface::<Function>(function) else { return false };
        let (params, results) = (callee.signature)(module, function);
        let have =
            |values: &[Value], types: &[Type]| values.iter().map(|&value| ir.ty(value)).eq(types.iter().copied());
        have(ir.call_args(call), params) && have(ir.results(call), results)
    }
}

impl Body {
    /// The arguments of `op`, if it is a [`Call`].
    pub fn call_args(&self, op: Op) -> &[Value] {
        self.interface::<Call>(op).map_or(&[], |call| &self.operands(op)[(call.args)(self, op)])
    }
}
