//! Reading ops and values.

use std::ops::Range;

use super::{Block, Body, Edge, Op, Region, Value, WideRecord};
use crate::Arity;
use crate::interface::DynamicEffects;
use crate::{Attr, Effects, FOREIGN, Foreign, Int, Loc, NewOp, OpDecl, Scalar, Traits, Type, Types, View};

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Def {
    /// An op, and the position among its results.
    Result(Op, usize),
    /// A block, and the position among its arguments.
    Arg(Block, usize),
}

impl Body {
    /// The declaration of `op`. All unknown ops share [`FOREIGN`].
    #[inline]
    pub fn decl(&self, op: Op) -> &'static OpDecl {
        self.ops[op].decl
    }

    /// The name of `op`, known or not.
    pub fn op_name(&self, op: Op) -> std::borrow::Cow<'_, str> {
        match self.view::<Foreign>(op).and_then(|foreign| self.as_str(foreign.name)) {
            Some(name) => self.text(name),
            None => self.decl(op).name.into(),
        }
    }

    /// The traits that `op` is known to have.
    #[inline]
    pub fn traits(&self, op: Op) -> Traits {
        let declared = self.decl(op).traits;
        if declared.contains(Traits::UNKNOWN) {
            self.facts(op).map_or(declared, |facts| facts.traits)
        } else {
            declared
        }
    }

    /// Whether `op` is known to have all of `traits`.
    #[inline]
    pub fn has(&self, op: Op, traits: Traits) -> bool {
        self.traits(op).contains(traits)
    }

    /// Whether `op` has any of `traits`, or is unknown and so might.
    #[inline]
    pub fn may_have(&self, op: Op, traits: Traits) -> bool {
        self.traits(op).intersects(traits | Traits::UNKNOWN)
    }

    /// What `op` itself may do. With [`Traits::RECURSIVE_EFFECTS`], the ops in its regions add theirs.
    #[inline]
    pub fn effects(&self, op: Op) -> Effects {
        let decl = self.decl(op);
        if decl.traits.intersects(Traits::DYNAMIC_EFFECTS | Traits::UNKNOWN) {
            return match self.facts(op) {
                Some(facts) => facts.effects(self, op),
                None => decl.interface::<DynamicEffects>().map_or(Effects::ANY, |effects| effects.0(self, op)),
            };
        }
        decl.effects
    }

    /// What `op` implements the interface `T` with.
    #[inline]
    pub fn interface<T: 'static>(&self, op: Op) -> Option<&'static T> {
        self.decl(op).interface()
    }

    /// Whether `op` is a `V`.
    #[inline]
    pub fn is<V: View>(&self, op: Op) -> bool {
        self.decl(op) == V::DECL
    }

    /// The named parts of `op`, if it is a `V`.
    #[inline]
    pub fn view<V: View>(&self, op: Op) -> Option<V> {
        self.is::<V>(op).then(|| V::read(self, op))
    }

    /// The named parts of the op that defines `value`, if it is a `V`.
    #[inline]
    pub fn def<V: View>(&self, value: Value) -> Option<V> {
        self.view(self.definer(value)?)
    }

    /// The operands of `op`, without those that it passes along its edges.
    #[inline]
    pub fn operands(&self, op: Op) -> &[Value] {
        &self.operands.records[self.ops[op].operands.range()]
    }

    /// The operands of an op that has exactly `N`.
    #[inline]
    pub fn operand_array<const N: usize>(&self, op: Op) -> Option<[Value; N]> {
        self.operands(op).try_into().ok()
    }

    /// Every value that `op` uses: its operands, then the arguments of its edges.
    #[inline]
    pub fn inputs(&self, op: Op) -> impl Iterator<Item = Value> {
        self.operands(op).iter().chain(self.edges(op).iter().flat_map(|&edge| self.edge_args(edge))).copied()
    }

    /// The positions of the operands in the declared group number `group`.
    #[inline(always)]
    pub fn operand_range(&self, op: Op, group: usize) -> Range<usize> {
        let (decl, count) = (self.decl(op), self.ops[op].operands.len as usize);
        match group.checked_sub(decl.fixed_operands) {
            None => group..group + 1,
            Some(_) if decl.segmented => self.segment(op, group),
            Some(later) => {
                let end = (count + group + 1).saturating_sub(decl.operands.len());
                if later == 0 { group..end } else { end - 1..end }
            }
        }
    }

    fn segment(&self, op: Op, group: usize) -> Range<usize> {
        let sizes = self.segment_sizes(op).expect("the verifier has checked the segment sizes");
        let start = sizes[..group].iter().sum::<i64>() as usize;
        start..start + sizes[group] as usize
    }

    /// The number of operands in each group, for an op whose groups their total does not determine.
    pub fn segment_sizes(&self, op: Op) -> Option<&[i64]> {
        self.as_i64s(self.slot(op, self.decl(op).attrs.len())?)
    }

    /// The results of `op`.
    #[inline]
    pub fn results(&self, op: Op) -> &[Value] {
        match (&self.ops[op].result, self.wide_record(op)) {
            (Some(result), _) => std::slice::from_ref(result),
            (None, Some(wide)) => wide.results.as_slice(&self.value_lists),
            (None, None) => &[],
        }
    }

    /// The first result of `op`.
    #[inline]
    pub fn result(&self, op: Op) -> Value {
        self.results(op)[0]
    }

    /// The regions of `op`. An op that owns a body has none here.
    #[inline]
    pub fn regions(&self, op: Op) -> &[Region] {
        self.wide_record(op).map_or(&[], |wide| wide.regions.as_slice(&self.region_lists))
    }

    /// The edges that leave `op`.
    #[inline]
    pub fn edges(&self, op: Op) -> &[Edge] {
        self.wide_record(op).map_or(&[], |wide| wide.edges.as_slice(&self.edge_lists))
    }

    #[inline]
    pub(super) fn wide_record(&self, op: Op) -> Option<&WideRecord> {
        self.ops[op].wide.map(|wide| &self.wide[wide])
    }

    /// The declared attributes of `op`, in the declaration's order. Empty if it has no attribute of any kind.
    /// One that is always present is stored as absent when it has its default value.
    #[inline]
    pub fn slots(&self, op: Op) -> &[Option<Attr>] {
        let record = &self.ops[op];
        if record.attrs == 0 { &[] } else { &self.attrs[record.attrs as usize..][..record.decl.slot_count()] }
    }

    /// The declared attribute number `index` of `op`.
    #[inline]
    pub fn slot(&self, op: Op, index: usize) -> Option<Attr> {
        self.slots(op).get(index).copied().flatten()
    }

    /// The dictionary of the attributes of `op` that its declaration does not list.
    #[inline]
    pub fn dict(&self, op: Op) -> Attr {
        (self.ops[op].attrs as usize).checked_sub(1).and_then(|at| self.attrs[at]).unwrap_or(Attr::EMPTY_DICT)
    }

    /// The attribute of `op` called `name`: declared, in its dictionary, or among an unknown op's properties.
    pub fn attr(&self, op: Op, name: &str) -> Option<Attr> {
        let declared = match self.view::<Foreign>(op) {
            Some(foreign) => foreign.properties.and_then(|properties| self.lookup(properties, name)),
            None => self.decl(op).slot_named(name.as_bytes()).and_then(|slot| self.slot(op, slot)),
        };
        declared.or_else(|| self.lookup(self.dict(op), name))
    }

    /// Where `op` came from.
    #[inline]
    pub fn loc(&self, op: Op) -> Loc {
        self.ops[op].loc
    }

    /// Whether `op` has been erased.
    #[inline]
    pub fn is_erased(&self, op: Op) -> bool {
        self.ops[op].block.is_none()
    }

    /// A description of an op like `op`, with its operands, result types, attributes and edges, and no region.
    pub fn describe(&self, op: Op) -> NewOp {
        let mut new = NewOp::new(self.decl(op)).results(self.results(op).iter().map(|&result| self.ty(result)));
        new.operands = self.operands(op).into();
        new.slots = self.slots(op).into();
        new.dict = self.dict(op);
        self.edges(op).iter().fold(new, |new, &edge| new.edge(self.target(edge), self.edge_args(edge)))
    }

    /// The type of `value`.
    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.values[value].ty
    }

    /// The types of `values`.
    pub fn types(&self, values: &[Value]) -> Types {
        values.iter().map(|&value| self.ty(value)).collect()
    }

    /// The op that defines `value`. `None` for a block argument.
    #[inline]
    pub fn definer(&self, value: Value) -> Option<Op> {
        self.values[value].op
    }

    /// Where `value` comes from.
    #[inline]
    pub fn origin(&self, value: Value) -> Def {
        let record = &self.values[value];
        record.op.map(|op| Def::Result(op, record.index as usize)).unwrap_or_else(|| {
            let arg = &self.args[record.index as usize];
            Def::Arg(arg.block.expect("a placeholder has no origin"), arg.index as usize)
        })
    }

    /// The block in which `value` is defined.
    #[inline]
    pub fn value_block(&self, value: Value) -> Block {
        match self.origin(value) {
            Def::Result(op, _) => self.block_of(op),
            Def::Arg(block, _) => block,
        }
    }

    /// Where `value` came from.
    pub fn value_loc(&self, value: Value) -> Loc {
        let record = &self.values[value];
        record.op.map_or_else(|| self.args[record.index as usize].loc, |op| self.loc(op))
    }

    /// The constant that `value` is, if a constant op defines it. It may be [`Attr::POISON`].
    #[inline]
    pub fn constant(&self, value: Value) -> Option<Attr> {
        let record = &self.ops[self.definer(value)?];
        let value = || if record.attrs == 0 { None } else { self.attrs[record.attrs as usize] };
        record.decl.traits.contains(Traits::CONSTANT).then(|| value().unwrap_or(Attr::POISON))
    }

    /// The integer that `value` is, or that all its elements are.
    #[inline]
    pub fn const_int(&self, value: Value) -> Option<Int> {
        if let Scalar::Int(int) = self.splat(self.constant(value)?)? { Some(int) } else { None }
    }

    /// The signed integer that the scalar `value` is.
    #[inline]
    pub fn const_i64(&self, value: Value) -> Option<i64> {
        self.as_i64(self.constant(value)?)
    }

    /// The arguments of `block`.
    #[inline]
    pub fn args(&self, block: Block) -> &[Value] {
        self.blocks[block].args.as_slice(&self.value_lists)
    }

    /// The block that `edge` leads to.
    #[inline]
    pub fn target(&self, edge: Edge) -> Block {
        self.edges[edge].target
    }

    /// The terminator that `edge` leaves.
    #[inline]
    pub fn edge_op(&self, edge: Edge) -> Op {
        self.edges[edge].op
    }

    /// The values that `edge` passes to its target's arguments. An unknown op's edges pass none: see
    /// [`Body::is_opaque_edge`].
    #[inline]
    pub fn edge_args(&self, edge: Edge) -> &[Value] {
        &self.operands.records[self.edges[edge].args.range()]
    }

    /// Whether `edge` leaves an unknown op, which may give the target's arguments any values.
    #[inline]
    pub fn is_opaque_edge(&self, edge: Edge) -> bool {
        self.decl(self.edge_op(edge)) == FOREIGN
    }

    /// The edges that lead to `block`, latest first.
    #[inline]
    pub fn incoming(&self, block: Block) -> impl Iterator<Item = Edge> {
        std::iter::successors(self.blocks[block].first_incoming, |&edge| self.edges[edge].next)
    }

    /// The edge that leads to `block`, if exactly one does.
    #[inline]
    pub fn only_incoming(&self, block: Block) -> Option<Edge> {
        self.blocks[block].first_incoming.filter(|&edge| self.edges[edge].next.is_none())
    }

    /// The block at the start of each edge to `block`.
    #[inline]
    pub fn predecessors(&self, block: Block) -> impl Iterator<Item = Block> {
        self.incoming(block).map(|edge| self.block_of(self.edge_op(edge)))
    }

    /// The edges that leave `block`.
    #[inline]
    pub fn outgoing(&self, block: Block) -> &[Edge] {
        self.last_op(block).map_or(&[], |last| self.edges(last))
    }

    /// Whether the number of operands in each group of `op` is what its declaration allows.
    pub(crate) fn operand_groups_fit(&self, op: Op) -> bool {
        let (groups, count) = (self.decl(op).operands, self.operands(op).len());
        if !self.decl(op).segmented {
            return Arity::admits_total(groups, count);
        }
        self.segment_sizes(op).is_some_and(|sizes| {
            let fit = |(group, &size): (&crate::Field<_>, &i64)| {
                usize::try_from(size).is_ok_and(|size| group.arity.admits(size))
            };
            sizes.len() == groups.len()
                && groups.iter().zip(sizes).all(fit)
                && sizes.iter().sum::<i64>() == count as i64
        })
    }
}
