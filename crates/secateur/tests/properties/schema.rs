//! Reads a line of `rules.txt`, and builds any one of the functions that it stands for.

use std::sync::Arc;

use secateur::check::value::Number;
use secateur::dialects::{arith, builtin, func};
use secateur::ir::{Arity, Attr, Block, Body, Context, Dialect, Float, FloatFormat, Int, Loc, Module, NewOp, OpDecl};
use secateur::ir::{Place, Scalar, Type, TypeKind, Value, Values, View};

/// What the letters in a line stand for.
#[derive(Clone, Copy, Debug)]
pub struct Widths {
    pub t: u32,
    pub floats: [&'static str; 3],
}

/// An expression, with the alternatives at each place.
pub struct Schema {
    ty: Type,
    choices: Vec<Choice>,
    operands: Vec<Schema>,
}

#[derive(Clone)]
enum Choice {
    Param(char),
    Constant(Attr),
    /// With these attributes, and with this many of its results used.
    Op(&'static OpDecl, Vec<Option<Attr>>, usize),
}

/// A function under construction.
struct Builder {
    ir: Body,
    block: Block,
    params: Vec<(char, Value)>,
}

impl Schema {
    pub fn parse(cx: &Context, line: &str, widths: Widths) -> Self {
        let spaced = line.replace('(', " ( ").replace(')', " ) ");
        Self::read(cx, &mut spaced.split_whitespace().peekable(), cx.int_type(widths.t), widths)
    }

    fn read(
        cx: &Context,
        words: &mut std::iter::Peekable<std::str::SplitWhitespace>,
        ty: Type,
        widths: Widths,
    ) -> Self {
        let word = words.next().expect("a bracket is closed");
        let (names, ty) = word.split_once(':').map_or((word, ty), |(names, ty)| (names, named_type(cx, ty, widths)));
        let mut operands = Vec::new();
        if words.next_if_eq(&"(").is_some() {
            while words.next_if_eq(&")").is_none() {
                operands.push(Self::read(cx, words, ty, widths));
            }
        }
        Self { ty, choices: names.split(',').flat_map(|name| choices(cx, name, ty)).collect(), operands }
    }

    /// The number of functions that it stands for.
    pub fn count(&self) -> u64 {
        self.operands.iter().map(Self::count).product::<u64>() * self.choices.len() as u64
    }

    /// A module with the function numbered `number`, and the op at the root of its expression.
    pub fn build(&self, cx: &Arc<Context>, mut number: u64) -> (Module, &'static OpDecl) {
        let mut ir = Body::new(cx, func::Func::DECL);
        let block = ir.add_block(ir.root());
        let mut builder = Builder { ir, block, params: Vec::new() };
        let results = self.add(&mut builder, &mut number);
        let Builder { mut ir, .. } = builder;
        let root = ir.decl(ir.definer(results[0]).expect("the root is an op"));
        ir.insert(Place::End(block), &mut func::Return::new(&results), Loc::UNKNOWN);
        let ty = cx.type_attr(cx.function_type(&ir.types(ir.args(block)), &ir.types(&results)));
        let mut function =
            func::Func::new().with("sym_name", cx.str_attr("f")).with("function_type", ty).body(Box::new(ir));
        let mut outer = Body::new(cx, builtin::ModuleOp::DECL);
        let block = outer.add_block(outer.root());
        outer.insert(Place::End(block), &mut function, Loc::UNKNOWN);
        (Module::new(cx, builtin::ModuleOp::new().body(Box::new(outer)), Loc::UNKNOWN), root)
    }

    fn add(&self, builder: &mut Builder, number: &mut u64) -> Values {
        let choice = &self.choices[(*number % self.choices.len() as u64) as usize];
        *number /= self.choices.len() as u64;
        let operands: Values = self.operands.iter().map(|operand| operand.add(builder, number)[0]).collect();
        let Builder { ir, block, params } = builder;
        let (mut new, used) = match *choice {
            Choice::Param(name) => {
                if params.iter().all(|param| param.0 != name) {
                    params.push((name, ir.add_arg(*block, self.ty, Loc::UNKNOWN)));
                }
                return params.iter().filter(|param| param.0 == name).map(|param| param.1).collect();
            }
            Choice::Constant(value) => (ir.constant_op(&Dialect::EMPTY, value, self.ty).unwrap(), 1),
            Choice::Op(decl, ref slots, used) => {
                let mut new = operands.chunks(1).fold(NewOp::new(decl), NewOp::group);
                new.slots = slots[..].into();
                (if decl.results.len() == 1 { new.result(self.ty) } else { new }, used)
            }
        };
        let op = ir.insert(Place::End(*block), &mut new, Loc::UNKNOWN);
        ir.results(op)[..used].into()
    }
}

fn named_type(cx: &Context, name: &str, widths: Widths) -> Type {
    let name = ["F", "G", "H"].iter().position(|&letter| letter == name).map_or(name, |at| widths.floats[at]);
    match (name, FloatFormat::ALL.iter().find(|format| format.name() == name)) {
        (_, Some(&format)) => cx.intern_type(TypeKind::Float(format)),
        ("index", _) => Type::INDEX,
        ("N", _) => cx.int_type(widths.t - 1),
        ("T", _) => cx.int_type(widths.t),
        ("W", _) => cx.int_type(widths.t + 1),
        _ => cx.int_type(name[1..].parse().unwrap()),
    }
}

fn choices(cx: &Context, name: &str, ty: Type) -> Vec<Choice> {
    let number = Number::of(cx, ty).unwrap();
    let constant = |value: Scalar| Choice::Constant(cx.splat_attr(ty, value).unwrap());
    match (name, name.parse::<f64>(), number) {
        ("x" | "y" | "z", ..) => name.chars().map(Choice::Param).collect(),
        ("#", _, Number::Int(width @ ..=8)) => {
            (0..1 << width).map(|value| Int::new(width, value).into()).chain([Scalar::Poison]).map(constant).collect()
        }
        ("#", ..) => number.boundaries().into_iter().chain([Scalar::Poison]).map(constant).collect(),
        (_, Ok(value), Number::Int(width)) => vec![constant(Int::new(width, value as i64).into())],
        (_, Ok(value), Number::Float(format)) => vec![constant(Float::from_f64(format, value).into())],
        _ => {
            let (name, only_first) = name.strip_suffix(".0").map_or((name, false), |name| (name, true));
            let mut ops = cx.dialects().iter().flat_map(|dialect| dialect.all_ops());
            let decl = ops.find(|decl| decl.name == name || decl.name.strip_prefix("arith.") == Some(name));
            let decl = decl.unwrap_or_else(|| panic!("there is no op '{name}'"));
            let used = if only_first { 1 } else { decl.results.len() };
            attribute_lists(cx, decl).into_iter().map(|slots| Choice::Op(decl, slots, used)).collect()
        }
    }
}

/// Every combination of the flags and predicates that the fields of `decl` accept.
fn attribute_lists(cx: &Context, decl: &OpDecl) -> Vec<Vec<Option<Attr>>> {
    let mut candidates = vec![Attr::UNIT];
    candidates.extend([Type::I32, Type::I64].into_iter().flat_map(|ty| (0..16).map(move |case| cx.int_attr(ty, case))));
    for &enumeration in [&arith::DIALECT, &secateur::dialects::index::DIALECT].iter().flat_map(|dialect| dialect.enums)
    {
        let cases = enumeration.cases.iter().map(|case| case.1);
        // No rule asks for more than two flags, and one case of fast-math has them all.
        let mut values: Vec<_> = match enumeration.separator {
            Some(_) => {
                cases.clone().flat_map(|a| cases.clone().map(move |b| a | b)).filter(|&flags| flags != 0).collect()
            }
            None => cases.collect(),
        };
        values.sort();
        values.dedup();
        candidates.extend(values.into_iter().map(|value| cx.enum_attr(enumeration, value)));
    }
    decl.attrs.iter().fold(vec![Vec::new()], |lists, field| {
        let accepted = candidates.iter().copied().filter(|&attr| field.rule.admits(cx, attr)).map(Some);
        let values: Vec<_> = (field.arity == Arity::Maybe).then_some(None).into_iter().chain(accepted).collect();
        lists.iter().flat_map(|list| values.iter().map(move |&value| [&list[..], &[value]].concat())).collect()
    })
}
