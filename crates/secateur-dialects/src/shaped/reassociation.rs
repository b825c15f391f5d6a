//! How the dimensions of one shape merge into those of a shape of lower rank.

use std::ops::Range;

use secateur_ir::rule::{ARRAY, AttrRule};
use secateur_ir::{Attr, Body, Context, Extent, List, Op, Result, Type, ensure};

use super::shape::{self, Shape};

/// `[[0, 1], [2]]`: for each dimension of the lower rank, those of the higher rank that it stands for.
pub const REASSOCIATION: AttrRule = ARRAY.only("an array of arrays of integers", |cx, attr| {
    let is_group = |&group| cx.as_array(group).is_some_and(|dims| dims.iter().all(|&dim| cx.as_i64(dim).is_some()));
    cx.as_array(attr).is_some_and(|groups| groups.iter().all(is_group))
});

/// Neighbouring dimensions in groups. A shape of rank 0 has no group, whatever it is made of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Groups {
    /// One more than the last dimension of each group.
    ends: List<usize>,
}

/// The groups in the first attribute of `op`.
fn spelled(ir: &Body, op: Op) -> impl Iterator<Item = &[Attr]> {
    let groups = ir.slot(op, 0).and_then(|groups| ir.as_array(groups)).unwrap_or_default();
    groups.iter().filter_map(|&group| ir.as_array(group))
}

impl Groups {
    /// The groups of an `expand_shape` or a `collapse_shape`.
    pub fn of(ir: &Body, op: Op) -> Self {
        let mut groups = Self::default();
        spelled(ir, op).for_each(|group| groups.push(group.len()));
        groups
    }

    /// The groups of `op`, after checking that they merge the shape `high` into `low`.
    pub fn checked(ir: &Body, op: Op, high: &[Extent], low: &[Extent]) -> Result<Self> {
        let in_order = spelled(ir, op).flatten().zip(0..).all(|(&dim, next)| ir.as_i64(dim) == Some(next));
        ensure!(in_order && spelled(ir, op).all(|group| !group.is_empty()), "must list the dimensions in order");
        let groups = Self::of(ir, op);
        groups.check(high, low).map(|()| groups)
    }

    /// Checks that they merge the shape `high` into `low`.
    pub fn check(&self, high: &[Extent], low: &[Extent]) -> Result {
        ensure!(self.ends.len() == low.len(), "has {} groups for a rank of {}", self.ends.len(), low.len());
        let Some(&listed) = self.ends.last() else {
            ensure!(high.iter().flatten().all(|&size| size == 1), "can only pair a rank of 0 with sizes of 1");
            return Ok(());
        };
        ensure!(listed == high.len(), "lists {listed} dimensions for a rank of {}", high.len());
        for (dim, group) in self.iter().enumerate() {
            let sizes = &high[group];
            ensure!(
                low[dim].is_none() == sizes.contains(&None),
                "needs size {dim} and its group to be both static or both dynamic"
            );
            ensure!(low[dim] == shape::product(sizes), "needs size {dim} to be the product of its group");
        }
        Ok(())
    }

    fn push(&mut self, len: usize) {
        self.ends.push(self.ends.last().unwrap_or(&0) + len);
    }

    /// The dimensions in each group.
    pub fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        self.ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end)..end))
    }

    /// The attribute that spells them.
    pub fn attr(&self, cx: &Context) -> Attr {
        cx.array_attr(self.iter().map(|group| cx.array_attr(group.map(|dim| cx.int_attr(Type::I64, dim as i64)))))
    }

    /// The shape into which they merge `high`.
    pub fn collapse(&self, high: &[Extent]) -> Shape {
        self.iter().map(|group| shape::product(&high[group])).collect()
    }

    /// Merging by these groups and then by `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self { ends: next.ends.iter().map(|&end| self.ends[end - 1]).collect() }
    }

    /// What is left to merge after these groups, to get the effect of `coarser`, if that splits none of them.
    pub fn up_to(&self, coarser: &Self) -> Option<Self> {
        let ends = coarser.ends.iter().map(|end| self.ends.binary_search(end).ok().map(|group| group + 1));
        ends.collect::<Option<_>>().map(|ends| Self { ends })
    }

    /// Adds the groups that merge `high` into `low`, which have as many elements, if the sizes decide them.
    pub fn extend_matching(&mut self, high: &[Extent], low: &[Extent]) -> Option<()> {
        // Without elements, or with two unknowns, the count says nothing of a dynamic size.
        let unknown = low.iter().position(Option::is_none);
        (shape::dynamic_count(low) < 2 && !(unknown.is_some() && low.contains(&Some(0)))).then_some(())?;
        let (before, after) = unknown.map_or((low, &[][..]), |at| (&low[..at], &low[at + 1..]));
        let mut rest = high.iter();
        let mut lengths = take_groups(&mut rest, before.iter())?;
        let last_lengths = take_groups(&mut rest.by_ref().rev(), after.iter().rev())?;
        if unknown.is_some() {
            rest.as_slice().contains(&None).then(|| lengths.push(rest.len()))?;
        } else {
            *lengths.last_mut().filter(|_| shape::product(rest.as_slice()) == Some(1))? += rest.len();
        }
        lengths.into_iter().chain(last_lengths.into_iter().rev()).for_each(|len| self.push(len));
        Some(())
    }
}

/// For each of `products`, takes the fewest of `sizes` that multiply to it, and says how many they were.
fn take_groups<'a>(
    sizes: &mut impl Iterator<Item = &'a Extent>,
    products: impl Iterator<Item = &'a Extent>,
) -> Option<List<usize>> {
    let mut take = |&wanted: &Extent| {
        let (mut product, mut count) = ((*sizes.next()?)?, 1);
        while Some(product) != wanted {
            (product, count) = (product.checked_mul((*sizes.next()?)?)?, count + 1);
        }
        Some(count)
    };
    products.map(&mut take).collect()
}
