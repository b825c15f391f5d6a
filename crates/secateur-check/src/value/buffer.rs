//! Memory: buffers of bytes, each of which is defined, poison, or part of a value that is not a number.

use std::cell::{self, RefCell};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use secateur_ir::{Context, Int, Scalar, Type, TypeKind};

use super::{Datum, Number};
use crate::interpret::{Fault, Limit, Step};

/// The bytes that a run may still take.
pub struct Budget(Rc<cell::Cell<usize>>, Limit);

/// Bytes taken from a [`Budget`]. They go back when it is dropped.
pub struct Charge(Rc<cell::Cell<usize>>, usize);

impl Budget {
    pub(crate) fn new(bytes: usize, limit: Limit) -> Self {
        Self(Rc::new(bytes.into()), limit)
    }

    /// Takes `bytes`, if that many are left.
    pub fn take(&self, bytes: usize) -> Step<Charge> {
        self.0.set(self.0.get().checked_sub(bytes).ok_or_else(|| Fault::exceeded(self.1))?);
        Ok(Charge(Rc::clone(&self.0), bytes))
    }
}

impl Charge {
    pub(crate) fn make_permanent(mut self) {
        self.1 = 0;
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.0.update(|left| left + self.1);
    }
}

/// How the values of one type lie in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    kind: Kind,
    /// The bytes that each takes.
    pub size: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Number(Number),
    /// Kept whole, so that a reference stays one.
    Object(Type),
}

impl Cell {
    /// How values of `ty` lie in memory.
    pub fn of(cx: &Context, ty: Type) -> Self {
        let bytes = |ty| cx.bit_width(ty).map_or(8, |width| (width.div_ceil(8) as usize).next_power_of_two());
        let (kind, size) = match (Number::of(cx, ty), &cx[ty]) {
            (Some(number), _) => (Kind::Number(number), bytes(ty)),
            (_, &TypeKind::Complex(part)) => (Kind::Object(ty), 2 * bytes(part)),
            _ => {
                let count = cx.element_count(ty).filter(|_| cx.is_vector(ty));
                (Kind::Object(ty), count.map_or(8, |count| count.saturating_mul(bytes(cx.element(ty))).max(1)))
            }
        };
        Self { kind, size }
    }

    /// The type of the values, if they are numbers.
    pub fn number(self) -> Option<Number> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }
}

/// Who gave out a buffer, which decides what may be done to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// An allocator, so it may be freed.
    Heap,
    /// A function's frame.
    Stack,
    /// The program's data.
    Global,
    /// The program's data that must not be written.
    Constant,
}

/// One allocation. A reference to it stays valid after its end, so that a late use can be reported.
pub struct Buffer {
    /// `None` after its end.
    contents: RefCell<Option<Contents>>,
    pub(crate) origin: cell::Cell<Origin>,
    /// How many more times it is to be freed.
    pub(crate) owners: cell::Cell<usize>,
    /// Given out only when the program asks.
    pub(crate) address: cell::OnceCell<i64>,
    len: usize,
}

struct Contents {
    bytes: Vec<u8>,
    states: Vec<u8>,
    /// By first byte. An entry counts only while the states say so.
    objects: FxHashMap<usize, (Type, Datum)>,
    _charge: Charge,
}

/// The state of a byte. Fresh memory is poison.
const POISON: u8 = 0;
const DEFINED: u8 = 1;
const OBJECT_START: u8 = 2;
const OBJECT_REST: u8 = 3;

impl Buffer {
    /// `len` bytes of poison.
    pub(crate) fn new(len: usize, origin: Origin, _charge: Charge) -> Self {
        let contents = Contents { bytes: vec![0; len], states: vec![POISON; len], objects: <_>::default(), _charge };
        Self { contents: Some(contents).into(), origin: origin.into(), owners: 1.into(), address: <_>::default(), len }
    }

    /// Its size in bytes.
    pub fn size(&self) -> usize {
        self.len
    }

    /// Whether it has not been freed, or gone out of scope.
    pub fn is_live(&self) -> bool {
        self.contents.borrow().is_some()
    }

    /// Gives it back to the allocator.
    pub fn free(&self) -> Step {
        if self.origin.get() != Origin::Heap {
            return Err(Fault::undefined("frees memory that is not on the heap"));
        }
        self.owners.set(self.owners.get().checked_sub(1).ok_or_else(|| Fault::undefined("frees a buffer twice"))?);
        if self.owners.get() == 0 {
            self.end();
        }
        Ok(())
    }

    pub(crate) fn end(&self) {
        self.contents.take();
    }

    /// The value at the byte `offset`.
    #[inline]
    pub fn load(&self, offset: i64, cell: Cell) -> Step<Datum> {
        let contents = self.contents.borrow();
        let (contents, range) = (contents.as_ref().ok_or_else(|| self.ended())?, self.range(offset, cell)?);
        let (bytes, states) = (&contents.bytes[range.clone()], &contents.states[range.clone()]);
        let is_number = states.iter().all(|&state| state == DEFINED);
        match cell.kind {
            Kind::Number(number) if is_number => Ok(number.with_bits(Int::from_le_bytes(number.width(), bytes)).into()),
            _ if states.contains(&POISON) => Ok(Datum::POISON),
            _ => contents.object(range, cell),
        }
    }

    /// Puts `value` at the byte `offset`.
    #[inline]
    pub fn store(&self, offset: i64, cell: Cell, value: &Datum) -> Step {
        let mut contents = self.contents.borrow_mut();
        let (contents, range) = (contents.as_mut().ok_or_else(|| self.ended())?, self.range(offset, cell)?);
        if self.origin.get() == Origin::Constant {
            return Err(Fault::undefined("writes to a constant"));
        }
        let (bytes, states) = (&mut contents.bytes[range.clone()], &mut contents.states[range.clone()]);
        match (value, cell.kind) {
            (Datum::Scalar(Scalar::Poison), _) => states.fill(POISON),
            (_, Kind::Object(ty)) => {
                states.fill(OBJECT_REST);
                states[0] = OBJECT_START;
                contents.objects.insert(range.start, (ty, value.clone()));
            }
            _ => {
                encode(value.element(0), bytes);
                states.fill(DEFINED);
            }
        }
        Ok(())
    }

    #[inline]
    fn range(&self, offset: i64, cell: Cell) -> Step<Range<usize>> {
        match usize::try_from(offset) {
            Ok(start) if start.saturating_add(cell.size) <= self.len => Ok(start..start + cell.size),
            _ => Err(Fault::undefined(format!("byte {offset} is out of bounds for a buffer of {} bytes", self.len))),
        }
    }

    #[cold]
    fn ended(&self) -> Fault {
        let is_stack = self.origin.get() == Origin::Stack;
        Fault::undefined(if is_stack { "uses stack memory after the end of its scope" } else { "use after free" })
    }
}

impl Contents {
    fn object(&self, range: Range<usize>, cell: Cell) -> Step<Datum> {
        let states = &self.states[range.clone()];
        let is_whole = states[0] == OBJECT_START && states[1..].iter().all(|&state| state == OBJECT_REST);
        let object = self.objects.get(&range.start).filter(|&&(ty, _)| is_whole && cell.kind == Kind::Object(ty));
        object.map(|(_, value)| value.clone()).ok_or_else(|| Fault::unsupported("reads memory as another type"))
    }
}

#[inline]
fn encode(number: &Scalar, bytes: &mut [u8]) {
    match number {
        Scalar::Float(float) => bytes.copy_from_slice(&float.bits().to_le_bytes()[..bytes.len()]),
        Scalar::Int(int) => match int.to_u64().filter(|_| bytes.len() <= 8) {
            Some(word) => bytes.copy_from_slice(&word.to_le_bytes()[..bytes.len()]),
            None => {
                let mut wide = Vec::new();
                int.write_le_bytes(bytes.len(), &mut wide);
                bytes.copy_from_slice(&wide);
            }
        },
        Scalar::Poison => unreachable!("a cell for numbers is given a number"),
    }
}
