//! What ops do with memory, in more detail than their [`Effects`].
//!
//! An address that reaches any op but an [`Access`] or a [`Traits::VIEW`](crate::Traits::VIEW) has escaped. Sizes and
//! offsets are in a unit of the dialect's choice, such as bytes or elements, which an [`Offset`] does not change.

use crate::{Attr, Body, Context, Effects, Name, NewOp, Op, Symbols, Type, Value};

/// What an op does with the memory behind its operands, if that is all that it does with them. `None` for one that is
/// volatile or atomic.
pub struct Access(pub fn(&Body, Op) -> Option<Accessed<'_>>);

/// What an [`Access`] does.
#[derive(Clone, Copy, Debug)]
pub enum Accessed<'a> {
    /// Its result is what the cell holds.
    Load(Cell<'a>),
    /// It puts the value into the cell.
    Store(Cell<'a>, Value),
    /// It may read anywhere behind `from` and write anywhere behind `to`, as a copy or a fill does.
    Bulk {
        /// The address that it reads.
        from: Option<Value>,
        /// The address that it writes.
        to: Option<Value>,
    },
    /// It leaves the contents of a whole allocation undefined, and goes with it: a deallocation or a lifetime marker.
    Discard(Value),
    /// It looks at the shape of its operands, and not at what they point to.
    Inspect,
}

impl<'a> Accessed<'a> {
    /// The cell of the load or store `op`, and the value that is in it afterwards.
    #[inline]
    pub fn transfer(self, ir: &Body, op: Op) -> Option<(Cell<'a>, Value)> {
        match self {
            Self::Load(cell) => Some((cell, ir.result(op))),
            Self::Store(cell, value) => Some((cell, value)),
            _ => None,
        }
    }
}

/// The memory that holds one value.
#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    /// The address or buffer.
    pub address: Value,
    /// Where the cell is from there.
    pub position: Position<'a>,
}

/// Where a [`Cell`] is from its address.
#[derive(Clone, Copy, Debug)]
pub enum Position<'a> {
    /// At a known distance.
    Fixed {
        /// The distance.
        offset: i64,
        /// The size of the cell, or more.
        size: u32,
    },
    /// Wherever these indices lead, through a map if there is one.
    Indexed(&'a [Value], Option<Attr>),
}

impl Body {
    /// What `op` does with memory, if it is a plain [`Access`].
    #[inline]
    pub fn accessed(&self, op: Op) -> Option<Accessed<'_>> {
        self.interface::<Access>(op)?.0(self, op)
    }
}

/// How far the first result of a [`Traits::VIEW`](crate::Traits::VIEW) is from its first operand, if that is known.
pub struct Offset(pub fn(&Body, Op) -> Option<i64>);

/// An op whose one result points to fresh memory.
pub struct Allocation {
    /// Whether the memory lasts until control leaves the nearest [`Traits::STACK_SCOPE`](crate::Traits::STACK_SCOPE).
    pub on_stack: bool,
    /// Whether it can be taken for one variable, when all its loads and stores agree on a place and a type.
    pub is_variable: fn(&Body, Op) -> bool,
    /// The constant that a load of this type gives before the first store.
    pub uninitialized: fn(&Context, Type) -> Attr,
}

impl Allocation {
    /// What `op` implements this with. Quick for an op that allocates nothing.
    #[inline]
    pub fn of(ir: &Body, op: Op) -> Option<&'static Self> {
        ir.decl(op).effects.contains(Effects::ALLOCATE).then(|| ir.interface(op))?
    }
}

/// The global that an op's one result points into, if no other name can stand for the same memory.
pub struct GlobalAddress(pub fn(&Body, Op, Symbols) -> Option<Name>);

/// The constant that a load of a type gives anywhere in a global, if there is one. The body is the global's holder.
pub struct Uniform(pub fn(&Body, Op, Type) -> Option<Attr>);

/// A [`Traits::WEAK`](crate::Traits::WEAK) op that says that a source variable lives behind its operand. The function
/// describes an op that says that the variable has a value from here on, or gives `None` if there is no such op.
pub struct Declaration(pub fn(&Body, Op, Value) -> Option<NewOp>);

/// Marks a store that `--cse` forwards to the loads that follow, as the format's own tools do.
pub struct ForwardedByCse;
