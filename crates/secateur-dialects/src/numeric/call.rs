//! Calling a plain function of numbers on behalf of an op. The types of its parameters say what it is given.
//!
//! | Parameter | What it is given |
//! |---|---|
//! | `&Int`, `Float` | The next operand. If that is poison, so are the results, and there is no call |
//! | `&Scalar` | The next operand, poison or not |
//! | [`Flags`], [`Predicate`], [`Rounding`] | Those of the op |
//! | [`Width`], `FloatFormat`, `Option<FloatFormat>` | Those of its result |
//!
//! It returns a number or a pair of them, in an `Option` if it can be poison, in a `Result` if it can be undefined.
//! The promises that no float is NaN or infinite are checked here.

use secateur_ir::interface::{Scalars, Undefined};
use secateur_ir::{Body, Float, FloatFormat, Int, Op, Rounding, Scalar};

use super::{Flags, Integers, Predicate};

/// The [`Elementwise`](secateur_ir::interface::Elementwise) of an op of a dialect: `elementwise!(Arith, int::add)`.
#[macro_export]
macro_rules! elementwise {
    ($dialect:ty, $function:expr) => {
        const {
            secateur_ir::interface::Elementwise(|ir, op, operands| {
                $crate::numeric::call::<$dialect, _>($function, ir, op, operands)
            })
        }
    };
}

/// The width of an op's integer result.
#[derive(Clone, Copy)]
pub struct Width(pub u32);

/// Computes one element of the results of `op`.
#[inline]
pub fn call<'a, D: Integers, Signature>(
    function: impl Function<'a, Signature>,
    ir: &'a Body,
    op: Op,
    operands: &'a [Scalar],
) -> Result<Scalars, Undefined> {
    let mut site = Site { ir, op, operands: operands.iter(), took_float: false };
    let results = function.call::<D>(&mut site)?.filter(|results| {
        let flags = if site.took_float { D::flags(ir, op) } else { Flags::empty() };
        !flags.intersects(Flags::NNAN | Flags::NINF) || keeps_promises(flags, operands, results)
    });
    Ok(results.unwrap_or_else(|| ir.results(op).iter().map(|_| Scalar::Poison).collect()))
}

fn keeps_promises(flags: Flags, operands: &[Scalar], results: &[Scalar]) -> bool {
    let mut floats = operands.iter().chain(results).filter_map(Scalar::float);
    floats.all(|float| float.is_finite() || !flags.contains(if float.is_nan() { Flags::NNAN } else { Flags::NINF }))
}

/// An op, and the operands that no parameter has taken yet.
pub struct Site<'a> {
    ir: &'a Body,
    op: Op,
    operands: std::slice::Iter<'a, Scalar>,
    took_float: bool,
}

/// The results, `None` if they are poison.
type Computed = Result<Option<Scalars>, Undefined>;

/// What a function can ask for.
pub trait Parameter<'a>: Sized {
    /// The argument, or `None` if it is poison.
    fn take<D: Integers>(site: &mut Site<'a>) -> Option<Self>;
}

macro_rules! parameters {
    ($site:ident; $($ty:ty => $argument:expr,)*) => {$(
        impl<'a> Parameter<'a> for $ty {
            #[inline]
            fn take<D: Integers>($site: &mut Site<'a>) -> Option<Self> {
                $argument
            }
        }
    )*};
}

parameters! { site;
    &'a Scalar => site.operands.next(),
    &'a Int => site.operands.next()?.int(),
    Float => site.operands.next()?.float().inspect(|_| site.took_float = true),
    Flags => Some(D::flags(site.ir, site.op)),
    Predicate => Some(D::predicate(site.ir, site.op)),
    Rounding => Some(D::rounding(site.ir, site.op).unwrap_or(Rounding::NearestEven)),
    Width => super::width(site.ir, site.ir.result(site.op)).map(Width),
    FloatFormat => super::format(site.ir, site.ir.result(site.op)),
    Option<FloatFormat> => Some(super::format(site.ir, site.ir.result(site.op))),
}

/// What a function can return.
pub trait Outcome {
    /// The results that it stands for.
    fn results(self) -> Computed;
}

macro_rules! outcomes {
    ($outcome:ident; $([$($generics:tt)*] $ty:ty => $results:expr,)*) => {$(
        impl<$($generics)*> Outcome for $ty {
            #[inline]
            fn results(self) -> Computed {
                let $outcome = self;
                $results
            }
        }
    )*};
}

outcomes! { it;
    [] Scalar => Ok(Some(smallvec::smallvec![it])),
    [] Int => Scalar::from(it).results(),
    [] Float => Scalar::from(it).results(),
    [] bool => Scalar::from(it).results(),
    [A: Into<Scalar>, B: Into<Scalar>] (A, B) => Ok(Some([it.0.into(), it.1.into()].into())),
    [T: Outcome] Option<T> => it.map_or(Ok(None), T::results),
    [T: Outcome] Result<T, Undefined> => it?.results(),
}

/// A function whose parameters are all [`Parameter`]s, and that returns an [`Outcome`].
pub trait Function<'a, Signature> {
    /// Gathers its arguments, and calls it.
    fn call<D: Integers>(self, site: &mut Site<'a>) -> Computed;
}

macro_rules! functions {
    ($(($($parameter:ident)*))*) => {$(
        impl<'a, F, R: Outcome, $($parameter: Parameter<'a>),*> Function<'a, ($($parameter,)*)> for F
        where
            F: FnOnce($($parameter),*) -> R,
        {
            #[inline]
            fn call<D: Integers>(self, site: &mut Site<'a>) -> Computed {
                (|| Some(self($($parameter::take::<D>(site)?),*)))().results()
            }
        }
    )*};
}

functions!((A) (A B) (A B C) (A B C E));
