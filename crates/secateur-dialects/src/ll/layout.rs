//! The data layout: the sizes, alignments and offsets of types on a target.

use secateur_ir::{Attr, Context, Diagnostic, Result, Type};

use super::{Ty, types};

/// What LLVM assumes where a module's own layout says nothing.
const DEFAULTS: &str = "e-p:64:64-i8:8-i16:16-i32:32-i64:32-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:8";

/// One item of a layout: its letter, the number after that, and then a width, an alignment and an index width.
type Entry = [i64; 5];

/// A target's data layout. Sizes are in bytes, and `None` where a type has no fixed size.
#[derive(Clone, Copy)]
pub struct Layout<'a> {
    pub(super) cx: &'a Context,
    attr: Attr,
}

impl<'a> Layout<'a> {
    /// The layout that the string of a `target datalayout` describes.
    pub fn parse(cx: &'a Context, text: &str) -> Result<Self> {
        let mut entries = Vec::new();
        for item in DEFAULTS.split('-').chain(text.split('-')).filter(|item| !item.is_empty()) {
            let malformed = || Diagnostic::new(format!("'{item}' is not a valid part of a data layout"));
            if item.starts_with(['e', 'E', 'p', 'i', 'f', 'v', 'a', 'A', 'G', 'P']) {
                entries.extend(parse_entry(item).ok_or_else(malformed)?);
            }
        }
        Ok(Self { cx, attr: cx.dense_array_attr(Type::I64, entries) })
    }

    /// The layout that [`Layout::attr`] gave `attr` for. A module has it as its `layout`.
    pub fn from_attr(cx: &'a Context, attr: Attr) -> Self {
        Self { cx, attr }
    }

    /// The layout of the target that a pointer type belongs to.
    pub fn of_pointer(cx: &'a Context, pointer: Type) -> Option<Self> {
        Some(Self { cx, attr: types::layout_attr(cx, pointer)? })
    }

    /// It as an attribute.
    pub fn attr(self) -> Attr {
        self.attr
    }

    /// The entries with one of `letters`, those that override first.
    fn entries(self, letters: &[u8]) -> impl Iterator<Item = &'a Entry> {
        let all = self.cx.as_i64s(self.attr).unwrap_or_default().as_chunks().0;
        all.iter().rev().filter(|entry: &&Entry| letters.contains(&(entry[0] as u8)))
    }

    fn entry(self, letter: u8, key: u64) -> Option<&'a Entry> {
        self.entries(&[letter]).find(|entry| entry[1] as u64 == key)
    }

    fn pointer(self, space: u32) -> &'a Entry {
        self.entry(b'p', space.into()).or_else(|| self.entry(b'p', 0)).expect("the defaults describe pointers")
    }

    /// Whether the most significant byte comes first.
    pub fn is_big_endian(self) -> bool {
        self.entries(b"eE").next().is_some_and(|entry| entry[0] == b'E'.into())
    }

    /// The address space of allocas, globals or functions: `A`, `G` or `P`.
    pub fn space(self, letter: u8) -> Option<u32> {
        b"AGP".contains(&letter).then(|| self.entries(&[letter]).next().map_or(0, |entry| entry[1] as u32))
    }

    /// The width in bits of offsets from a pointer.
    pub fn index_width(self, space: u32) -> u32 {
        self.pointer(space)[4] as u32
    }

    /// The number of bits in a scalar or vector.
    pub fn bits(self, ty: Type) -> Option<u64> {
        match Ty::of(self.cx, ty) {
            Ty::Int(width) => Some(width.into()),
            Ty::Float(format) => Some(format.width().into()),
            Ty::Pointer { space } => Some(self.pointer(space)[2] as u64),
            Ty::Vector { len, scalable: false, element } => self.bits(element)?.checked_mul(len),
            Ty::Other(b"ppc_fp128") => Some(128),
            _ => None,
        }
    }

    /// How many bytes a load or store touches.
    pub fn store_size(self, ty: Type) -> Option<u64> {
        match types::measures(self.cx, ty) {
            Some(measures) => Some(measures[0] as u64),
            None => Some(self.bits(ty)?.div_ceil(8)),
        }
    }

    /// The distance between the elements of an array of `ty`.
    pub fn size(self, ty: Type) -> Option<u64> {
        self.store_size(ty)?.checked_next_multiple_of(self.align(ty)?)
    }

    /// The alignment that the ABI asks for.
    pub fn align(self, ty: Type) -> Option<u64> {
        if let Some(measures) = types::measures(self.cx, ty) {
            return Some(measures[1] as u64);
        }
        let bits = self.bits(ty)?;
        let entry = match Ty::of(self.cx, ty) {
            Ty::Pointer { space } => Some(self.pointer(space)),
            Ty::Int(_) => {
                let widths = || self.entries(b"i").map(|entry| entry[1] as u64);
                self.entry(b'i', widths().filter(|&width| width >= bits).min().or_else(|| widths().max())?)
            }
            Ty::Vector { .. } => self.entry(b'v', bits),
            _ => self.entry(b'f', bits),
        };
        entry.map_or(bits.div_ceil(8).checked_next_power_of_two(), |entry| Some(entry[3] as u64))
    }

    /// Where the field or element number `index` of a struct, array or vector starts.
    pub fn offset(self, ty: Type, index: i64) -> Option<i64> {
        match Ty::of(self.cx, ty) {
            Ty::Struct { .. } => types::measures(self.cx, ty)?[2..].get(usize::try_from(index).ok()?).copied(),
            Ty::Array { element, .. } => Some(index.wrapping_mul(self.size(element)? as i64)),
            Ty::Vector { element, .. } => Some(index.wrapping_mul(self.store_size(element)? as i64)),
            _ => None,
        }
    }

    /// The last field or element of a struct or array that starts at or before `offset`.
    pub fn member_at(self, ty: Type, offset: u64) -> Option<u64> {
        if let Ty::Array { element, .. } = Ty::of(self.cx, ty) {
            return offset.checked_div(self.size(element)?);
        }
        let starts = &types::measures(self.cx, ty)?[2..];
        (starts.partition_point(|&start| start as u64 <= offset) as u64).checked_sub(1)
    }

    /// The offset that a `getelementptr` with these indices adds, before it is cut to the index width.
    pub fn gep_offset(self, mut ty: Type, indices: impl IntoIterator<Item = Option<i64>>) -> Option<i64> {
        let mut indices = indices.into_iter();
        let mut offset = indices.next().unwrap_or(Some(0))?.wrapping_mul(self.size(ty)? as i64);
        for index in indices {
            offset = offset.wrapping_add(self.offset(ty, index?)?);
            ty = super::indexed_type(self.cx, ty, index)?;
        }
        Some(offset)
    }

    /// The size, alignment and field offsets of an aggregate. Its type keeps them, so that no query recurses.
    pub(super) fn measure(self, aggregate: Ty) -> Attr {
        let measures = match aggregate {
            Ty::Array { len, element } => {
                let size = self.size(element).and_then(|size| size.checked_mul(len));
                size.zip(self.align(element)).map(|(size, align)| vec![size, align])
            }
            Ty::Struct { packed, fields: Some(fields), .. } => self.measure_struct(packed, fields),
            _ => None,
        };
        measures.map_or(Attr::UNIT, |all| self.cx.dense_array_attr(Type::I64, all.into_iter().map(|one| one as i64)))
    }

    fn measure_struct(self, packed: bool, fields: &[Type]) -> Option<Vec<u64>> {
        let (mut end, mut widest, mut offsets) = (0u64, 1, Vec::new());
        for &field in fields {
            let align = if packed { 1 } else { self.align(field)? };
            let offset = end.checked_next_multiple_of(align)?;
            offsets.push(offset);
            (end, widest) = (offset.checked_add(self.size(field)?)?, widest.max(align));
        }
        let least = if packed { 1 } else { self.entry(b'a', 0)?[3] as u64 };
        Some([vec![end.checked_next_multiple_of(widest)?, widest.max(least)], offsets].concat())
    }
}

fn parse_entry(item: &str) -> Option<Entry> {
    // Letters after `p` mark a kind of pointer, and a name for its address space may follow the number.
    let (head, rest) = item[1..].trim_start_matches(['u', 'e']).split_once(':').unwrap_or((&item[1..], ""));
    let number = |text: &str| if text.is_empty() { Some(0) } else { text.parse::<u32>().ok().map(i64::from) };
    let key = number(head.split('(').next()?)?;
    let numbers = rest.split(':').map(number).collect::<Option<Vec<_>>>()?;
    let bytes = |bits: i64| (bits / 8).max(1);
    Some(match (item.as_bytes()[0], &numbers[..]) {
        (b'p', &[width @ 1..=0xff_ffff, align, ref more @ ..]) => {
            [b'p'.into(), key, width, bytes(align), more.get(1).copied().unwrap_or(width)]
        }
        (b'p', _) => return None,
        (letter, _) => [letter.into(), key, key, bytes(numbers[0]), 0],
    })
}

#[test]
fn structs_are_laid_out_as_the_target_says() {
    let cx = Context::new([], |_, _| String::new());
    for (text, offsets, size) in
        [("", [0, 4, 12], 16), ("e-i64:64", [0, 8, 16], 24), ("p:32:32-i64:16", [0, 2, 10], 12)]
    {
        let layout = Layout::parse(&cx, text).unwrap();
        let fields = Some(&[Type::I8, Type::I64, Type::I16][..]);
        let ty = Ty::Struct { name: None, packed: false, fields }.intern(layout);
        assert_eq!([0, 1, 2].map(|index| layout.offset(ty, index)), offsets.map(Some), "{text}");
        assert_eq!(layout.size(ty), Some(size), "{text}");
        assert_eq!(layout.gep_offset(ty, [Some(-1), Some(2)]), Some(offsets[2] - size as i64), "{text}");
    }
}
