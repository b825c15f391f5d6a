//! What the ops on tensors and vectors share.
//!
//! Shapes that do not fit are undefined, and yet such an op may be moved to where it would not have run. So it gives
//! poison, and the run shows nothing about the program.

use std::rc::Rc;

use secateur_ir::{Body, Extent, Op, Scalar, Value};

use super::Indices;
use crate::interpret::{Compiler, Fault, Machine, Reg, Step};
use crate::value::{Datum, Shape};

/// A tensor, vector or number, with its shape.
pub struct Grid {
    pub value: Datum,
    pub shape: Shape,
}

/// Where `point` is in row-major order, if it is within `shape`.
pub fn position(shape: &[i64], point: &[i64]) -> Option<usize> {
    let step = |at: i64, (&size, &index): (&i64, &i64)| {
        (0..size).contains(&index).then(|| at.wrapping_mul(size).wrapping_add(index))
    };
    shape.iter().zip(point).try_fold(0, step).map(|at| at as usize)
}

/// The point of `shape` that is at `position` in row-major order.
pub fn point(shape: &[i64], position: usize) -> Shape {
    let (mut point, mut rest) = (Shape::from_slice(shape), position as i64);
    point.iter_mut().rev().for_each(|size| (*size, rest) = (rest % *size, rest / *size));
    point
}

impl Grid {
    /// The element at `point`, if there is one.
    pub fn get(&self, point: &[i64]) -> Option<Scalar> {
        position(&self.shape, point).map(|at| self.value.element(at).clone())
    }

    /// The element that is at the same place in row-major order as `point` is in `shape`.
    pub fn like(&self, shape: &[i64], point: &[i64]) -> Option<Scalar> {
        position(shape, point).map(|at| self.value.element(at).clone())
    }
}

/// Where a step finds a [`Grid`].
#[derive(Clone)]
pub struct Source {
    pub reg: Reg,
    declared: Option<Shape>,
}

impl Source {
    pub fn new(c: &mut Compiler, value: Value) -> Step<Self> {
        let (ir, ty) = (c.ir, c.ir.ty(value));
        let refusal = || Fault::unsupported(format!("cannot make a value of type '{}'", ir.show(ty)));
        ir.bit_width(ir.element(ty)).ok_or_else(refusal)?;
        let declared = ir.shaped(ty).map_or(Some(Shape::new()), |_| ir.shape(ty)?.iter().copied().collect());
        Ok(Self { reg: c.reg(value), declared })
    }

    /// `None` if it is poison, and its type leaves its shape open.
    pub fn get(&self, m: &Machine) -> Option<Grid> {
        let shape = match &m[self.reg] {
            Datum::Array(array) => array.shape.clone(),
            Datum::MemRef(memref) => memref.layout.sizes.clone(),
            _ => self.declared.clone()?,
        };
        Some(Grid { value: m[self.reg].clone(), shape })
    }

    /// For an op that needs the shape.
    pub fn shaped(&self, m: &Machine) -> Step<Grid> {
        self.get(m).ok_or_else(|| Fault::undefined("the shape of an operand is poison"))
    }

    /// The element at `point` of a memref or an array.
    pub fn read(&self, m: &Machine, point: &[i64]) -> Step<Scalar> {
        match &m[self.reg] {
            Datum::MemRef(memref) => {
                Ok(memref.load(memref.locate(point.iter().copied().map(Some))?)?.element(0).clone())
            }
            _ => self.shaped(m)?.get(point).ok_or_else(out_of_bounds),
        }
    }

    /// The same, in another register. There an array is a copy, which [`Self::write`] may change.
    pub fn writable(&self, c: &mut Compiler) -> Step<Self> {
        let (original, reg) = (self.clone(), c.temporary());
        c.assign(reg, move |m| match original.shaped(m)? {
            Grid { value: value @ Datum::MemRef(_), .. } => Ok(value),
            Grid { value, shape } => m.array(shape, |_, at| Ok(value.element(at).clone())),
        })?;
        Ok(Self { reg, declared: None })
    }

    /// Sets the element at `point` of a memref, or of an array that nothing else holds.
    pub fn write(&self, m: &mut Machine, point: &[i64], value: Scalar) -> Step {
        if let Datum::Array(array) = &mut m[self.reg] {
            let array = Rc::get_mut(array).expect("the array is a copy");
            array.elements[position(&array.shape, point).ok_or_else(out_of_bounds)?] = value;
            return Ok(());
        }
        let memref = m.memref(self.reg)?;
        memref.store(memref.locate(point.iter().copied().map(Some))?, &value.into())
    }
}

fn out_of_bounds() -> Fault {
    Fault::undefined("an index is out of bounds")
}

/// The indices in `regs`, at which an op reads or writes.
pub fn subscripts(m: &Machine, regs: &[Reg]) -> Step<Shape> {
    regs.iter().map(|&reg| m[reg].index().ok_or_else(|| Fault::undefined("an index is poison"))).collect()
}

/// What an op that only moves elements is given.
pub struct Given {
    pub operands: Vec<Grid>,
    pub lists: Vec<Shape>,
    /// That of the result: at first as its type has it, with 0 for what that leaves open.
    pub shape: Shape,
}

/// Whether `shape` is one that the type of `value` allows.
fn fits(ir: &Body, value: Value, shape: &[i64]) -> bool {
    let agree = |extents: &[Extent]| {
        extents.len() == shape.len() && extents.iter().zip(shape).all(|(a, b)| a.is_none_or(|a| a == *b))
    };
    shape.iter().all(|&size| size >= 0) && ir.shape(ir.ty(value)).is_none_or(agree)
}

/// Adds the step that sets `result`, which `op` makes from its operands and from some lists of indices. `None` is
/// poison, for the whole if it is the shape.
pub fn arrange<'a>(
    c: &mut Compiler<'a, '_>,
    result: Value,
    lists: Vec<Indices>,
    shape: impl Fn(&Given) -> Option<Shape> + 'a,
    element: impl Fn(&Given, &[i64]) -> Option<Scalar> + 'a,
) -> Step {
    let operands = c.ir.operands(c.ir.definer(result).expect("it is a result"));
    arrange_from(c, operands, result, lists, shape, element)
}

/// [`arrange`] from any values to any other.
pub fn arrange_from<'a>(
    c: &mut Compiler<'a, '_>,
    operands: &[Value],
    result: Value,
    lists: Vec<Indices>,
    shape: impl Fn(&Given) -> Option<Shape> + 'a,
    element: impl Fn(&Given, &[i64]) -> Option<Scalar> + 'a,
) -> Step {
    let (ir, target) = (c.ir, Source::new(c, result)?.reg);
    let sources: Vec<_> = operands.iter().map(|&operand| Source::new(c, operand)).collect::<Step<_>>()?;
    let declared: Shape = ir.shape(ir.ty(result)).unwrap_or_default().iter().map(|size| size.unwrap_or(0)).collect();
    let gather = move |m: &Machine| {
        let operands = sources.iter().map(|source| source.get(m)).collect::<Option<_>>()?;
        let given = Given {
            operands,
            lists: lists.iter().map(|list| list.get(m)).collect::<Option<_>>()?,
            shape: declared.clone(),
        };
        Some(Given { shape: shape(&given).filter(|shape| fits(ir, result, shape))?, ..given })
    };
    let is_number = ir.shaped(ir.ty(result)).is_none();
    c.assign(target, move |m| match gather(m) {
        None => {
            m.is_arbitrary = true;
            Ok(Datum::POISON)
        }
        Some(given) if is_number => Ok(element(&given, &[]).into()),
        Some(given) => {
            m.array(
                given.shape.clone(),
                |_, at| Ok(element(&given, &point(&given.shape, at)).unwrap_or(Scalar::Poison)),
            )
        }
    })
}

/// [`arrange`] for an op whose one result has a static shape.
pub fn fixed<'a>(c: &mut Compiler<'a, '_>, op: Op, element: impl Fn(&Given, &[i64]) -> Option<Scalar> + 'a) -> Step {
    arrange(c, c.ir.result(op), Vec::new(), |given| Some(given.shape.clone()), element)
}

/// Adds the first step of an op that shows the bits of its operand, which arithmetic does not fix for a NaN.
pub fn reveal_bits(c: &mut Compiler, op: Op) -> Step {
    let source = c.operands(op)[0];
    c.emit(move |m| {
        m.is_arbitrary |= m[source].any(|element| element.element(0).float().is_some_and(|float| float.is_nan()));
        Ok(())
    })
}

/// An array of its operands, in row-major order.
pub fn from_elements(c: &mut Compiler, op: Op) -> Step {
    fixed(c, op, |given, at| given.operands[position(&given.shape, at)?].get(&[]))
}

/// The elements of the first operand, in the same order.
pub fn in_order(given: &Given, at: &[i64]) -> Option<Scalar> {
    given.operands[0].like(&given.shape, at)
}
