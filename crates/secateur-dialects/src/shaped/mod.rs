//! What the dialects of tensors, memrefs and vectors have in common.

pub mod index_list;

pub use index_list::{INDEX_LIST, Index, IndexList, Indices};
use secateur_ir::rule::{ARRAY, AttrRule};
use secateur_ir::{Body, Op};

/// `[[0, 1], [2]]`: for each dimension of the lower rank, those of the higher rank that it stands for.
pub const REASSOCIATION: AttrRule = ARRAY.only("an array of arrays of integers", |cx, attr| {
    let is_group = |&group| cx.as_array(group).is_some_and(|dims| dims.iter().all(|&dim| cx.as_i64(dim).is_some()));
    cx.as_array(attr).is_some_and(|groups| groups.iter().all(is_group))
});

/// Whether a `dim` op asks for a dimension that its source is known to have.
pub(crate) fn is_dim_in_range(ir: &Body, op: Op) -> bool {
    let [source, index] = ir.operand_array(op).expect("it has a source and an index");
    ir.rank(ir.ty(source)).zip(ir.const_i64(index)).is_some_and(|(rank, index)| (0..rank as i64).contains(&index))
}
