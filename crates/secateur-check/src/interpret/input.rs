//! Arguments, as plain data that can be written on a command line.

use std::fmt;

use fastrand::Rng;
use secateur_ir::{Context, Diagnostic, Extent, Result, Scalar, Type};

use super::{Fault, Machine, Step};
use crate::value::{Cell, Datum, Decimal, Layout, Number, Origin, Shape, element_count, parse_scalar};

/// The argument for one parameter.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A number, or the poison of any type: `-3`, `1.5`, `poison`.
    Scalar(Scalar),
    /// A vector, a tensor or a new buffer: `[[1, 2], [3, 4]]`, `2x2:1,2,3,4`, `8x8:0`, `8x8:seed=5`.
    Shaped(Shape, Fill),
    /// The same as an earlier argument, so that two memrefs alias: `arg0`.
    Same(usize),
}

/// The elements of a shaped [`Input`].
#[derive(Clone, Debug, PartialEq)]
pub enum Fill {
    /// These, in row-major order, and over again until it is full.
    Cycle(Vec<Scalar>),
    /// Small numbers, drawn from a seed.
    Seeded(u64),
}

/// What a dynamic offset of an argument is. Zero would hide code that forgets it.
const OFFSET: i64 = 3;

impl Input {
    /// Reads the argument for a parameter of type `ty`, after those of the `earlier` types.
    pub(super) fn parse(cx: &Context, earlier: &[Type], ty: Type, text: &str) -> Result<Self> {
        let compact: String = text.split_whitespace().collect();
        let input = match compact.strip_prefix("arg") {
            Some(index) => index.parse().ok().filter(|&index| earlier.get(index) == Some(&ty)).map(Self::Same),
            None if cx.shaped(ty).is_none() || compact == "poison" => parse_scalar(cx, ty, &compact).map(Self::Scalar),
            None => Self::parse_shaped(cx, ty, &compact),
        };
        let error = || Diagnostic::new(format!("'{text}' is not a value of type '{}'", cx.show(ty)));
        let forms = "write a list such as [[1,2],[3,4]], or a shape and a filling such as 2x2:0 or 2x2:seed=1";
        input.ok_or_else(|| if cx.shaped(ty).is_some() { error().help(forms) } else { error() })
    }

    fn parse_shaped(cx: &Context, ty: Type, text: &str) -> Option<Self> {
        let size = |size: &str| size.parse().ok().filter(|&size: &i64| size >= 0);
        let (shape, elements): (Shape, _) = match text.split_once(':') {
            Some((shape, rest)) => (shape.split_terminator('x').map(size).collect::<Option<_>>()?, rest),
            None if text.starts_with('[') => (nested_shape(text)?, text),
            None => (super::generic::static_shape(cx, ty)?, text),
        };
        let fits = |extents: &[Extent]| {
            extents.len() == shape.len() && extents.iter().zip(&shape).all(|(a, b)| a.is_none_or(|a| a == *b))
        };
        cx.shape(ty).is_none_or(fits).then_some(())?;
        if let Some(seed) = elements.strip_prefix("seed=") {
            return Some(Self::Shaped(shape, Fill::Seeded(seed.parse().ok()?)));
        }
        let words = elements.split(['[', ']', ',']).filter(|word| !word.is_empty());
        let scalars: Vec<_> = words.map(|word| parse_scalar(cx, cx.element(ty), word)).collect::<Option<_>>()?;
        let is_full = scalars.len() == 1 || Ok(scalars.len()) == element_count(&shape);
        is_full.then_some(Self::Shaped(shape, Fill::Cycle(scalars)))
    }

    /// The type of the numbers in an input of type `ty`, if there can be such an input.
    pub(crate) fn number(cx: &Context, ty: Type) -> Step<Number> {
        let refusal = || Fault::unsupported(format!("cannot make a value of type '{}'", cx.show(ty)));
        Number::of(cx, cx.element(ty)).ok_or_else(refusal)
    }

    /// The shape of `ty`, with `dynamic` for the sizes that it leaves open.
    pub(crate) fn shape(cx: &Context, ty: Type, mut dynamic: impl FnMut() -> i64) -> Shape {
        cx.shape(ty).unwrap_or(&[None]).iter().map(|size| size.unwrap_or_else(&mut dynamic)).collect()
    }

    /// A value of type `ty`, made of small numbers.
    pub(crate) fn random(cx: &Context, ty: Type, rng: &mut Rng) -> Step<Self> {
        let number = Self::number(cx, ty)?;
        Ok(match cx.shaped(ty) {
            Some(_) => Self::Shaped(Self::shape(cx, ty, || 4), Fill::Seeded(rng.u64(..))),
            None => Self::Scalar(number.small(rng)),
        })
    }

    /// The value that it stands for, after the `earlier` arguments.
    pub(crate) fn realize(&self, cx: &Context, ty: Type, earlier: &[Datum], m: &mut Machine) -> Step<Datum> {
        let (shape, fill) = match self {
            Self::Scalar(scalar) => return Ok(scalar.clone().into()),
            Self::Same(index) => return Ok(earlier[*index].clone()),
            Self::Shaped(shape, fill) => (shape.clone(), fill),
        };
        let number = Self::number(cx, ty)?;
        let mut rng = Rng::with_seed(if let Fill::Seeded(seed) = fill { *seed } else { 0 });
        let mut element = |position: usize| match fill {
            Fill::Cycle(scalars) => scalars[position % scalars.len()].clone(),
            Fill::Seeded(_) => number.small(&mut rng),
        };
        if !cx.is_memref(ty) {
            return m.array(shape, |_, position| Ok(element(position)));
        }
        m.spend(element_count(&shape)?)?;
        let layout = Layout::of_type(cx, ty, shape, Some(OFFSET), std::iter::empty())?;
        let memref = m.allocate(Cell::of(cx, cx.element(ty)), layout, Origin::Heap)?;
        memref.fill((0..).map(|position| Ok(element(position).into())))?;
        Ok(memref.into())
    }
}

/// The shape of nested lists, if they are regular.
fn nested_shape(text: &str) -> Option<Shape> {
    let rank = text.bytes().take_while(|&byte| byte == b'[').count();
    let (mut shape, mut open) = (vec![None; rank], Vec::new());
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'[' if open.len() < rank && (at == 0 || !open.is_empty()) => open.push(1),
            b',' => *open.last_mut()? += 1,
            b']' => {
                let size = open.pop()? - i64::from(text[..at].ends_with('['));
                (*shape[open.len()].get_or_insert(size) == size).then_some(())?;
            }
            _ => (open.len() == rank && byte != b'[').then_some(())?,
        }
    }
    shape.into_iter().collect::<Option<_>>().filter(|_| open.is_empty())
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, fill) = match self {
            Self::Scalar(scalar) => return Decimal(scalar).fmt(f),
            Self::Same(index) => return write!(f, "arg{index}"),
            Self::Shaped(shape, fill) => (shape.iter().map(i64::to_string).collect::<Vec<_>>().join("x"), fill),
        };
        let shape = if shape.is_empty() { shape } else { shape + ":" };
        match fill {
            Fill::Seeded(seed) => write!(f, "{shape}seed={seed}"),
            Fill::Cycle(scalars) => {
                let scalars: Vec<_> = scalars.iter().map(|scalar| Decimal(scalar).to_string()).collect();
                write!(f, "{shape}{}", scalars.join(","))
            }
        }
    }
}
