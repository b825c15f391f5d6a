//! Use lists: for each value, the operands that refer to it.

use super::{Body, Edge, Op, Shift, Span, Use, Value};
use crate::{Handle, Traits};

/// What a use is an operand of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum User {
    /// An op.
    Op(Op),
    /// An edge, which passes the value to a block.
    Edge(Edge),
}

#[derive(Clone, Copy)]
pub(super) struct UseLink {
    owner: Owner,
    prev: Option<Use>,
    next: Option<Use>,
}

/// A [`User`] and whether its uses are weak, in four bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Owner(u32);

impl Owner {
    const EDGE: u32 = 1 << 31;
    const WEAK: u32 = 1 << 30;
    /// Marks a slot that belongs to nobody, and into which its neighbour may grow.
    const VACANT: Self = Self(u32::MAX);

    #[inline]
    fn is_weak(self) -> bool {
        self.0 & Self::WEAK != 0
    }

    #[inline]
    fn user(self) -> User {
        let index = (self.0 & (Self::WEAK - 1)) as usize;
        if self.0 & Self::EDGE == 0 { User::Op(Op::at(index)) } else { User::Edge(Edge::at(index)) }
    }
}

impl UseLink {
    #[inline]
    pub(super) fn shifted(self, shift: Shift) -> Self {
        let owner = match self.owner.user() {
            _ if self.owner == Owner::VACANT => self.owner,
            User::Op(op) => Owner(shift.op(op).index() as u32),
            User::Edge(edge) => Owner(shift.edge(edge).index() as u32 | Owner::EDGE),
        };
        Self { owner, prev: self.prev.map(|used| shift.used(used)), next: self.next.map(|used| shift.used(used)) }
    }
}

const VACANT: UseLink = UseLink { owner: Owner::VACANT, prev: None, next: None };

impl Body {
    /// The uses of `value`, latest first. Weak uses are left out.
    #[inline]
    pub fn uses(&self, value: Value) -> impl Iterator<Item = Use> {
        self.uses_from(self.values[value].first_use)
    }

    /// The uses of `value` by ops with [`Traits::WEAK`].
    pub fn weak_uses(&self, value: Value) -> impl Iterator<Item = Use> {
        self.uses_from(self.rare.as_ref().and_then(|rare| rare.weak_uses[value]))
    }

    #[inline]
    fn uses_from(&self, first: Option<Use>) -> impl Iterator<Item = Use> {
        std::iter::successors(first, |&used| self.links[used].next)
    }

    /// The op behind each use of `value`. An op that uses it twice comes twice.
    #[inline]
    pub fn users(&self, value: Value) -> impl Iterator<Item = Op> {
        self.uses(value).map(|used| self.user_op(used))
    }

    /// Whether anything but a weak use refers to `value`.
    #[inline]
    pub fn is_used(&self, value: Value) -> bool {
        self.values[value].first_use.is_some()
    }

    /// Whether any result of `op` is needed. A weak use keeps a constant, which costs nothing, and nothing else.
    #[inline]
    pub fn has_uses(&self, op: Op) -> bool {
        self.results(op).iter().any(|&result| self.is_used(result))
            || (self.rare.is_some()
                && self.has(op, Traits::CONSTANT)
                && self.weak_uses(self.result(op)).next().is_some())
    }

    /// The use of `value`, if it has exactly one.
    #[inline]
    pub fn only_use(&self, value: Value) -> Option<Use> {
        self.values[value].first_use.filter(|&used| self.links[used].next.is_none())
    }

    /// The op or edge that `used` is an operand of.
    #[inline]
    pub fn user(&self, used: Use) -> User {
        self.links[used].owner.user()
    }

    /// The op that `used` belongs to, directly or through one of its edges.
    #[inline]
    pub fn user_op(&self, used: Use) -> Op {
        self.op_behind(self.user(used))
    }

    /// The position of `used` among the operands of its op or edge.
    #[inline]
    pub fn use_index(&self, used: Use) -> usize {
        used.index() - self.span(self.user(used)).start as usize
    }

    /// The value that `used` refers to.
    #[inline]
    pub fn used_value(&self, used: Use) -> Value {
        self.operands[used]
    }

    /// The operand number `index` of an op or edge.
    #[inline]
    pub fn use_at(&self, user: User, index: usize) -> Use {
        Use::at(self.span(user).range().nth(index).expect("the operand exists"))
    }

    /// Makes `used` refer to `value`.
    pub fn set_use(&mut self, used: Use, value: Value) {
        if self.operands[used] != value {
            self.release(used);
            self.operands[used] = value;
            self.link(used);
            self.touch(self.user_op(used));
        }
    }

    /// Makes the operand number `index` of `op` refer to `value`.
    pub fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        self.set_use(self.use_at(User::Op(op), index), value);
    }

    /// Makes every use of `old`, weak ones too, refer to `new`.
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        if old == new {
            return;
        }
        if self.has_exclusive_uses() {
            self.copy_for_exclusive_uses(old, new);
        }
        self.splice_uses(old, new, false);
        if self.weak_uses(old).next().is_some() {
            self.splice_uses(old, new, true);
        }
        self.note_released(old);
    }

    fn splice_uses(&mut self, old: Value, new: Value, weak: bool) {
        let Some(first) = self.head(old, weak).take() else { return };
        let mut last = first;
        loop {
            self.operands[last] = new;
            self.touch(self.user_op(last));
            let Some(next) = self.links[last].next else { break };
            last = next;
        }
        self.links[last].next = self.head(new, weak).replace(first);
        if let Some(rest) = self.links[last].next {
            self.links[rest].prev = Some(last);
        }
    }

    #[inline]
    pub(super) fn op_behind(&self, user: User) -> Op {
        match user {
            User::Op(op) => op,
            User::Edge(edge) => self.edge_op(edge),
        }
    }

    #[inline]
    pub(super) fn span(&self, user: User) -> Span {
        match user {
            User::Op(op) => self.ops[op].operands,
            User::Edge(edge) => self.edges[edge].args,
        }
    }

    #[inline]
    fn set_span(&mut self, user: User, span: Span) {
        match user {
            User::Op(op) => self.ops[op].operands = span,
            User::Edge(edge) => self.edges[edge].args = span,
        }
    }

    #[inline]
    fn owner_of(&self, user: User) -> Owner {
        Owner(match user {
            User::Op(op) if self.decl(op).traits.contains(Traits::WEAK) => op.index() as u32 | Owner::WEAK,
            User::Op(op) => op.index() as u32,
            User::Edge(edge) => edge.index() as u32 | Owner::EDGE,
        })
    }

    #[inline]
    fn head(&mut self, value: Value, weak: bool) -> &mut Option<Use> {
        if weak { &mut self.rare().weak_uses[value] } else { &mut self.values[value].first_use }
    }

    #[inline]
    fn link(&mut self, used: Use) {
        let owner = self.links[used].owner;
        let next = self.head(self.operands[used], owner.is_weak()).replace(used);
        self.links[used] = UseLink { owner, prev: None, next };
        if let Some(next) = next {
            self.links[next].prev = Some(used);
        }
    }

    /// Points the neighbours of a use that is going away, or moving, at `forward` and `backward`.
    #[inline]
    fn repoint(&mut self, used: Use, forward: Option<Use>, backward: Option<Use>) {
        let UseLink { owner, prev, next } = self.links[used];
        match prev {
            Some(prev) => self.links[prev].next = forward,
            None => *self.head(self.operands[used], owner.is_weak()) = forward,
        }
        if let Some(next) = next {
            self.links[next].prev = backward;
        }
    }

    #[inline]
    fn release(&mut self, used: Use) {
        let UseLink { prev, next, .. } = self.links[used];
        self.repoint(used, next, prev);
        self.note_released(self.operands[used]);
    }

    fn relocate(&mut self, from: Use, to: Use) {
        self.repoint(from, Some(to), Some(to));
        self.operands[to] = self.operands[from];
        self.links[to] = std::mem::replace(&mut self.links[from], VACANT);
    }

    /// Gives `user`, which has no operands, these.
    #[inline]
    pub(super) fn attach_uses(&mut self, user: User, values: &[Value]) {
        let owner = self.owner_of(user);
        self.set_span(user, Span { start: self.operands.len() as u32, len: values.len() as u32 });
        for &value in values {
            self.operands.push(value);
            let used = self.links.push(UseLink { owner, ..VACANT });
            self.link(used);
        }
    }

    /// Keeps the operands of `user` whose position passes `keep`.
    #[inline]
    pub(super) fn retain_uses(&mut self, user: User, mut keep: impl FnMut(usize) -> bool) {
        let span = self.span(user);
        let mut end = span.start as usize;
        for (position, slot) in span.range().enumerate() {
            if keep(position) {
                if slot != end {
                    self.relocate(Use::at(slot), Use::at(end));
                }
                end += 1;
            } else {
                self.release(Use::at(slot));
                self.links[Use::at(slot)] = VACANT;
            }
        }
        self.set_span(user, Span { start: span.start, len: end as u32 - span.start });
    }

    /// Adds a last operand to `user`, in amortised constant time.
    pub(super) fn push_use(&mut self, user: User, value: Value) {
        let mut span = self.span(user);
        if self.links.records.get(span.range().end).is_none_or(|link| link.owner != Owner::VACANT) {
            let start = self.links.len();
            let end = start + 2 * span.len as usize + 1;
            self.links.records.resize(end, VACANT);
            self.operands.records.resize(end, value);
            span.range().zip(start..).for_each(|(from, to)| self.relocate(Use::at(from), Use::at(to)));
            span.start = start as u32;
        }
        let used = Use::at(span.range().end);
        self.operands[used] = value;
        self.links[used].owner = self.owner_of(user);
        self.link(used);
        self.set_span(user, Span { len: span.len + 1, ..span });
    }
}
