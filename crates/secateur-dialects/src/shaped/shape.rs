//! Comparing and combining shapes of which some sizes are dynamic.

use secateur_ir::{Body, Context, Extent, List, Result, Type, Value, ensure};

use super::layout::Strided;

/// The size of each dimension.
pub type Shape = List<Extent>;

/// The sizes of `ty`, which an op's declaration says is ranked.
#[inline]
pub fn of_type(cx: &Context, ty: Type) -> &[Extent] {
    cx.shape(ty).expect("the verifier has checked that the type is ranked")
}

/// The sizes of `value`, which an op's declaration says is ranked.
#[inline]
pub fn of(ir: &Body, value: Value) -> &[Extent] {
    of_type(ir, ir.ty(value))
}

/// The shaped type `ty`, with other sizes.
pub fn with(cx: &Context, ty: Type, shape: &[Extent]) -> Type {
    let shaped = cx.shaped(ty).expect("it is a shaped type");
    cx.shaped_type(shaped.container.clone(), Some(shape), shaped.element)
}

/// Whether `ty` has a rank and no dynamic size.
pub fn is_static(cx: &Context, ty: Type) -> bool {
    cx.shape(ty).is_some_and(|shape| !shape.contains(&None))
}

/// The number of dynamic sizes.
pub fn dynamic_count(shape: &[Extent]) -> usize {
    shape.iter().filter(|size| size.is_none()).count()
}

/// `a + b`. What overflows is dynamic.
pub fn add(a: Extent, b: Extent) -> Extent {
    a?.checked_add(b?).filter(|&sum| sum != i64::MIN)
}

/// `a * b`. What overflows is dynamic, and zero times anything is zero.
pub fn mul(a: Extent, b: Extent) -> Extent {
    if a == Some(0) || b == Some(0) { Some(0) } else { a?.checked_mul(b?).filter(|&product| product != i64::MIN) }
}

/// The product of `sizes`, if all are static and it fits.
pub fn product(sizes: &[Extent]) -> Extent {
    sizes.iter().try_fold(1i64, |product, &size| product.checked_mul(size?))
}

/// Whether `a` and `b` can be the same at run time.
pub fn agree(a: &[Extent], b: &[Extent]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_none() || b.is_none() || a == b)
}

/// Whether two shaped types can have the same shape at run time.
pub fn types_agree(cx: &Context, a: Type, b: Type) -> bool {
    cx.shape(a).zip(cx.shape(b)).is_none_or(|(a, b)| agree(a, b))
}

/// All that `a` and `b` say, if they agree.
pub fn join(a: &[Extent], b: &[Extent]) -> Option<Shape> {
    agree(a, b).then(|| a.iter().zip(b).map(|(a, b)| a.or(*b)).collect())
}

/// Whether `fine` says all that `coarse` does.
pub fn covers(fine: &[Extent], coarse: &[Extent]) -> bool {
    fine.len() == coarse.len() && fine.iter().zip(coarse).all(|(fine, coarse)| coarse.is_none() || fine == coarse)
}

/// Whether the ranked type `fine` says all that the ranked type `coarse` does, of its sizes and of its layout.
pub fn refines(cx: &Context, fine: Type, coarse: Type) -> bool {
    let Some((a, b)) = cx.shaped(fine).zip(cx.shaped(coarse)) else { return false };
    let layouts = || Strided::of(cx, fine).zip(Strided::of(cx, coarse));
    a.shape.as_deref().zip(b.shape.as_deref()).is_some_and(|(a, b)| covers(a, b))
        && (a.container == b.container || layouts().is_some_and(|(a, b)| a.covers(&b)))
}

/// Checks that two shaped types have the same elements.
pub fn check_elements(cx: &Context, a: Type, b: Type) -> Result {
    ensure!(cx.element(a) == cx.element(b), "needs the same element type in '{}' and '{}'", cx.show(a), cx.show(b));
    Ok(())
}

/// Checks that two shaped types have the same elements, and can have the same shape.
pub fn check_alike(cx: &Context, a: Type, b: Type) -> Result {
    ensure!(types_agree(cx, a, b), "needs the same shape in '{}' and '{}'", cx.show(a), cx.show(b));
    check_elements(cx, a, b)
}

/// Checks that the list `shape` has a size for each dimension of `result`, if that has a rank.
pub(crate) fn check_listed(ir: &Body, shape: Value, result: Type) -> Result {
    if let Some(rank) = ir.rank(result) {
        ensure!(
            of(ir, shape) == [Some(rank as i64)],
            "needs a shape of exactly {rank} sizes for '{}'",
            ir.show(result)
        );
    }
    Ok(())
}
