//! Memory as LLVM sees it: objects of bytes.
//!
//! An object's number is the upper half of its addresses and is never used again, so an address is its own provenance.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use secateur_dialects::ll::Facts;
use secateur_ir::{Int, Scalar};

use crate::interpret::{Fault, Limit, Machine, Seen, Step, SymbolId};
use crate::value::{Charge, Datum, Origin};

/// What one byte holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Byte {
    Poison,
    /// A value, and which of its bits are `undef`.
    Bits(u8, u8),
    /// Part of a value that may be anything.
    Open(u8),
    /// Part of a pointer into an object.
    Address(u8),
}

impl Byte {
    pub const ZERO: Self = Self::Bits(0, 0);
    pub const UNDEF: Self = Self::Bits(0, u8::MAX);
}

pub(super) struct Object {
    pub bytes: Vec<Byte>,
    pub origin: Origin,
    pub state: State,
    /// The function or global that it is.
    pub symbol: Option<SymbolId>,
    /// What it is called in any version of the program.
    pub name: Option<Rc<String>>,
    _charge: Charge,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Live,
    /// On the stack, after `llvm.lifetime.end`.
    Dormant,
    /// Code, or the data of another file.
    Unknown,
}

/// The objects that a run has.
#[derive(Default)]
pub(crate) struct Heap {
    objects: FxHashMap<u32, Object>,
    count: u32,
    pub(super) stack: Vec<u32>,
    frames: Vec<Frame>,
    /// Globals that have an address, but no contents yet.
    pub(super) unfilled: Vec<(SymbolId, u64)>,
    /// What the program has printed.
    pub output: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Frame {
    stack_depth: usize,
    /// The calls in progress have promised not to read, or not to write, the objects up to this one.
    unread: u32,
    unwritten: u32,
}

/// Where an object starts among its addresses. A pointer may stray to either side.
const START: u64 = 1 << 31;

/// The object of an address, and the offset in it.
#[inline]
pub(super) fn split(address: u64) -> (u32, i64) {
    ((address >> 32) as u32, i64::from(address as u32) - START as i64)
}

/// The address of a new object.
pub(super) fn allocate(m: &mut Machine, len: u64, origin: Origin, fill: Byte) -> Step<u64> {
    let _charge = m.charge(len.try_into().unwrap_or(usize::MAX), origin)?;
    if len >= START || m.heap.count == u32::MAX >> 1 {
        return Err(Fault::exceeded(Limit::Memory));
    }
    m.spend(len as usize / 64)?;
    let (heap, bytes) = (&mut m.heap, vec![fill; len as usize]);
    heap.count += 1;
    heap.objects.insert(heap.count, Object { bytes, origin, state: State::Live, symbol: None, name: None, _charge });
    heap.stack.extend((origin == Origin::Stack).then_some(heap.count));
    Ok(u64::from(heap.count) << 32 | START)
}

impl Heap {
    /// The object that `address` is in or near, unless it has ended.
    #[inline]
    pub(super) fn object(&self, address: u64) -> Option<&Object> {
        self.objects.get(&split(address).0)
    }

    pub(super) fn object_mut(&mut self, address: u64) -> Option<&mut Object> {
        self.objects.get_mut(&split(address).0)
    }

    /// Whether the `len` bytes from `address` are in its object. `None` if that cannot be told.
    pub(super) fn contains(&self, address: u64, len: u64) -> Option<bool> {
        let (object, offset) = (self.object(address)?, split(address).1);
        let is_inside =
            u64::try_from(offset).is_ok_and(|offset| offset.saturating_add(len) <= object.bytes.len() as u64);
        (is_inside || object.state != State::Unknown).then_some(is_inside)
    }

    #[inline]
    fn find(&self, address: u64, len: u64) -> Step<(&Object, Range<usize>)> {
        let (number, offset) = split(address);
        let object = self.object(address).ok_or_else(|| match number {
            _ if address < 4096 => Fault::undefined("uses a null pointer"),
            1.. if number <= self.count => Fault::undefined("uses memory after it was freed, or its function returned"),
            _ => Fault::unsupported("uses an address that it did not allocate"),
        })?;
        let size = object.bytes.len();
        match u64::try_from(offset) {
            _ if object.state == State::Unknown => {
                let name = object.name.as_deref().map_or("a function".into(), |name| format!("@{name}"));
                Err(Fault::unsupported(format!("the contents of {name} are not known")))
            }
            Ok(start) if start.saturating_add(len) <= size as u64 => {
                Ok((object, start as usize..(start + len) as usize))
            }
            _ => Err(Fault::undefined(format!(
                "an access of size {len} at {offset} is outside an object of size {size}"
            ))),
        }
    }

    /// The `len` bytes at `address`.
    #[inline]
    pub(super) fn read(&self, address: u64, len: u64) -> Step<&[Byte]> {
        let (object, range) = self.find(address, len)?;
        if split(address).0 <= self.frame().unread && object.origin != Origin::Constant && object.symbol.is_none() {
            return Err(Fault::undefined("reads memory in a function that promises not to"));
        }
        Ok(&object.bytes[range])
    }

    /// The `len` bytes at `address`, to be written.
    #[inline]
    pub(super) fn write(&mut self, address: u64, len: u64) -> Step<&mut [Byte]> {
        let (object, range) = self.find(address, len)?;
        let unwritten = self.frame().unwritten;
        Err(Fault::undefined(match (object.origin, object.state) {
            (Origin::Constant, _) => "writes to a constant",
            (_, State::Dormant) => "writes to a variable after the end of its lifetime",
            _ if split(address).0 <= unwritten || unwritten > 0 && object.symbol.is_some() => {
                "writes memory in a function that promises not to"
            }
            _ => return Ok(&mut self.object_mut(address).expect("it was just found").bytes[range]),
        }))
    }

    /// Ends the object that starts at `address`, and gives what it held.
    pub(super) fn free(&mut self, address: u64) -> Step<Vec<Byte>> {
        let (object, range) = self.find(address, 0)?;
        if object.origin != Origin::Heap || range.start > 0 {
            return Err(Fault::undefined("frees what is not the start of memory on the heap"));
        }
        Ok(self.objects.remove(&split(address).0).expect("it was just found").bytes)
    }

    #[inline]
    fn frame(&self) -> Frame {
        self.frames.last().copied().unwrap_or_default()
    }

    /// Starts a call of a function with these `facts`.
    pub(super) fn enter(&mut self, facts: Facts) {
        let Frame { unread, unwritten, .. } = self.frame();
        let bar = |promise, outer| if facts.contains(promise) { self.count } else { outer };
        let (unread, unwritten) = (bar(Facts::NO_READ, unread), bar(Facts::NO_WRITE, unwritten));
        self.frames.push(Frame { stack_depth: self.stack.len(), unread, unwritten });
    }

    /// Ends the innermost call.
    pub(super) fn leave(&mut self) {
        let frame = self.frames.pop().expect("a function is running");
        self.unwind(frame.stack_depth);
    }

    /// Ends the objects on the stack above `depth`.
    pub(super) fn unwind(&mut self, depth: usize) {
        let depth = depth.max(self.frame().stack_depth).min(self.stack.len());
        self.stack.drain(depth..).for_each(|number| _ = self.objects.remove(&number));
    }

    /// What others can tell of a pointer without following it.
    pub fn identity(&self, address: u64) -> Seen {
        match (self.object(address).and_then(|object| object.name.as_ref()), split(address).1) {
            (Some(name), 0) => Seen::Function(name.to_string()),
            (Some(name), offset) => Seen::Function(format!("{name}{offset:+}")),
            (None, _) => Seen::Open(Box::new(Seen::Scalar(Int::from_u64(64, address).into()))),
        }
    }

    /// The bytes from `address` to the end of its object, if they are known.
    pub fn contents(&self, address: u64) -> Option<Datum> {
        let (object, range) = self.find(address, 0).ok()?;
        let number = |value| Datum::Scalar(Int::from_u64(8, u64::from(value)).into());
        let bytes = object.bytes[range.start..].iter().map(|&byte| match byte {
            Byte::Poison => Scalar::Poison.into(),
            Byte::Bits(value, 0) => number(value),
            Byte::Bits(value, _) | Byte::Open(value) | Byte::Address(value) => number(value).open_if(true),
        });
        Some(Datum::Members(bytes.collect()))
    }
}
