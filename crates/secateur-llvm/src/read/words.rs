//! Attributes, flags and other keywords.

use secateur_dialects::ll::words::Item;
use secateur_dialects::ll::{Facts, Flags};
use secateur_ir::{Attr, Result};

use super::Reader;
use super::constants::starts_constant;
use super::cursor::{Cursor, error};
use super::types::starts_type;

/// Whether a word belongs to the list being read. A string is `"` to it, and a group `#`.
pub trait Accept: Fn(&[u8], &Cursor) -> bool {}
impl<F: Fn(&[u8], &Cursor) -> bool> Accept for F {}

fn is_result_attribute(word: &[u8]) -> bool {
    matches!(word, b"noundef" | b"zeroext" | b"signext" | b"noext" | b"inreg" | b"noalias" | b"nonnull" | b"align")
        || matches!(word, b"dereferenceable" | b"dereferenceable_or_null" | b"range" | b"nofpclass" | b"\"")
}

impl Cursor<'_> {
    /// The number after `align`.
    #[inline]
    pub(super) fn alignment_in_bytes(&mut self) -> Result<u64> {
        let (at, align) = (self.at, self.number_at::<u64>(0)?);
        if !align.is_power_of_two() || align > 1 << 32 {
            return error(at, "an alignment is a power of two, and at most 4294967296");
        }
        Ok(align)
    }

    /// Passes one word with its argument, if `accept` takes it.
    #[inline]
    fn skip_word(&mut self, accept: &impl Accept) -> Result<bool> {
        match self.peek() {
            b'a'..=b'z' if accept(self.peek_word(), self) => match (self.word(), self.peek()) {
                (b"align", b'(') => {
                    self.expect(b'(').and_then(|()| self.alignment_in_bytes()).and_then(|_| self.expect(b')'))?;
                }
                (b"align", b'0'..=b'9') => _ = self.alignment_in_bytes()?,
                (_, b'(') => self.skip_brackets()?,
                (b"cc", b'0'..=b'9') => _ = self.number_at::<u64>(0)?,
                (b"section" | b"partition" | b"gc" | b"code_model", _) => _ = self.string_at(0)?,
                _ if self.eat(b'=') => _ = self.number_at::<u64>(0)?,
                _ => {}
            },
            b'#' if self.peek_at(1).is_ascii_digit() && accept(b"#", self) => _ = self.number_at::<u32>(1)?,
            b'"' if accept(b"\"", self) => {
                if self.string_at(0).map(|_| self.eat(b'='))? {
                    self.string_at(0)?;
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Any of the flags in `allowed`.
    #[inline]
    pub fn flags(&mut self, allowed: Flags) -> Flags {
        let mut flags = Flags::empty();
        while !allowed.is_empty()
            && let word = self.peek_word()
            && !starts_type(word)
            && let Some(flag) = Flags::named(word).filter(|&flag| allowed.contains(flag))
        {
            flags |= flag;
            self.advance(word.len());
        }
        flags
    }
}

impl<'a> Reader<'a> {
    /// The list of the words ahead that `accept` takes, unless that is empty.
    #[inline]
    pub(super) fn words(&mut self, accept: impl Accept) -> Result<Option<Attr>> {
        let start = self.at;
        while self.skip_word(&accept)? {}
        if self.at == start {
            return Ok(None);
        }
        match self.cache.spelled.get(self.since(start)) {
            Some(&list) => Ok(Some(list)),
            None => self.new_list(start).map(Some),
        }
    }

    fn new_list(&mut self, start: usize) -> Result<Attr> {
        let items = self.elsewhere(start..self.last_end, |reader| {
            std::iter::from_fn(|| (!reader.is_done()).then(|| reader.word_item())).collect::<Result<Vec<_>>>()
        })?;
        Ok(*self.cache.spelled.entry(self.cursor.since(start)).or_insert(self.cx.array_attr(items)))
    }

    /// One item of a list.
    pub(super) fn word_item(&mut self) -> Result<Attr> {
        let (start, word) = (self.at, self.peek_word());
        if self.peek() == b'#' {
            let name = self.name()?;
            return self.group(name, start);
        }
        if matches!(word, b"byval" | b"byref" | b"sret" | b"inalloca" | b"preallocated" | b"elementtype") {
            self.word();
            self.expect(b'(')?;
            let ty = self.ty()?;
            return self.expect(b')').map(|()| Item::Typed(word, ty).intern(self.cx));
        }
        if !self.skip_word(&|_, _| true)? {
            return self.expected("an attribute");
        }
        Ok(Item::Text(self.since(start)).intern(self.cx))
    }

    /// The group with the number `digits`. As in LLVM, one that is not defined is empty.
    pub(super) fn group(&mut self, digits: &[u8], at: usize) -> Result<Attr> {
        let Some(number) = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()) else {
            return error(at, "an attribute group needs a number");
        };
        let Some((definition, known)) = self.file.groups.get(digits) else {
            return Ok(Item::Group(number, self.cx.array_attr([])).intern(self.cx));
        };
        if let Some(&group) = known.get() {
            return Ok(group);
        }
        let list = self.elsewhere(definition.clone(), |reader| {
            reader.expect(b'{')?;
            let list = reader.words(|word, _| word != b"#")?;
            reader.expect(b'}').map(|()| list.unwrap_or_else(|| reader.cx.array_attr([])))
        })?;
        Ok(*known.get_or_init(|| Item::Group(number, list).intern(self.cx)))
    }

    /// The words before the result type of a function or call: those up to the calling convention, and those about
    /// the result.
    #[inline]
    pub(super) fn leading_words(&mut self) -> Result<(Option<Attr>, Option<Attr>)> {
        let is_leading = |word: &[u8]| !starts_type(word) && word != b"addrspace";
        Ok((
            self.words(|word, _| is_leading(word) && !is_result_attribute(word))?,
            self.words(|word, _| is_leading(word))?,
        ))
    }

    /// The attributes of a parameter or argument.
    #[inline]
    pub(super) fn param_words(&mut self) -> Result<Option<Attr>> {
        self.words(|word, _| !starts_constant(word))
    }

    /// The `arg_attrs` with these lists.
    pub(super) fn arg_attrs(&mut self, lists: &[Option<Attr>]) -> Option<Attr> {
        lists.iter().any(Option::is_some).then(|| {
            let mut empty = None;
            let lists =
                lists.iter().map(|list| list.unwrap_or_else(|| *empty.get_or_insert_with(|| self.array_attr(&[]))));
            let lists: smallvec::SmallVec<[Attr; 8]> = lists.collect();
            self.array_attr(&lists)
        })
    }

    /// What a list of function attributes promises.
    #[inline]
    pub(super) fn promises(&mut self, list: Option<Attr>) -> Facts {
        list.map_or(Facts::empty(), |list| {
            *self.cache.promises.entry(list).or_insert_with(|| Facts::of_words(self.cx, list))
        })
    }
}
