//! Intrinsics whose operands are constant.

use secateur_ir::{Attr, Body, Folded, Int, Op, folded};

use crate::ll::{CallSite, Const, Facts};
use crate::numeric::fold::Constants;
use crate::numeric::{Flags, int};

type Wrapping = fn(&Int, &Int, Flags) -> Option<Int>;

/// The fold of a call. Where a flag would make the result poison, it is the value that it has without that.
pub fn fold(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let (first, &[result]) = (ir.as_int((*constants.first()?)?)?, ir.results(op)) else { return None };
    let call = CallSite::of(ir, op).filter(|call| call.facts.contains(Facts::INTRINSIC) && call.bundled.is_empty())?;
    let name = str::from_utf8(&ir[call.callee?]).ok()?.strip_prefix("llvm.")?.rsplit_once(".i")?.0;
    let operand = ir.ty(call.args[0]);
    let second = || ir.as_int((*constants.get(1)?)?).filter(|second| second.width() == first.width());
    let value = match name {
        "is.constant" if ir.int_width(ir.ty(result)) == Some(1) => return folded(Attr::TRUE),
        "expect" => first.clone(),
        "abs" => int::abs(first),
        "ctpop" => int::count_ones(first),
        "ctlz" => int::leading_zeros(first),
        "cttz" => int::trailing_zeros(first),
        "smax" => int::max_signed(first, second()?),
        "smin" => int::min_signed(first, second()?),
        "umax" => int::max_unsigned(first, second()?),
        "umin" => int::min_unsigned(first, second()?),
        _ => {
            let (sign, operation) = name.strip_suffix(".with.overflow")?.split_at_checked(1)?;
            let operations: [(_, Wrapping); 3] = [("add", int::add), ("sub", int::sub), ("mul", int::mul)];
            let (_, compute) = operations.into_iter().find(|&(known, _)| known == operation)?;
            let wraps = compute(first, second()?, if sign == "s" { Flags::NSW } else { Flags::NUW }).is_none();
            let value = ir.splat_attr(operand, compute(first, second()?, Flags::empty())?)?;
            (crate::ll::member_type(ir, ir.ty(result), 0) == Some(operand)).then_some(())?;
            return folded(Const::Aggregate(&[value, wraps.into()]).intern(ir));
        }
    };
    folded(ir.splat_attr(Some(operand).filter(|&ty| ty == ir.ty(result))?, value)?)
}
