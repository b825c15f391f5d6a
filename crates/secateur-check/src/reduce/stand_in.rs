//! Values to use in place of those that an edit removes.

use rustc_hash::FxHashMap;
use secateur_ir::{Attr, Body, Dialect, Float, Int, Loc, Place, Region, Scalar, Traits, Type, Value};

/// Finds or makes a value of any type at the start of a region.
#[derive(Default)]
pub(super) struct StandIns {
    known: FxHashMap<(Region, Type), Option<Value>>,
    made: Vec<Value>,
}

impl StandIns {
    /// An argument of `region`, or else zero, or else poison. `None` if the format has none of those.
    pub fn get(&mut self, ir: &mut Body, region: Region, ty: Type) -> Option<Value> {
        *self.known.entry((region, ty)).or_insert_with(|| {
            let entry = ir.entry(region)?;
            if let Some(&arg) = ir.args(entry).iter().find(|&&arg| ir.ty(arg) == ty) {
                return Some(arg);
            }
            let mut values = zero(ir, ty).into_iter().chain([Attr::POISON]);
            let mut new = values.find_map(|value| ir.constant_op(&Dialect::EMPTY, value, ty))?;
            let op = ir.insert(Place::Start(entry), &mut new, Loc::UNKNOWN);
            self.made.push(ir.result(op));
            Some(ir.result(op))
        })
    }

    /// Leaves `value` unused, if it can.
    pub fn replace(&mut self, ir: &mut Body, value: Value) -> bool {
        if ir.is_used(value)
            && let Some(other) = self.get(ir, ir.region_of(ir.value_block(value)), ir.ty(value))
            && other != value
        {
            ir.replace_uses(value, other);
        }
        !ir.is_used(value)
    }

    /// Erases the constants that turned out not to be needed.
    pub fn finish(self, ir: &mut Body) {
        for value in self.made {
            let unused = |&op: &_| !ir.is_erased(op) && ir.has(op, Traits::CONSTANT) && !ir.has_uses(op);
            ir.definer(value).filter(unused).into_iter().for_each(|op| ir.erase(op));
        }
    }
}

fn zero(ir: &Body, ty: Type) -> Option<Attr> {
    let element = ir.element(ty);
    let int = ir.int_width(element).map(|width| Scalar::from(Int::new(width, 0)));
    ir.splat_attr(ty, int.or_else(|| Some(Float::from_f64(ir.float_format(element)?, 0.0).into()))?)
}
