//! The names of ops, as keys of tables.

use std::hash::{Hash, Hasher};

use super::Parser;

const HEAD: usize = 16;

/// A piece of the text that carries its first bytes, so that most are hashed and compared in two machine words.
#[derive(Clone, Copy, Eq)]
pub(super) struct Word<'a> {
    head: [u64; 2],
    bytes: &'a [u8],
}

impl<'a> Word<'a> {
    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }
}

impl PartialEq for Word<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let length = self.bytes.len();
        self.head == other.head && length == other.bytes.len() && (length <= HEAD || self.bytes == other.bytes)
    }
}

impl Hash for Word<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // A multiplicative hash carries no high bit down, and names differ in their last bytes.
        self.head.into_iter().for_each(|half| state.write_u64(half ^ half >> 29));
        if self.bytes.len() > HEAD {
            state.write(&self.bytes[HEAD..]);
        }
    }
}

impl<'a> Parser<'a> {
    /// The first sixteen of the `length` bytes at `start`, padded with zeros.
    #[inline]
    pub(super) fn head(&self, start: usize, length: usize) -> u128 {
        let rest = &self.text[start..];
        let head = rest.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|at| *rest.get(at).unwrap_or(&0)));
        u128::from_le_bytes(head) & u128::MAX.unbounded_shr(8 * (HEAD - length.min(HEAD)) as u32)
    }

    /// The `length` bytes at `start`.
    #[inline]
    pub(super) fn word(&self, start: usize, length: usize) -> Word<'a> {
        let head = self.head(start, length);
        Word { head: [head as u64, (head >> 64) as u64], bytes: &self.text[start..][..length] }
    }
}
