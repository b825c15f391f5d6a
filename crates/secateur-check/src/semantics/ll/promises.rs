//! What attributes and metadata promise of a value. An optimiser may count on it, so a run must notice a breach.

use secateur_dialects::ll::words;
use secateur_ir::{Attr, Body, Int, Op};

use super::scalar;
use crate::interpret::{Fault, Machine, Step};
use crate::value::Datum;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Promises {
    is_defined: bool,
    is_not_null: bool,
    align: Option<u64>,
    dereferenceable: Option<u64>,
    /// From the first up to the second, which wraps.
    range: Option<(i64, i64)>,
    /// Something that is not checked, so that the value may be poison.
    is_unchecked: bool,
}

impl Promises {
    /// Those of a parameter or a result.
    pub fn of_words(ir: &Body, list: Option<Attr>) -> Self {
        let mut promises = Self::default();
        for word in words::all(ir, list) {
            match word.name {
                b"noundef" => promises.is_defined = true,
                b"nonnull" => promises.is_not_null = true,
                b"align" => promises.align = word.number(),
                b"dereferenceable" => (promises.dereferenceable, promises.is_defined) = (word.number(), true),
                b"dereferenceable_or_null" => promises.dereferenceable = word.number(),
                b"range" => {
                    promises.range = range(word.argument);
                    promises.is_unchecked |= promises.range.is_none();
                }
                b"nofpclass" | b"dead_on_return" => promises.is_unchecked = true,
                _ => {}
            }
        }
        promises.is_not_null |= promises.is_defined && words::has(ir, list, "dereferenceable");
        promises
    }

    /// Those of a load or a call.
    pub fn of_metadata(ir: &Body, op: Op) -> Self {
        let has = |kind: &str| ir.lookup(ir.dict(op), kind).is_some();
        let is_unchecked =
            ["range", "align", "dereferenceable", "dereferenceable_or_null", "nofpclass"].into_iter().any(has);
        Self { is_defined: has("noundef"), is_not_null: has("nonnull"), is_unchecked, ..Self::default() }
    }

    /// `value`, or poison if it breaks them.
    #[inline]
    pub fn apply(&self, m: &mut Machine, value: Datum) -> Step<Datum> {
        if *self == Self::default() {
            return Ok(value);
        }
        let constrains = self.is_not_null || self.align.is_some() || self.range.is_some();
        let value = match scalar(&value).int() {
            Some(int) if self.is_broken_by(m, int) => Datum::POISON,
            Some(_) if !value.is_open() => value.open_if(self.is_unchecked),
            _ => value.open_if(self.is_unchecked || constrains),
        };
        if self.is_defined && value.any(Datum::is_poison) {
            return Err(Fault::undefined("a value that must be defined is poison, or breaks a promise"));
        }
        m.is_arbitrary |= self.is_defined && value.any(Datum::is_open);
        Ok(value)
    }

    fn is_broken_by(&self, m: &mut Machine, int: &Int) -> bool {
        let address = int.to_u64().unwrap_or_default();
        if let Some(len) = self.dereferenceable.filter(|_| address != 0) {
            m.is_arbitrary |= m.heap.contains(address, len) != Some(true);
        }
        let is_outside = |(low, high)| {
            let [low, high] = [low, high].map(|bound| Int::new(int.width(), bound));
            int.sub(&low).cmp_unsigned(&high.sub(&low)).is_ge()
        };
        self.is_not_null && int.is_zero()
            || self.align.is_some_and(|align| !address.is_multiple_of(align.min(1 << 31)))
            || self.range.is_some_and(is_outside)
    }
}

/// The bounds in `i32 0, 10`.
fn range(text: &[u8]) -> Option<(i64, i64)> {
    let (low, high) = str::from_utf8(text).ok()?.split_once(' ')?.1.split_once(',')?;
    low.trim().parse().ok().zip(high.trim().parse().ok())
}
