//! Exclusive uses: no value is used twice by ops of a kind whose facts say so. Where a replacement would break
//! that, the use gets a copy.

use super::{Body, Op, Place, Use, Value};
use crate::{Attr, Def, FOREIGN, List, NewOp};

impl Body {
    /// Whether two ops have the same name.
    pub(crate) fn is_same_kind(&self, a: Op, b: Op) -> bool {
        self.decl(a) == self.decl(b) && (self.decl(a) != FOREIGN || self.slot(a, 0) == self.slot(b, 0))
    }

    /// Whether `op` is just the copy that replacing its result by that of `other` would make.
    #[inline]
    pub fn is_needed_copy(&mut self, op: Op, other: Op) -> bool {
        self.has_exclusive_uses()
            && self.only_use(self.result(op)).map(|used| self.user_op(used)).is_some_and(|user| {
                self.copy_for(user).is_some_and(|copy| self.slot(op, 0) == Some(copy))
                    && self.is_claimed(self.result(other), user)
            })
    }

    /// Gives a copy of `new` to each exclusive use of `old` that cannot have `new` itself.
    pub(super) fn copy_for_exclusive_uses(&mut self, old: Value, new: Value) {
        let record = &self.values[old];
        if record.op.is_none() && self.args[record.index as usize].block.is_none() {
            // A reader is filling in a placeholder, and the verifier is to judge what the file says.
            return;
        }
        let exclusive = |used| Some((used, self.copy_for(self.user_op(used))?));
        for (used, name) in self.uses(old).filter_map(exclusive).collect::<List<(Use, Attr)>>() {
            let user = self.user_op(used);
            if self.is_claimed(new, user) {
                let mut copy = NewOp::new(FOREIGN).group(&[new]).result(self.ty(old)).dict(self.result_attrs(old));
                copy.set_slot(0, Some(name));
                let copy = self.insert(Place::Before(user), &mut copy, self.value_loc(old));
                self.set_use(used, self.result(copy));
            }
        }
    }

    /// The name of the op that makes copies for `user`, if its uses are exclusive.
    fn copy_for(&self, user: Op) -> Option<Attr> {
        self.facts(user)?.copy
    }

    /// Whether an op like `user` uses `value`. The one found is remembered, so that a value with many uses is not
    /// searched for each of its duplicates.
    fn is_claimed(&mut self, value: Value, user: Op) -> bool {
        let remembered = self.rare().claimants[value];
        let claims = |&op: &Op| self.is_same_kind(op, user);
        let claimant = remembered
            .filter(|&op| !self.is_erased(op) && claims(&op) && self.operands(op).contains(&value))
            .or_else(|| self.users(value).find(claims));
        self.rare().claimants[value] = claimant;
        claimant.is_some()
    }

    /// What the definer of `value` says about that result, as the dictionary of an op that has no other.
    fn result_attrs(&self, value: Value) -> Attr {
        let Def::Result(op, index) = self.origin(value) else { return Attr::EMPTY_DICT };
        let names = self.facts(op).map_or(&[][..], |facts| &facts.result_attrs);
        let entries = self.as_dict(self.dict(op)).unwrap_or_default().iter().filter(|(name, _)| names.contains(name));
        self.dict_attr(
            entries.filter_map(|&(name, items)| Some((name, self.array_attr([*self.as_array(items)?.get(index)?])))),
        )
    }
}
