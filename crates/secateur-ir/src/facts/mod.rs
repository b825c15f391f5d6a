//! What is known, as data, of ops that no dialect declares. `docs/op-facts.md` describes the format.

mod parse;
mod table;

use smallvec::SmallVec;
pub(crate) use table::FactTable;

use crate::{Attr, Body, Effects, FOREIGN, List, Name, Op, Result, Traits, TypeKind, Value, ensure};

/// What a line of op facts says of the unknown ops of one name.
#[derive(Clone)]
pub struct OpFacts {
    pub(crate) traits: Traits,
    effects: Effects,
    /// How many operands, results and regions it has, where that is fixed.
    counts: [Option<usize>; 3],
    /// The operands whose buffers it changes.
    writes: Selection<usize>,
    /// The results, each with an operand, that are one buffer.
    shares: Selection<(usize, usize)>,
    /// Whether it reads memory other than the buffers that are its operands.
    pub reads_memory: bool,
    /// Whether its results are buffers from outside the program.
    pub external: bool,
    /// The attributes that make no difference to what it does.
    ignored: List<Name>,
    /// The attributes that hold an array with one item for each result.
    pub(crate) result_attrs: List<Name>,
    /// The name of the op that copies a value, if its uses are exclusive.
    pub(crate) copy: Option<Attr>,
    /// The attributes with which it may do anything, unless they are zero.
    unless: List<Box<str>>,
    /// The word in the type of an operand or result with which it may do anything.
    unless_type: Option<Box<str>>,
}

/// All of something, or those listed.
#[derive(Clone)]
enum Selection<T> {
    All,
    Only(SmallVec<[T; 2]>),
}

const COUNTED: [&str; 3] = ["operands", "results", "regions"];

impl OpFacts {
    /// Whether an op can have so many operands, results and regions.
    pub fn admits(&self, counts: [usize; 3]) -> bool {
        self.misfit(counts).is_none()
    }

    fn misfit(&self, counts: [usize; 3]) -> Option<(usize, usize)> {
        (0..3).find_map(|part| Some((part, self.counts[part].filter(|&wanted| wanted != counts[part])?)))
    }

    /// Whether no two uses by ops of this name may be of one value.
    pub fn is_exclusive(&self) -> bool {
        self.copy.is_some()
    }

    /// Whether the op changes the buffer of its operand number `index`.
    pub fn writes(&self, index: usize) -> bool {
        match &self.writes {
            Selection::All => true,
            Selection::Only(operands) => operands.contains(&index),
        }
    }

    /// The positions of the results and operands that are one buffer. `None` if any may be.
    pub fn shares(&self) -> Option<&[(usize, usize)]> {
        if let Selection::Only(pairs) = &self.shares { Some(pairs) } else { None }
    }

    #[inline]
    pub(crate) fn effects(&self, ir: &Body, op: Op) -> Effects {
        let is_conditional = !self.unless.is_empty() || self.unless_type.is_some();
        if is_conditional && self.is_exception(ir, op) { Effects::ANY } else { self.effects }
    }

    fn is_exception(&self, ir: &Body, op: Op) -> bool {
        let is_set = |attr| ir.as_i64(attr) != Some(0);
        let has_word = |word: &str, value: Value| match &ir[ir.ty(value)] {
            TypeKind::Opaque(opaque) => memchr::memmem::find(&opaque.text, word.as_bytes()).is_some(),
            _ => false,
        };
        let values = || ir.operands(op).iter().chain(ir.results(op));
        self.unless.iter().any(|name| ir.attr(op, name).is_some_and(is_set))
            || self.unless_type.as_ref().is_some_and(|word| values().any(|&value| has_word(word, value)))
    }
}

impl Body {
    /// What op facts say of `op`, if it is not declared and they list it.
    #[inline]
    pub fn facts(&self, op: Op) -> Option<&OpFacts> {
        if self.decl(op) == FOREIGN { self.facts_named(self.slot(op, 0)?) } else { None }
    }

    /// The attributes of an op with [`Traits::IGNORES_ATTRS`] that do make a difference: those among its properties,
    /// then the others. Properties that are no dictionary come whole, without a name.
    pub fn significant_attrs(&self, op: Op) -> impl Iterator<Item = (Option<Name>, Attr)> {
        let ignored = self.facts(op).map_or(&[][..], |facts| &facts.ignored);
        let properties = self.slot(op, 1).unwrap_or(Attr::EMPTY_DICT);
        let whole = self.as_dict(properties).is_none().then_some((None, properties));
        let entries = [properties, self.dict(op)].into_iter().flat_map(|dict| self.as_dict(dict).unwrap_or_default());
        entries.filter(|(name, _)| !ignored.contains(name)).map(|&(name, attr)| (Some(name), attr)).chain(whole)
    }
}

/// Checks that an unknown op agrees with its facts.
pub(crate) fn verify(ir: &Body, op: Op) -> Result {
    let Some(facts) = ir.facts(op) else { return Ok(()) };
    let counts = [ir.operands(op).len(), ir.results(op).len(), ir.regions(op).len()];
    if let Some((part, wanted)) = facts.misfit(counts) {
        crate::bail!("has the wrong number of {}: {}, and not {wanted}", COUNTED[part], counts[part]);
    }
    ensure!(!facts.traits.contains(Traits::TERMINATOR) || ir.next_op(op).is_none(), "must be the last op of its block");
    for (index, &operand) in ir.operands(op).iter().enumerate().filter(|_| facts.copy.is_some()) {
        // Uses are listed latest first, so of two it is the later that meets the other.
        let own = ir.use_at(crate::User::Op(op), index);
        let mut earlier = ir.uses(operand).skip_while(|&used| used != own).skip(1);
        ensure!(
            !earlier.any(|used| ir.is_same_kind(ir.user_op(used), op)),
            "needs its operand #{index} to itself, but another '{}' uses that value",
            ir.op_name(op)
        );
    }
    Ok(())
}
