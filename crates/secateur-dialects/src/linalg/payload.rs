//! Building the regions that custom syntax leaves out.

use secateur_ir::{
    Attr, AttrKind, Block, Body, EnumDecl, Float, Loc, NewOp, OpDecl, Place, Region, Result, Type, Value, Values, View,
    bail, ensure,
};

use super::named::Recipe;
use super::{Index, Yield, element};
use crate::arith::*;
use crate::{complex, math};

/// Whether an op reads integers as signed when it converts them.
pub(super) static CAST: EnumDecl =
    EnumDecl { name: "linalg.type_fn", cases: &[("cast_signed", 0), ("cast_unsigned", 1)], separator: None };

/// A function of elements.
struct Function {
    name: &'static str,
    arity: usize,
    /// The op that computes it for floats, integers, truth values and complex numbers, as far as it has a meaning.
    ops: [Option<&'static OpDecl>; 4],
}

macro_rules! functions {
    (@op _) => { None };
    (@op ($view:ty)) => { Some(<$view>::DECL) };
    (@op $view:ident) => { Some($view::DECL) };
    ($($name:ident/$arity:literal: $($op:tt)|*;)*) => {
        const FUNCTIONS: &[Function] =
            &[$(Function { name: stringify!($name), arity: $arity, ops: [$(functions!(@op $op)),*] }),*];

        #[allow(non_camel_case_types)]
        enum Case { $($name),* }

        /// What `linalg.elementwise` computes.
        pub(super) static FUNCTION: EnumDecl = EnumDecl {
            name: "linalg.elementwise_kind",
            cases: &[$((stringify!($name), Case::$name as u32)),*],
            separator: None,
        };
    };
}

functions! {
    exp/1: (math::Exp) | _ | _ | _;
    log/1: (math::Log) | _ | _ | _;
    abs/1: (math::AbsF) | _ | _ | _;
    ceil/1: (math::Ceil) | _ | _ | _;
    floor/1: (math::Floor) | _ | _ | _;
    negf/1: NegF | _ | _ | _;
    reciprocal/1: DivF | _ | _ | _;
    round/1: (math::Round) | _ | _ | _;
    sqrt/1: (math::Sqrt) | _ | _ | _;
    rsqrt/1: (math::Rsqrt) | _ | _ | _;
    square/1: MulF | _ | _ | _;
    tanh/1: (math::Tanh) | _ | _ | _;
    erf/1: (math::Erf) | _ | _ | _;
    add/2: AddF | AddI | OrI | (complex::Add);
    sub/2: SubF | SubI | _ | (complex::Sub);
    mul/2: MulF | MulI | AndI | (complex::Mul);
    div/2: DivF | DivSI | _ | (complex::Div);
    div_unsigned/2: _ | DivUI | _ | _;
    max_signed/2: MaximumF | MaxSI | MaxSI | _;
    min_signed/2: MinimumF | MinSI | MinSI | _;
    max_unsigned/2: _ | MaxUI | MaxUI | _;
    min_unsigned/2: _ | MinUI | MinUI | _;
    powf/2: (math::PowF) | _ | _ | _;
    select/3: Select | Select | Select | Select;
}

impl Recipe {
    /// Checks that an op with this `kind`, if it has one, has the operands that the recipe needs.
    pub fn check_counts(&self, ir: &Body, kind: Option<Attr>, inputs: usize, outputs: usize) -> Result {
        let wanted = match self.split().1 {
            "" => function(ir, kind)?.arity,
            words => words.matches(' ').count(),
        };
        ensure!(inputs == wanted && outputs == 1, "needs {wanted} inputs and one output");
        Ok(())
    }
}

fn function(ir: &Body, kind: Option<Attr>) -> Result<&'static Function> {
    match kind.map(|kind| &ir[kind]) {
        Some(&AttrKind::Enum(decl, case)) if *decl == FUNCTION => Ok(&FUNCTIONS[case as usize]),
        _ => bail!("needs a kind such as '#linalg.elementwise_kind<add>'"),
    }
}

/// The region of a structured op, while it is being filled.
pub(super) struct Payload<'a> {
    ir: &'a mut Body,
    block: Block,
    loc: Loc,
    /// An element of each operand.
    pub args: Values,
}

impl<'a> Payload<'a> {
    /// Starts the region of an op with these operands.
    pub fn new(ir: &'a mut Body, operands: &[Value], loc: Loc) -> Self {
        let region = ir.add_region();
        let block = ir.add_block(region);
        let args = operands.iter().map(|&operand| ir.add_arg(block, element(ir, operand), loc)).collect();
        Self { ir, block, loc, args }
    }

    /// Adds an op, and gives its result.
    pub fn push(&mut self, mut new: NewOp) -> Value {
        let op = self.ir.insert(Place::End(self.block), &mut new, self.loc);
        self.ir.result(op)
    }

    /// Ends the region, which gives `value`.
    pub fn finish(self, value: Value) -> Region {
        self.ir.insert(Place::End(self.block), &mut Yield::new(&[value]), self.loc);
        self.ir.region_of(self.block)
    }

    /// Ends a region that only passes on the element of the first operand.
    pub fn copy(self) -> Region {
        let input = self.args[0];
        self.finish(input)
    }

    /// Fills the region from the body of a recipe, for an op with these attributes.
    pub fn follow(mut self, recipe: &Recipe, cast: Option<Attr>, kind: Option<Attr>) -> Result<Region> {
        let (mut stack, out) = (Values::new(), self.args[self.args.len() - 1]);
        let pop = |stack: &mut Values| stack.pop().expect("the recipe is well formed");
        for word in recipe.body.split_ascii_whitespace() {
            let value = match word {
                "a" | "b" | "c" | "d" => self.args[usize::from(word.as_bytes()[0] - b'a')],
                "out" => out,
                "cast" => self.convert(pop(&mut stack), self.ir.ty(out), self.ir.enum_value(cast) == 0)?,
                "cast_unsigned" => self.convert(pop(&mut stack), self.ir.ty(out), false)?,
                "i32" => self.convert(pop(&mut stack), Type::I32, true)?,
                "f64" => self.convert(pop(&mut stack), Type::F64, true)?,
                "loop0" | "loop1" => {
                    self.push(Index::new().with("dim", self.ir.int_attr(Type::I64, (word == "loop1").into())))
                }
                "kind" => self.apply(function(self.ir, kind)?, &self.args.clone()[..self.args.len() - 1])?,
                _ => match FUNCTIONS.iter().find(|function| function.name == word) {
                    Some(function) => {
                        let operands: Values = stack.drain(stack.len() - function.arity..).collect();
                        self.apply(function, &operands)?
                    }
                    None => match word.parse() {
                        Ok(int) => self.push(Constant::new().with("value", self.ir.int_attr(Type::I64, int))),
                        Err(_) => self.float(word.parse().expect("any other word is a number"), Type::F64),
                    },
                },
            };
            stack.push(value);
        }
        Ok(self.finish(pop(&mut stack)))
    }

    fn float(&mut self, value: f64, ty: Type) -> Value {
        let value = Float::from_f64(self.ir.float_format(ty).expect("a float type"), value);
        self.push(Constant::new().with("value", self.ir.splat_attr(ty, value)))
    }

    fn apply(&mut self, function: &Function, operands: &[Value]) -> Result<Value> {
        let (last, [for_floats, for_integers, for_truths, for_complex]) = (operands[operands.len() - 1], function.ops);
        let ty = self.ir.ty(last);
        let decl = match ty {
            Type::I1 => for_truths,
            _ if self.ir.float_format(ty).is_some() => for_floats,
            _ if complex::part_type(self.ir, ty).is_some() => for_complex,
            _ => for_integers,
        };
        let Some(decl) = decl else { bail!("'{}' has no meaning for '{}'", function.name, self.ir.show(ty)) };
        let mut new = NewOp::new(decl).result(ty);
        match function.name {
            "reciprocal" => new.operands.push(self.float(1.0, ty)),
            "square" => new.operands.push(last),
            _ => {}
        }
        new.operands.extend_from_slice(operands);
        Ok(self.push(new))
    }

    /// `value` as a `to`.
    fn convert(&mut self, value: Value, to: Type, signed: bool) -> Result<Value> {
        let (ir, from) = (&*self.ir, self.ir.ty(value));
        if from == to {
            return Ok(value);
        }
        if let Some(part) = complex::part_type(ir, to).filter(|&part| ir.float_format(part).is_some()) {
            return self.convert_to_complex(value, part, signed);
        }
        let by_sign = |if_signed, if_unsigned| if signed { if_signed } else { if_unsigned };
        let widths = ir.bit_width(from).zip(ir.bit_width(to)).filter(|_| to != Type::INDEX);
        let is_float = |ty| ir.float_format(ty).is_some();
        let decl = match (is_float(from), is_float(to), widths.map(|(from, to)| from.cmp(&to))) {
            (false, false, Some(_)) if from == Type::INDEX => IndexCast::DECL,
            (false, false, Some(order)) if order.is_lt() => by_sign(ExtSI::DECL, ExtUI::DECL),
            (false, false, Some(order)) if order.is_gt() => TruncI::DECL,
            (true, true, Some(order)) if order.is_lt() => ExtF::DECL,
            (true, true, Some(order)) if order.is_gt() => TruncF::DECL,
            (true, false, Some(_)) => by_sign(FPToSI::DECL, FPToUI::DECL),
            (false, true, Some(_)) => by_sign(SIToFP::DECL, UIToFP::DECL),
            _ => bail!("cannot convert '{}' to '{}'", ir.show(from), ir.show(to)),
        };
        Ok(self.push(NewOp::new(decl).group(&[value]).result(to)))
    }

    fn convert_to_complex(&mut self, value: Value, part: Type, signed: bool) -> Result<Value> {
        let (re, im) = if complex::part_type(self.ir, self.ir.ty(value)).is_some() {
            let (re, im) = (self.push(complex::Re::new(value)), self.push(complex::Im::new(value)));
            (self.convert(re, part, signed)?, self.convert(im, part, signed)?)
        } else {
            (self.convert(value, part, signed)?, self.float(0.0, part))
        };
        Ok(self.push(complex::Create::new(re, im)))
    }
}
