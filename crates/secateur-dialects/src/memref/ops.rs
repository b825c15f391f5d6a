//! The ops of the `memref` dialect.

use secateur_ir::interface::Speculatable;
use secateur_ir::rule::*;
use secateur_ir::{Attr, Context, Effects, EnumDecl, Traits, Type, View, ops, rules};
use secateur_mlir::Named;

use super::{DIALECT, MemRefs, casts, lifetimes, memory, metadata, syntax, verify, views};
use crate::bufferization::boundary;
use crate::shaped::{self, INDEX_LIST, REASSOCIATION, layout, reshape, shape, sizes};

/// How an atomic update, or a reduction, combines two values.
pub static ATOMIC_KIND: EnumDecl = EnumDecl {
    name: "atomic kind",
    cases: &[
        ("addf", 0),
        ("addi", 1),
        ("andi", 2),
        ("assign", 3),
        ("maximumf", 4),
        ("maxnumf", 5),
        ("maxs", 6),
        ("maxu", 7),
        ("minimumf", 8),
        ("minnumf", 9),
        ("mins", 10),
        ("minu", 11),
        ("mulf", 12),
        ("muli", 13),
        ("ori", 14),
        ("xori", 15),
    ],
    separator: None,
};

/// An alignment in bytes.
pub const ALIGNMENT: AttrRule = I64_ATTR.only("a power of two of type i64", is_power_of_two);
pub(crate) const OFF_BY_DEFAULT: AttrRule = BOOL.or(|_| Attr::FALSE);
pub(crate) const LOCALITY: AttrRule =
    I32_ATTR.only("an i32 from 0 to 3", |cx, attr| matches!(cx.as_i64(attr), Some(0..=3))).named("localityHint");
const STATIC_MEMREF_TYPE: AttrRule = TYPE_ATTR
    .only("a memref type of static shape", |cx, attr| cx.as_type(attr).is_some_and(|ty| is_static(cx, ty)))
    .named("type");

const STRIDED: TypeRule = TypeRule::new("a memref with strides", |cx, ty| {
    layout::is_unknown(cx, ty) || layout::Strided::of(cx, ty).is_some()
});
const STATIC: TypeRule = TypeRule::new("a memref of static shape", is_static);
const FLAT: TypeRule = TypeRule::new("a memref of rank 1", is_flat);
const BYTES: TypeRule =
    TypeRule::new("a memref of i8 of rank 1", |cx, ty| is_flat(cx, ty) && cx.element(ty) == Type::I8);
const SHAPE: TypeRule = TypeRule::new("a memref of signless integers or indices of rank 1", |cx, ty| {
    is_flat(cx, ty) && (cx.element(ty) == Type::INDEX || cx.is_signless(cx.element(ty)))
});
const WITH_DIMS: TypeRule =
    TypeRule::new("a memref of a rank above 0", |cx, ty| cx.is_memref(ty) && cx.rank(ty) != Some(0));
const UPDATED: TypeRule = TypeRule::new("a ranked memref of signless integers or floats", |cx, ty| {
    let element = cx.element(ty);
    cx.is_memref(ty) && cx.rank(ty).is_some() && (cx.is_signless(element) || cx.float_format(element).is_some())
})
.with(Effects::READ)
.with(Effects::WRITE);

fn is_power_of_two(cx: &Context, attr: Attr) -> bool {
    cx.as_i64(attr).is_some_and(|value| value > 0 && value.count_ones() == 1)
}

fn is_static(cx: &Context, ty: Type) -> bool {
    cx.is_memref(ty) && shape::is_static(cx, ty)
}

fn is_flat(cx: &Context, ty: Type) -> bool {
    cx.is_memref(ty) && cx.rank(ty) == Some(1)
}

ops! {
    family (sizes: many INDEX, symbols: many INDEX) -> (memref: one MEMREF) attrs(alignment: maybe ALIGNMENT) {
        effects: &[Effects::ALLOCATE],
        syntax: "`(` $sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($memref)",
        verify: verify::alloc,
        rules: rules![sizes::make_sizes_static::<MemRefs>, lifetimes::erase_unread_buffer],
        implements: &[&sizes::FROM_OPERANDS],
    } [
        /// A new buffer on the heap.
        Alloc "memref.alloc" { implements: &[&memory::HEAP, &Named("alloc")] }
        /// A new buffer on the stack, which lives until control leaves the function or scope around it.
        Alloca "memref.alloca" { implements: &[&memory::STACK, &Named("alloca")] }
    ]

    /// A buffer of another size that starts with the contents of the old one, which is freed.
    Realloc "memref.realloc" (source: one FLAT.with(Effects::READ).with(Effects::FREE), size: maybe INDEX)
        -> (result: one FLAT) attrs(alignment: maybe ALIGNMENT)
    {
        effects: &[Effects::READ, Effects::FREE, Effects::ALLOCATE],
        syntax: "$source (`(` $size^ `)`)? attr-dict `:` type($source) `to` type($result)",
        verify: verify::realloc,
        rules: rules![lifetimes::erase_unread_buffer],
    }

    /// Frees a buffer.
    Dealloc "memref.dealloc" (memref: one ANY_MEMREF.with(Effects::FREE)) {
        effects: &[Effects::FREE],
        syntax: "$memref attr-dict `:` type($memref)",
        rules: rules![casts::skip_cast::<0>],
        implements: &[&memory::DEALLOC],
    }

    /// Runs its region once, and then frees the stack buffers made in it.
    AllocaScope "memref.alloca_scope" () -> (results: many ANY) regions(body: one ONE_BLOCK) {
        traits: &[Traits::RECURSIVE_EFFECTS, Traits::STACK_SCOPE],
        terminator: AllocaScopeReturn::DECL,
        verify: verify::alloca_scope,
        rules: rules![lifetimes::inline_scope, lifetimes::hoist_from_scope],
        implements: &[&syntax::ALLOCA_SCOPE, &lifetimes::SCOPE_FLOW],
    }

    /// Leaves a `memref.alloca_scope`.
    AllocaScopeReturn "memref.alloca_scope.return" (values: many ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::RETURN],
        parents: &["memref.alloca_scope"],
        syntax: "attr-dict ($values^ `:` type($values))?",
    }

    /// A buffer that lives as long as the program.
    Global "memref.global" () attrs(
        sym_name: one SYMBOL_NAME,
        sym_visibility: maybe STRING,
        ty: one STATIC_MEMREF_TYPE,
        initial_value: maybe ANY_ATTR,
        constant: maybe UNIT,
        alignment: maybe ALIGNMENT,
    ) {
        traits: &[Traits::SYMBOL],
        effects: &[],
        syntax: "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<Contents>($ty, $initial_value)
            attr-dict",
        verify: verify::global,
        implements: &[&syntax::CONTENTS, &memory::UNIFORM],
    }

    /// The buffer of a `memref.global`.
    GetGlobal "memref.get_global" () -> (result: one STATIC) attrs(name: one SYMBOL) {
        traits: &[Traits::PURE],
        syntax: "$name `:` type($result) attr-dict",
        verify_symbols: verify::get_global,
        implements: &[&memory::GLOBAL],
    }

    /// Reads an element.
    Load "memref.load" (memref: one MEMREF.with(Effects::READ), indices: many INDEX) -> (result: one element_of(memref))
        attrs(nontemporal: maybe OFF_BY_DEFAULT, alignment: maybe ALIGNMENT)
    {
        effects: &[Effects::READ],
        syntax: "$memref `[` $indices `]` attr-dict `:` type($memref)",
        verify: shaped::verify_indices::<0>,
        rules: rules![casts::skip_cast::<0>, boundary::load_of_tensor],
        implements: &[&memory::LOAD],
    }

    /// Writes an element.
    Store "memref.store" (value: one element_of(memref), memref: one MEMREF.with(Effects::WRITE), indices: many INDEX)
        attrs(nontemporal: maybe OFF_BY_DEFAULT, alignment: maybe ALIGNMENT)
    {
        effects: &[Effects::WRITE],
        syntax: "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
        verify: shaped::verify_indices::<1>,
        rules: rules![casts::skip_cast::<1>],
        implements: &[&memory::STORE],
    }

    /// Copies every element into a buffer of the same shape.
    MemCopy "memref.copy" (source: one ANY_MEMREF.with(Effects::READ), target: one ANY_MEMREF.with(Effects::WRITE)) {
        effects: &[Effects::READ, Effects::WRITE],
        syntax: "$source `,` $target attr-dict `:` type($source) `to` type($target)",
        verify: verify::copy,
        rules: rules![lifetimes::erase_idle_copy, casts::copy_of_cast],
        implements: &[&memory::COPY],
    }

    /// Hints that an element will soon be read or written.
    Prefetch "memref.prefetch" (memref: one MEMREF.with(Effects::WRITE), indices: many INDEX)
        attrs(is_write: one BOOL.named("isWrite"), locality: one LOCALITY, is_data: one BOOL.named("isDataCache"))
    {
        effects: &[Effects::WRITE],
        syntax: "$memref `[` $indices `]` `,` custom<Access>($is_write) `,` `locality` `<` $locality `>` `,`
            custom<Cache>($is_data) attr-dict `:` type($memref)",
        verify: shaped::verify_indices::<0>,
        rules: rules![casts::skip_cast::<0>],
        implements: &[&syntax::ACCESS, &syntax::CACHE],
    }

    /// Combines a value into an element in one step, and gives the old element.
    AtomicRmw "memref.atomic_rmw" (value: one element_of(memref), memref: one UPDATED, indices: many INDEX)
        -> (result: one same(value)) attrs(kind: one AttrRule::keyword(&ATOMIC_KIND, Type::I64))
    {
        effects: &[Effects::READ, Effects::WRITE],
        syntax: "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->`
            type($result)",
        verify: verify::atomic_rmw,
        rules: rules![casts::skip_cast::<1>],
    }

    /// Replaces an element, in one step, by what its region makes of it.
    GenericAtomicRmw "memref.generic_atomic_rmw" (memref: one UPDATED, indices: many INDEX)
        -> (result: one element_of(memref)) regions(body: one ONE_BLOCK)
    {
        effects: &[Effects::READ, Effects::WRITE],
        terminator: AtomicYield::DECL,
        syntax: "$memref `[` $indices `]` `:` type($memref) $body attr-dict",
        verify: verify::generic_atomic_rmw,
    }

    /// Gives the new element of a `memref.generic_atomic_rmw`.
    AtomicYield "memref.atomic_yield" (value: one ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::RETURN],
        parents: &["memref.generic_atomic_rmw"],
        syntax: "$value attr-dict `:` type($value)",
    }

    /// Starts a transfer between buffers. Its operands are the source, the target, a count, the tag, and perhaps
    /// a stride and a count for each stride. Each buffer is followed by its indices.
    DmaStart "memref.dma_start" (operands: many ANY) {
        verify: verify::dma_start,
        rules: rules![casts::skip_casts],
        implements: &[&syntax::DMA_START],
    }

    /// Waits for the transfer that has this tag.
    DmaWait "memref.dma_wait" (tag: one MEMREF, indices: many INDEX, count: one INDEX) {
        syntax: "$tag `[` $indices `]` `,` $count attr-dict `:` type($tag)",
        verify: verify::dma_wait,
        rules: rules![casts::skip_cast::<0>],
    }

    /// The size of a dimension.
    Dim "memref.dim" (source: one WITH_DIMS, index: one INDEX) -> (result: one INDEX) {
        effects: &[],
        syntax: "attr-dict $source `,` $index `:` type($source)",
        fold: sizes::fold_dim,
        rules: rules![casts::dim_of_cast, views::dim_of_reshape, boundary::dim_of_buffer],
        implements: &[&memory::INSPECT, &Named("dim"), &Speculatable(sizes::is_dim_in_range)],
    }

    /// The number of dimensions.
    Rank "memref.rank" (memref: one ANY_MEMREF) -> (result: one INDEX) {
        traits: &[Traits::PURE],
        syntax: "$memref attr-dict `:` type($memref)",
        fold: sizes::fold_rank,
        implements: &[&memory::INSPECT],
    }

    /// The address of the buffer behind a view.
    ExtractAlignedPointer "memref.extract_aligned_pointer_as_index" (source: one ANY_MEMREF) -> (result: one INDEX) {
        traits: &[Traits::PURE],
        syntax: "$source `:` type($source) `->` type($result) attr-dict",
        implements: &[&Named("intptr")],
    }

    /// The buffer behind a view, and the view's offset, sizes and strides.
    ExtractStridedMetadata "memref.extract_strided_metadata" (source: one STRIDED)
        -> (base: one STRIDED, offset: one INDEX, sizes: many INDEX, strides: many INDEX)
    {
        traits: &[Traits::PURE, Traits::VIEW],
        syntax: "$source `:` type($source) `->` type(results) attr-dict",
        verify: verify::strided_metadata,
        rules: rules![metadata::static_metadata, metadata::metadata_of_cast],
        implements: &[&syntax::METADATA_NAMES],
    }

    /// The same buffer, with the promise that it is aligned.
    AssumeAlignment "memref.assume_alignment" (memref: one MEMREF) -> (result: one same(memref))
        attrs(alignment: one I32_ATTR.only("a power of two of type i32", is_power_of_two))
    {
        traits: &[Traits::PURE, Traits::VIEW],
        syntax: "$memref `,` $alignment attr-dict `:` type($memref)",
        fold: views::fold_alignment,
        implements: &[&memory::SAME_START, &Named("assume_align")],
    }

    /// The same buffers, with the promise that they do not overlap.
    DistinctObjects "memref.distinct_objects" (memrefs: many MEMREF) -> (results: many MEMREF) {
        traits: &[Traits::PURE],
        syntax: "$memrefs attr-dict `:` type($memrefs)",
        infer: |ir, new| Some(ir.types(&new.operands)),
        verify: verify::distinct_objects,
    }

    family (source: one ANY_MEMREF) -> (result: one ANY_MEMREF) {
        traits: &[Traits::PURE, Traits::VIEW],
        syntax: "$source attr-dict `:` type($source) `to` type($result)",
    } [
        /// The same view, with a type that says more or less of it.
        Cast "memref.cast" {
            verify: casts::verify,
            fold: casts::fold,
            rules: rules![casts::merge_casts],
            implements: &[&memory::SAME_START, &Named("cast")],
        }
        /// The same view, in another memory space.
        MemorySpaceCast "memref.memory_space_cast" {
            verify: casts::verify_space,
            fold: shaped::fold_same_type,
            rules: rules![casts::merge_space_casts],
            implements: &[&Named("memspacecast")],
        }
    ]

    family (source: one ANY_MEMREF, offsets: many INDEX, sizes: many INDEX, strides: many INDEX)
        -> (result: one STRIDED)
        attrs(static_offsets: one I64_LIST, static_sizes: one I64_LIST, static_strides: one I64_LIST)
    {
        traits: &[Traits::PURE, Traits::VIEW],
        implements: &[&INDEX_LIST],
    } [
        /// A window on a view. It may leave out dimensions of size 1.
        SubView "memref.subview" {
            syntax: "$source `` custom<DynamicIndexList>($offsets, $static_offsets)
                custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)
                attr-dict `:` type($source) `to` type($result)",
            verify: verify::subview,
            rules: rules![views::make_subview_static, views::subview_of_cast, views::whole_subview],
            implements: &[&Named("subview"), &views::SIZE_OF_SUBVIEW],
        }
        /// A view of the buffer behind the source, whatever the source's own offset, sizes and strides.
        ReinterpretCast "memref.reinterpret_cast" {
            syntax: "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) `` `,`
                `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) `` `,`
                `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)
                attr-dict `:` type($source) `to` type($result)",
            verify: verify::reinterpret_cast,
            rules: rules![
                metadata::idle_reinterpretation,
                metadata::reinterpret_earlier_view,
                metadata::make_reinterpretation_static,
            ],
            implements: &[&Named("reinterpret_cast"), &metadata::SIZE_OF_REINTERPRETATION],
        }
    ]

    /// Bytes, seen as elements of another type.
    ByteView "memref.view" (source: one BYTES, shift: one INDEX, sizes: many INDEX) -> (result: one MEMREF) {
        traits: &[Traits::PURE, Traits::VIEW],
        syntax: "$source `[` $shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)",
        verify: verify::byte_view,
        fold: views::fold_byte_view,
        rules: rules![sizes::make_sizes_static::<MemRefs>, casts::view_of_cast],
        implements: &[&Named("view"), &sizes::FROM_OPERANDS],
    }

    /// The same elements, in a shape that is read from memory.
    Reshape "memref.reshape" (source: one ANY_MEMREF, shape: one SHAPE.with(Effects::READ))
        -> (result: one ANY_MEMREF)
    {
        traits: &[Traits::VIEW],
        effects: &[Effects::READ],
        syntax: "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
        verify: verify::reshape,
        implements: &[&Named("reshape")],
    }

    /// The same elements, with dimensions split.
    ExpandShape "memref.expand_shape" (source: one STRIDED, sizes: many INDEX) -> (result: one STRIDED)
        attrs(reassociation: one REASSOCIATION, static_sizes: one I64_LIST.named("static_output_shape"))
    {
        traits: &[Traits::PURE, Traits::VIEW],
        syntax: "$source $reassociation `output_shape` custom<DynamicIndexList>($sizes, $static_sizes) attr-dict `:`
            type($source) `into` type($result)",
        verify: verify::expand_shape,
        fold: reshape::fold::<MemRefs>,
        rules: rules![reshape::merge_reshapes, reshape::expand_of_collapse::<MemRefs>, views::expand_of_cast],
        implements: &[&memory::SAME_START, &Named("expand_shape"), &INDEX_LIST],
    }

    /// The same elements, with neighbouring dimensions merged.
    CollapseShape "memref.collapse_shape" (source: one STRIDED) -> (result: one STRIDED)
        attrs(reassociation: one REASSOCIATION)
    {
        traits: &[Traits::PURE, Traits::VIEW],
        syntax: "$source $reassociation attr-dict `:` type($source) `into` type($result)",
        verify: verify::collapse_shape,
        fold: reshape::fold::<MemRefs>,
        rules: rules![reshape::merge_reshapes, reshape::collapse_of_expand::<MemRefs>, views::collapse_of_cast],
        implements: &[&memory::SAME_START, &Named("collapse_shape")],
    }

    /// The same elements, with the dimensions in another order.
    Transpose "memref.transpose" (source: one STRIDED) -> (result: one STRIDED) attrs(permutation: one AFFINE_MAP) {
        traits: &[Traits::PURE, Traits::VIEW],
        syntax: "$source custom<BareMap>($permutation) attr-dict `:` type($source) `to` type($result)",
        verify: verify::transpose,
        rules: rules![views::identity_transpose, views::merge_transposes],
        implements: &[&Named("transpose"), &syntax::BARE_MAP],
    }
}
