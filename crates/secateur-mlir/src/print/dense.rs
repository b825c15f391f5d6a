//! The data inside `dense<...>`, `sparse<...>` and `array<...>`.

use secateur_ir::{Attr, AttrKind, Float, Int, Scalar, Type, TypeKind};

use super::Writer;

/// More elements than this are written as one hexadecimal string.
const MOST_LISTED: usize = 100;

impl Writer<'_> {
    /// Writes a number as a value of type `ty`.
    pub fn scalar(&mut self, scalar: &Scalar, ty: Type) -> &mut Self {
        match scalar {
            Scalar::Int(int) => self.integer(int, ty),
            Scalar::Float(float) => self.float(*float),
            Scalar::Poison => self.text("poison"),
        }
    }

    pub(super) fn array_items(&mut self, element: Type, words: &[i64]) -> &mut Self {
        let (width, format) =
            (self.cx.bit_width(element).expect("an array holds numbers"), self.cx.float_format(element));
        self.list(words.chunks(width.div_ceil(64) as usize), |w, item| {
            let bits = match item {
                [word] => Int::new(width, *word),
                _ => Int::from_le_bytes(width, &item.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>()),
            };
            match format {
                Some(format) => w.float(Float::from_int_bits(format, &bits)),
                None => w.integer(&bits, element),
            }
        })
    }

    pub(super) fn sparse(&mut self, indices: Attr, values: Attr) -> &mut Self {
        let is_empty = self.cx.attr_type(values).and_then(|ty| self.cx.element_count(ty)) == Some(0);
        if is_empty { self } else { self.dense(indices, false).text(", ").dense(values, true) }
    }

    pub(super) fn dense(&mut self, attr: Attr, may_use_hex: bool) -> &mut Self {
        let cx = self.cx;
        let (ty, bytes) = match &cx[attr] {
            AttrKind::Dense(ty, bytes) => (*ty, bytes),
            AttrKind::DenseStrings(ty, strings) => {
                return self.nest(*ty, strings.len() == 1, |w, at| w.string(&cx[strings[at]]));
            }
            _ => return self.attr(attr),
        };
        let (elements, element) = (cx.elements(attr).expect("it is dense"), cx.element(ty));
        if may_use_hex && !elements.is_splat() && cx.element_count(ty) > Some(MOST_LISTED) {
            let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
            self.text("\"0x");
            if cx.bit_width(element) == Some(1) {
                self.hex(&bytes.chunks(8).map(pack).collect::<Vec<_>>())
            } else {
                self.hex(bytes)
            };
            return self.text("\"");
        }
        self.nest(ty, elements.is_splat(), |w, at| match cx[element] {
            TypeKind::Complex(part) => w
                .text("(")
                .scalar(&elements.get(2 * at), part)
                .text(",")
                .scalar(&elements.get(2 * at + 1), part)
                .text(")"),
            _ => w.scalar(&elements.get(at), element),
        })
    }

    /// Writes each element of `ty`, in lists as deep as its rank.
    fn nest(&mut self, ty: Type, is_splat: bool, write: impl Fn(&mut Self, usize) -> &mut Self) -> &mut Self {
        if is_splat {
            return write(self, 0);
        }
        let (shape, count) = (self.cx.shape(ty).unwrap_or_default(), self.cx.element_count(ty).unwrap_or(0));
        let lists_that_start_at = |index: usize| {
            let spans = shape.iter().rev().flatten().scan(1, |span, &size| {
                *span *= size as usize;
                Some(*span)
            });
            spans.take_while(|&span| index.is_multiple_of(span)).count()
        };
        self.list(0..count, |w, index| {
            w.out.extend(std::iter::repeat_n(b'[', lists_that_start_at(index)));
            write(w, index).out.extend(std::iter::repeat_n(b']', lists_that_start_at(index + 1)));
            w
        })
    }
}
