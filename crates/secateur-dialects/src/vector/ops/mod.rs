//! The ops of the `vector` dialect.

mod arithmetic;
mod masks;
mod memory;
mod shapes;

pub use arithmetic::{Contract, Fma, MultiReduction, OuterProduct, Reduction, Scan, Step, VScale};
pub use masks::{ConstantMask, CreateMask, Mask, Yield};
pub use memory::{
    CompressStore, ExpandLoad, Gather, Load, MaskedLoad, MaskedStore, Print, Scatter, Store, TransferRead,
    TransferWrite, TypeCast,
};
use secateur_ir::OpDecl;
pub use shapes::{
    BitCast, Broadcast, Deinterleave, Extract, ExtractSlice, FromElements, Insert, InsertSlice, Interleave,
    ScalableExtract, ScalableInsert, ShapeCast, Shuffle, ToElements, Transpose,
};

pub(super) const ALL: &[&[&OpDecl]] = &[shapes::OPS, arithmetic::OPS, masks::OPS, memory::OPS];
