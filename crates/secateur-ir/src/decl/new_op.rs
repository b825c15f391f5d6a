//! The description of an op that is about to be created.

use smallvec::SmallVec;

use super::{Arity, OpDecl};
use crate::{Attr, Block, Body, List, Region, Type, Types, Value, Values};

/// An op that is about to be created. Start from the `new` function of its view: `AddI::new(a, b)`.
#[must_use]
pub struct NewOp {
    /// Its kind.
    pub decl: &'static OpDecl,
    /// Its operands, group after group.
    pub operands: SmallVec<[Value; 8]>,
    /// The number of operands in each group. Empty if the hidden attribute that stores them is set already.
    pub groups: SmallVec<[u32; 8]>,
    /// Its result types. If empty, they are derived.
    pub types: Types,
    /// Whether an empty list of result types is meant as it stands.
    pub types_given: bool,
    /// Its declared attributes, by position. Missing ones are absent.
    pub slots: SmallVec<[Option<Attr>; 8]>,
    /// The dictionary of its other attributes.
    pub dict: Attr,
    /// Its regions, which belong to no op yet.
    pub regions: List<Region>,
    /// The target and the arguments of each edge.
    pub edges: Vec<(Block, Values)>,
    /// Its body, if it owns one.
    pub body: Option<Box<Body>>,
}

impl NewOp {
    /// An op of kind `decl` with no parts yet.
    #[inline]
    pub fn new(decl: &'static OpDecl) -> Self {
        Self {
            decl,
            operands: SmallVec::new(),
            groups: SmallVec::new(),
            types: Types::new(),
            types_given: false,
            slots: SmallVec::new(),
            dict: Attr::EMPTY_DICT,
            regions: List::new(),
            edges: Vec::new(),
            body: None,
        }
    }

    /// Adds the next group of operands.
    pub fn group(mut self, values: &[Value]) -> Self {
        self.operands.extend_from_slice(values);
        self.groups.push(values.len() as u32);
        self
    }

    /// Adds a result.
    pub fn result(self, ty: Type) -> Self {
        self.results([ty])
    }

    /// Adds results.
    pub fn results(mut self, types: impl IntoIterator<Item = Type>) -> Self {
        self.types.extend(types);
        self.types_given = true;
        self
    }

    /// Sets or clears the declared attribute `name`.
    pub fn with(mut self, name: &str, attr: impl Into<Option<Attr>>) -> Self {
        self.set(name, attr);
        self
    }

    /// Sets or clears the declared attribute `name`.
    pub fn set(&mut self, name: &str, attr: impl Into<Option<Attr>>) {
        self.set_slot(self.decl.slot_of(name), attr.into());
    }

    /// Sets or clears the declared attribute number `index`.
    #[inline]
    pub fn set_slot(&mut self, index: usize, attr: Option<Attr>) {
        while self.slots.len() <= index {
            self.slots.push(None);
        }
        self.slots[index] = attr;
    }

    /// The declared attribute number `index`.
    #[inline]
    pub fn slot(&self, index: usize) -> Option<Attr> {
        self.slots.get(index).copied().flatten()
    }

    /// Sets the dictionary of its other attributes.
    pub fn dict(mut self, dict: Attr) -> Self {
        self.dict = dict;
        self
    }

    /// Adds regions.
    pub fn regions(mut self, regions: impl IntoIterator<Item = Region>) -> Self {
        self.regions.extend(regions);
        self
    }

    /// Adds an edge.
    pub fn edge(mut self, target: Block, args: &[Value]) -> Self {
        self.edges.push((target, args.into()));
        self
    }

    /// Gives it a body.
    pub fn body(mut self, body: impl Into<Option<Box<Body>>>) -> Self {
        self.body = body.into();
        self
    }

    /// The first operand of the group number `group`.
    #[inline]
    fn first_of(&self, group: usize) -> Option<Value> {
        let (start, len) = if self.groups.len() == self.decl.operands.len() {
            (self.groups[..group].iter().sum::<u32>() as usize, self.groups[group] as usize)
        } else {
            let range = Arity::range(self.decl.operands, group, self.operands.len());
            (range.start, range.len())
        };
        self.operands.get(start).copied().filter(|_| len > 0)
    }

    /// The type that the declaration derives for the result group number `group`.
    #[inline]
    pub fn derived_type(&self, ir: &Body, group: usize) -> Option<Type> {
        self.decl.results[group].rule.derived.get(ir, |operand| Some(ir.ty(self.first_of(operand)?)))
    }

    /// Fills in what the declaration derives, and drops attributes that have their implied value.
    #[inline]
    pub(crate) fn complete(&mut self, ir: &Body) {
        let decl = self.decl;
        for (slot, field) in self.slots.iter_mut().zip(decl.attrs) {
            slot.take_if(|attr| field.rule.is_implied(ir, *attr));
        }
        if decl.segmented && !self.groups.is_empty() {
            let sizes = ir.dense_array_attr(Type::I32, self.groups.iter().map(|&size| size.into()));
            self.set_slot(decl.attrs.len(), Some(sizes));
        }
        if self.types.is_empty() && !decl.results.is_empty() && !self.types_given {
            let single = |&group: &usize| decl.results[group].arity == Arity::One;
            let derived = || (0..decl.results.len()).filter(single).map(|group| self.derived_type(ir, group)).collect();
            self.types = decl.infer.map_or_else(derived, |infer| infer(ir, self)).unwrap_or_default();
        }
    }
}
