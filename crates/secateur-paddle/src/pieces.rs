//! Parsing a large file on several threads.
//!
//! This guesses, from the way in which Paddle lays a file out, where ops of the outermost block start. If every piece
//! then parses as a list of whole ops, each guess was right. If not, the file is parsed in one go.

use memchr::memmem::find;
use rayon::prelude::*;
use serde::Deserialize;

use crate::json::{Op, Raw};

const OPENING: &str = r#"{"base_code":"#;
const BEFORE_OPS: &str = r##","program":{"regions":[{"#":"region_0","blocks":[{"#":"block_0","args":[],"ops":["##;
const CLOSING: &str = "]}]}]}}";
/// The end of an op's list of result attributes or results, and the start of a `pd_op`.
const BETWEEN_OPS: &str = r##"]},{"#":"1."##;

const PIECE_BYTES: usize = 1 << 19;

/// The header of a file, and the ops of its one block, a piece at a time.
pub fn parse(text: &str) -> Option<(Raw<'_>, Vec<Vec<Op<'_>>>)> {
    let (header, rest) = first_value(text.strip_prefix(OPENING).filter(|_| text.len() > 2 * PIECE_BYTES)?)?;
    let mut rest = rest.strip_prefix(BEFORE_OPS)?.trim_ascii_end().strip_suffix(CLOSING)?;
    let mut pieces = Vec::new();
    while let Some(found) = rest.as_bytes().get(PIECE_BYTES..).and_then(|far| find(far, BETWEEN_OPS.as_bytes())) {
        let comma = PIECE_BYTES + found + "]}".len();
        pieces.push(&rest[..comma]);
        rest = &rest[comma + 1..];
    }
    pieces.push(rest);
    Some((header, pieces.into_par_iter().map(ops).collect::<Option<_>>()?))
}

fn ops(mut piece: &str) -> Option<Vec<Op<'_>>> {
    let mut ops = Vec::new();
    loop {
        let (op, rest) = first_value(piece)?;
        ops.push(op);
        if rest.is_empty() {
            return Some(ops);
        }
        piece = rest.strip_prefix(',')?;
    }
}

/// The JSON value that starts `text`, and what follows it.
fn first_value<'a, T: Deserialize<'a>>(text: &'a str) -> Option<(T, &'a str)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, &text[values.byte_offset()..]))
}
