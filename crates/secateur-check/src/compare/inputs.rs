//! The inputs to try on a function.

use fastrand::Rng;
use rustc_hash::FxHashSet;
use secateur_ir::{Context, Int, Scalar, Type};

use super::Options;
use crate::interpret::{Fill, Input, Interpreter, Step, SymbolId};
use crate::semantics::ll;
use crate::value::{Number, element_count};

/// The most constants to take from a function, and the most ops to look for them in.
const MAX_CONSTANTS: usize = 64;
const MAX_OPS: usize = 10_000;
/// A shaped input with more elements is drawn from a seed, and not listed.
const MAX_LISTED: usize = 16;
/// The size of the object that one of LLVM's pointers is given.
const POINTEE_BYTES: i64 = 128;

pub(super) struct Inputs<'a> {
    cx: &'a Context,
    params: Vec<Param>,
    /// Whether each parameter's pool holds all its values, and each combination gets a round.
    is_exhaustive: bool,
    rounds: std::ops::Range<usize>,
    rng: Rng,
}

struct Param {
    ty: Type,
    number: Number,
    /// The values that are most likely to matter, plainest first.
    pool: Vec<Scalar>,
}

impl<'a> Inputs<'a> {
    pub fn new(versions: [(&Interpreter<'a>, SymbolId); 2], options: &Options) -> Step<Self> {
        let function = &versions[0].0.symbols()[versions[0].1];
        let (cx, params): (&'a Context, _) = (function.ir, function.signature().0);
        let types: Vec<_> = params.iter().map(|&ty| ll::input_type(cx, ty, Some(POINTEE_BYTES))).collect();
        let numbers: Vec<_> = types.iter().map(|&ty| Input::number(cx, ty)).collect::<Step<_>>()?;
        let values =
            |(&ty, number): (&Type, &Number)| 1usize.checked_shl(number.width()).filter(|_| cx.shaped(ty).is_none());
        let all = types.iter().zip(&numbers).try_fold(1usize, |all, param| all.checked_mul(values(param)? + 1));
        // What external functions do is an input too.
        let mentions = versions.map(|(program, function)| Mentions::of(program, function));
        let at_least = if mentions[0].has_externals { options.inputs } else { 0 };
        let all = all.filter(|&all| all <= options.exhaustive);
        let pool = |number: Number| -> Vec<_> {
            if all.is_some() {
                let every = (0..1 << number.width()).map(|bits| number.with_bits(Int::from_u64(number.width(), bits)));
                return every.chain([Scalar::Poison]).collect();
            }
            let constants = mentions.iter().flat_map(|mentions| &mentions.constants);
            let (mut pool, mut seen) = (number.boundaries(), FxHashSet::default());
            pool.extend(constants.flat_map(|constant| neighbours(number.convert(constant))));
            pool.retain(|value| seen.insert(value.clone()));
            pool
        };
        let params = types.iter().zip(numbers).map(|(&ty, number)| Param { ty, number, pool: pool(number) }).collect();
        let rounds = 0..all.map_or(options.inputs, |all| all.max(at_least));
        Ok(Self { cx, params, is_exhaustive: all.is_some(), rounds, rng: Rng::with_seed(options.seed) })
    }

    fn sample(&mut self, round: usize) -> Vec<Input> {
        let (cx, rng, mut inputs) = (self.cx, &mut self.rng, Vec::<Input>::new());
        // Poison comes late, so that a plain input shows a fault if there is one.
        let is_late = round >= self.rounds.end / 4 * 3;
        let common_size = [4, 1, 2, 8, 3, 0, 24, 5][round / 4 % 8];
        for (index, Param { ty, number, pool }) in self.params.iter().enumerate() {
            let scalar = |rng: &mut Rng| match if round.is_multiple_of(4) { 0 } else { rng.u8(..16) } {
                0..5 => number.small(rng),
                5..12 => pool[rng.usize(..pool.len())].clone(),
                12..14 if is_late => Scalar::Poison,
                _ => number.random(rng),
            };
            let twin = (index > 0).then(|| rng.usize(..index)).filter(|&twin| self.params[twin].ty == *ty);
            inputs.push(match twin.filter(|_| !round.is_multiple_of(4) && rng.u8(..6) == 0) {
                Some(twin) if cx.is_memref(*ty) => Input::Same(twin),
                Some(twin) => inputs[twin].clone(),
                None if cx.shaped(*ty).is_some() => {
                    let shape = Input::shape(cx, *ty, || if round % 4 == 3 { rng.i64(0..6) } else { common_size });
                    let fill = match element_count(&shape) {
                        Ok(count @ 1..=MAX_LISTED) => Fill::Cycle((0..count).map(|_| scalar(rng)).collect()),
                        _ => Fill::Seeded(rng.u64(..1000)),
                    };
                    Input::Shaped(shape, fill)
                }
                // One round in four walks through the pools, a parameter at a time.
                None if round % 4 == 1 && round / 4 % self.params.len() == index => {
                    Input::Scalar(pool[round / 4 / self.params.len() % pool.len()].clone())
                }
                None => Input::Scalar(scalar(rng)),
            });
        }
        inputs
    }
}

impl Iterator for Inputs<'_> {
    type Item = Vec<Input>;

    fn next(&mut self) -> Option<Vec<Input>> {
        let mut round = self.rounds.next()?;
        if !self.is_exhaustive {
            return Some(self.sample(round));
        }
        let digit = |Param { pool, .. }: &Param| {
            let value = pool[round % pool.len()].clone();
            round /= pool.len();
            Input::Scalar(value)
        };
        Some(self.params.iter().map(digit).collect())
    }
}

fn neighbours(value: Scalar) -> Vec<Scalar> {
    let Scalar::Int(int) = &value else { return vec![value] };
    let one = Int::new(int.width(), 1);
    [int.clone(), int.sub(&one), int.add(&one), int.neg()].map(Scalar::Int).into()
}

/// What a function, and those that it names, have in them.
#[derive(Default)]
struct Mentions {
    constants: Vec<Scalar>,
    has_externals: bool,
}

impl Mentions {
    fn of(program: &Interpreter, function: SymbolId) -> Self {
        let (symbols, mut mentions, mut budget) = (program.symbols(), Self::default(), MAX_OPS);
        let (mut pending, mut seen) = (vec![function], FxHashSet::from_iter([function]));
        while let Some(function) = pending.pop() {
            let symbol = &symbols[function];
            let Some(ir) = symbol.ir.body(symbol.op) else {
                mentions.has_externals |= !symbol.signature().1.is_empty();
                continue;
            };
            for &attr in ir.walk().take(budget).inspect(|_| budget -= 1).flat_map(|op| ir.slots(op)).flatten() {
                pending.extend(symbols.resolve(function, attr).filter(|&named| seen.insert(named)));
                let listed = ir.as_i64s(attr).unwrap_or_default().iter().map(|&value| Int::new(64, value).into());
                let dense = ir.elements(attr).into_iter().flat_map(|elements| elements.stored());
                for value in ir.splat(attr).into_iter().chain(listed).chain(dense).take(MAX_CONSTANTS) {
                    let is_wanted = value != Scalar::Poison && mentions.constants.len() < MAX_CONSTANTS;
                    if is_wanted && !mentions.constants.contains(&value) {
                        mentions.constants.push(value);
                    }
                }
            }
        }
        mentions
    }
}
