//! `--verify-diagnostics`: comments such as `// expected-error @+1 {{part of the message}}`.

use std::ops::Range;
use std::sync::Arc;

use secateur_ir::{Diagnostic, Source};

use crate::Error;

const KEYWORD: &str = "expected-error";

struct Expectation {
    offset: usize,
    /// `None` for an error with no place.
    line: Option<usize>,
    text: String,
}

/// What is wrong, given the `actual` error of a part of `source`: one not expected, or one expected that did not come.
pub(super) fn unmet(source: &Arc<Source>, part: Range<usize>, actual: Option<Error>) -> Vec<Error> {
    let offsets = memchr::memmem::find_iter(&source.text()[part.clone()], KEYWORD).map(|at| part.start + at);
    let mut expected: Vec<_> = offsets.filter_map(|offset| expectation(source, offset)).collect();
    let unexpected = actual.filter(|actual| {
        let line = actual.position().map(|(line, _)| line);
        let matching =
            expected.iter().position(|wanted| wanted.line == line && actual.diagnostic.message.contains(&wanted.text));
        matching.map(|index| expected.remove(index)).is_none()
    });
    let missing = |wanted: Expectation| {
        Error::new(
            Diagnostic::new(format!("the expected error \"{}\" was not produced", wanted.text)).at(wanted.offset),
            source,
        )
    };
    unexpected.into_iter().chain(expected.into_iter().map(missing)).collect()
}

fn expectation(source: &Source, offset: usize) -> Option<Expectation> {
    let (here, _) = source.position(offset);
    let rest = String::from_utf8_lossy(&source.text()[offset + KEYWORD.len()..source.line(here)?.end]);
    let (place, text) = rest.trim_end().strip_suffix("}}")?.split_once("{{")?;
    let is_code = |&line: &usize| {
        source.line(line).is_none_or(|span| memchr::memmem::find(&source.text()[span], b"expected-").is_none())
    };
    let line = match place.trim().trim_start_matches('@') {
        "" => Some(here),
        "unknown" => None,
        "above" => (1..here).rev().find(is_code),
        "below" => (here + 1..).find(is_code),
        distance => here.checked_add_signed(distance.parse().ok()?),
    };
    Some(Expectation { offset, line, text: text.into() })
}
