//! A quick first look at a file, which follows only braces, strings and comments.

use rustc_hash::FxHashMap;

use super::lexer::{end_of_line, end_of_string, is_name_byte, skip_space};

/// A region is cut into pieces of about this many bytes, whose ops then fit a core's cache.
const PIECE: usize = 256 << 10;

/// The landmarks of a file.
#[derive(Default)]
pub(super) struct Outline {
    /// The offset of each alias definition.
    pub aliases: Vec<usize>,
    /// Offsets at which an op or a block seems to start, by the offset of the first token after the brace around
    /// them. They are guesses from the indentation, which the parser checks.
    pub cuts: FxHashMap<usize, Vec<usize>>,
}

/// A pair of braces around the scan's position, or the whole file.
struct Level {
    inside: usize,
    next_cut: usize,
}

impl Level {
    fn new(inside: usize) -> Self {
        Self { inside, next_cut: inside + PIECE }
    }
}

impl Outline {
    pub fn scan(text: &[u8], mut pos: usize) -> Self {
        let mut outline = Self::default();
        let find_from = |pos: usize, found: Option<usize>| found.map_or(text.len(), |length| pos + length);
        let (mut level, mut outer, mut slash, mut mark) = (Level::new(pos), Vec::new(), 0, 0);
        while pos < text.len() {
            if slash <= pos {
                slash = find_from(pos, memchr::memchr(b'/', &text[pos..]));
            }
            if mark <= pos {
                mark = find_from(pos, memchr::memchr3(b'{', b'}', b'"', &text[pos..]));
            }
            let stop = slash.min(mark);
            if outer.is_empty() {
                outline.find_aliases(text, pos, stop);
            }
            if stop > level.next_cut {
                outline.find_cuts(text, &mut level, pos, stop);
            }
            pos = stop + 1;
            match text.get(stop) {
                Some(b'{') => outer.push(std::mem::replace(&mut level, Level::new(pos))),
                Some(b'}') => level = outer.pop().unwrap_or(level),
                Some(b'"') => pos = end_of_string(text, stop) + 1,
                Some(b'/') if text.get(pos) == Some(&b'/') => pos = end_of_line(text, pos),
                _ => {}
            }
        }
        outline
    }

    fn find_aliases(&mut self, text: &[u8], start: usize, end: usize) {
        for sigil in memchr::memchr2_iter(b'#', b'!', &text[start..end]).map(|at| start + at) {
            let length = text[sigil + 1..].iter().take_while(|&&byte| is_name_byte(byte)).count();
            if length > 0 && text.get(skip_space(text, sigil + 1 + length)) == Some(&b'=') {
                self.aliases.push(sigil);
            }
        }
    }

    /// Looks for lines that are indented like the first op of the level. No brace lies between `start` and `end`.
    fn find_cuts(&mut self, text: &[u8], level: &mut Level, mut start: usize, end: usize) {
        let indent = |at: usize| text[..at].iter().rev().take_while(|byte| b" \t".contains(byte)).count();
        let first = skip_space(text, level.inside);
        while let Some(rest) = text.get(start.max(level.next_cut)..end) {
            let Some(newline) = memchr::memchr(b'\n', rest) else { return };
            start = skip_space(text, end - rest.len() + newline);
            let first_op = if text[first] == b'^' { skip_space(text, end_of_line(text, first)) } else { first };
            if matches!(text.get(start), Some(b'%' | b'"' | b'a'..=b'z')) && indent(start) == indent(first_op) {
                self.cuts.entry(first).or_default().push(start);
                level.next_cut = start + PIECE;
            }
        }
    }
}
