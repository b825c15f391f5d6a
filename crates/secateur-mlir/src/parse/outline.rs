//! A quick first look at a file, which follows only braces, strings and comments.

use super::lexer::{end_of_line, end_of_string, is_name_byte, skip_space};

/// The landmarks of a file.
#[derive(Default)]
pub(super) struct Outline {
    /// The offset of each alias definition.
    pub aliases: Vec<usize>,
}

impl Outline {
    pub fn scan(text: &[u8], mut pos: usize) -> Self {
        let mut outline = Self::default();
        let find_from = |pos: usize, found: Option<usize>| found.map_or(text.len(), |length| pos + length);
        let (mut depth, mut slash, mut mark) = (0usize, 0, 0);
        while pos < text.len() {
            if slash <= pos {
                slash = find_from(pos, memchr::memchr(b'/', &text[pos..]));
            }
            if mark <= pos {
                mark = find_from(pos, memchr::memchr3(b'{', b'}', b'"', &text[pos..]));
            }
            let stop = slash.min(mark);
            if depth == 0 {
                outline.find_aliases(text, pos, stop);
            }
            pos = stop + 1;
            match text.get(stop) {
                Some(b'{') => depth += 1,
                Some(b'}') => depth = depth.saturating_sub(1),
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
}
