//! Where addresses point, and whether two can reach the same memory.

use secateur_ir::interface::{Accessed, Allocation, Cell, GlobalAddress, Offset, Position};
use secateur_ir::{Body, Def, List, Name, Op, Region, Symbols, Table, Traits, User, Value, recurse};

/// The allocation or global that an address points into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Object {
    /// An allocation whose address does not escape.
    Private(Value),
    /// Another allocation of this body.
    Local(Value),
    /// A global.
    Global(Name),
    /// Something that was there before the body was entered.
    Outer,
    /// Anything but a private allocation.
    Unknown,
}

/// The memory that an op may touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// What it is part of.
    pub object: Object,
    /// The address from which its offset counts.
    pub base: Option<Value>,
    /// Its distance from there.
    pub offset: i64,
    /// Its size. `None` if it may be anywhere in the object.
    pub size: Option<u32>,
}

impl Location {
    /// All memory but private allocations.
    pub const SHARED: Self = Self { object: Object::Unknown, base: None, offset: 0, size: None };

    /// Whether the two may overlap.
    #[inline]
    pub fn may_alias(&self, other: &Self) -> bool {
        use Object::{Global, Local, Outer, Private, Unknown};
        if let (Some(size), Some(other_size), true) = (self.size, other.size, self.base == other.base) {
            let starts_inside = |offset: i64, start, size: u32| (offset.wrapping_sub(start) as u64) < size.into();
            return starts_inside(other.offset, self.offset, size)
                || starts_inside(self.offset, other.offset, other_size);
        }
        match (self.object, other.object) {
            (Unknown, Global(_) | Local(_) | Outer) | (Global(_) | Local(_) | Outer, Unknown) => true,
            (Outer, Global(_)) | (Global(_), Outer) => true,
            (Private(_) | Local(_) | Global(_) | Outer | Unknown, _) => self.object == other.object,
        }
    }
}

/// The locations of the addresses of one body, worked out as they are asked for.
pub struct Aliases<'a> {
    ir: &'a Body,
    symbols: Symbols<'a>,
    locations: Vec<Location>,
    known: Table<Value, Option<std::num::NonZeroU32>>,
    deferred: Table<Region, Option<bool>>,
}

impl<'a> Aliases<'a> {
    /// An analysis of `ir` that has been asked nothing yet.
    pub fn new(ir: &'a Body, symbols: Symbols<'a>) -> Self {
        Self { ir, symbols, locations: Vec::new(), known: Table::default(), deferred: Table::default() }
    }

    /// The memory of `cell`.
    pub fn cell(&mut self, cell: Cell) -> Location {
        let behind = self.behind(cell.address);
        let Position::Fixed { offset, size } = cell.position else { return behind };
        Location { offset: behind.offset.wrapping_add(offset), size: Some(size), ..behind }
    }

    /// The memory that can be reached through `address`.
    pub fn behind(&mut self, address: Value) -> Location {
        if let Some(number) = self.known[address] {
            return self.locations[number.get() as usize - 1];
        }
        let ir = self.ir;
        let own = |object| Location { object, base: Some(address), ..Location::SHARED };
        let location = match ir.origin(address) {
            Def::Result(op, 0) if ir.has(op, Traits::VIEW) => {
                let source = recurse(|| self.behind(ir.operands(op)[0]));
                let moved = |distance| Location { offset: source.offset.wrapping_add(distance), ..source };
                view_offset(ir, op).map_or(own(source.object), moved)
            }
            Def::Result(op, _) => own(self.object_of(op)),
            Def::Arg(block, _) if ir.entry(ir.root()) == Some(block) => own(Object::Outer),
            Def::Arg(..) => own(Object::Unknown),
        };
        self.locations.push(location);
        self.known[address] = (self.locations.len() as u32).try_into().ok();
        location
    }

    fn object_of(&mut self, op: Op) -> Object {
        let ir = self.ir;
        if ir.interface::<Allocation>(op).is_none() {
            let global = ir.interface::<GlobalAddress>(op).and_then(|global| global.0(ir, op, self.symbols));
            return global.map_or(Object::Unknown, Object::Global);
        }
        let runs_in_place = |used: AddressUse| (!self.is_deferred(ir.region_of(ir.block_of(used.op)))).then_some(());
        let address = ir.result(op);
        each_use(ir, address, runs_in_place).map_or(Object::Local(address), |()| Object::Private(address))
    }

    /// Whether `region` is inside an op that may run it at any later time.
    fn is_deferred(&mut self, region: Region) -> bool {
        let ir = self.ir;
        self.deferred[region].unwrap_or_else(|| {
            let deferred = ir.region_op(region).is_some_and(|op| {
                !runs_regions_in_place(ir, op) || recurse(|| self.is_deferred(ir.region_of(ir.block_of(op))))
            });
            *self.deferred[region].insert(deferred)
        })
    }
}

/// Whether the regions of `op` run in order, see the values around them, and are done when it is.
#[inline]
pub fn runs_regions_in_place(ir: &Body, op: Op) -> bool {
    ir.has(op, Traits::RECURSIVE_EFFECTS) && !ir.may_have(op, Traits::GRAPH | Traits::ISOLATED)
}

fn view_offset(ir: &Body, view: Op) -> Option<i64> {
    ir.interface::<Offset>(view)?.0(ir, view)
}

/// A use of an address, or of a view of it.
#[derive(Clone, Copy)]
pub struct AddressUse<'a> {
    /// The user.
    pub op: Op,
    /// The address or view that it uses.
    pub address: Value,
    /// How far that is from the original.
    pub offset: Option<i64>,
    /// What it does. `None` if it makes a view.
    pub access: Option<Accessed<'a>>,
}

/// Calls `visit` with each use of `root` and of its views, a view before its uses. Gives `None` as soon as `visit`
/// does, or the address escapes.
pub fn each_use<'a>(ir: &'a Body, root: Value, mut visit: impl FnMut(AddressUse<'a>) -> Option<()>) -> Option<()> {
    let mut pending = List::from_slice(&[(root, Some(0i64))]);
    while let Some((address, offset)) = pending.pop() {
        for used in ir.uses(address) {
            let User::Op(op) = ir.user(used) else { return None };
            let access = if ir.has(op, Traits::VIEW) && ir.use_index(used) == 0 {
                pending.push((ir.result(op), offset.and_then(|offset| offset.checked_add(view_offset(ir, op)?))));
                None
            } else {
                let keeps = |access: &Accessed| matches!(*access, Accessed::Store(_, stored) if stored == address);
                Some(ir.accessed(op).filter(|access| !keeps(access))?)
            };
            visit(AddressUse { op, address, offset, access })?;
        }
    }
    Some(())
}
