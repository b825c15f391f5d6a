//! What changed in each function of a printed program.

use std::collections::HashMap;
use std::time::Instant;

use similar::{Algorithm, ChangeTag, capture_diff_slices_deadline, group_diff_ops};

/// Unchanged lines shown around each change.
const CONTEXT: usize = 3;

/// The changes to one function, or to all that lies between functions.
pub(super) struct Changes<'a> {
    pub title: &'a str,
    pub removed: usize,
    pub added: usize,
    /// Runs of lines that are kept, removed or added, in groups that lie apart.
    pub hunks: Vec<Vec<(ChangeTag, Vec<&'a str>)>>,
}

const OUTSIDE: &str = "outside functions";

/// The symbol that `line` starts the body of. All our writers end such a line with a brace, and follow the name
/// with its parameters.
fn opened_function(line: &str) -> Option<&str> {
    let name = &line[line.strip_suffix('{')?.find('@')?..];
    let end = match name.strip_prefix("@\"") {
        Some(quoted) => quoted.find('"')? + 3,
        None => name.find(['(', ' '])?,
    };
    name[end..].starts_with('(').then(|| &name[..end])
}

/// The lines of each function, in the order of the text.
fn functions(text: &str) -> Vec<(&str, Vec<&str>)> {
    let (mut parts, mut lines) = (vec![(OUTSIDE, Vec::new())], text.lines());
    let indent = |line: &str| line.len() - line.trim_start().len();
    while let Some(first) = lines.next() {
        let Some(name) = opened_function(first) else {
            parts[0].1.push(first);
            continue;
        };
        let mut body = vec![first];
        for line in lines.by_ref() {
            body.push(line);
            if indent(line) == indent(first) && line.trim_start().starts_with('}') {
                break;
            }
        }
        parts.push((name, body));
    }
    parts
}

/// `line` without its indentation and the numbers in its names, which shift whenever an op goes.
fn essence(line: &str) -> String {
    let mut in_name = false;
    let kept = |&c: &char| {
        in_name = "%^!#".contains(c) || (in_name && (c.is_alphanumeric() || c == '_'));
        !(in_name && (c.is_ascii_digit() || c == '_'))
    };
    line.trim_start().chars().filter(kept).collect()
}

/// The functions that differ. After `deadline` the diffs stay right, but may be longer than they need be.
pub(super) fn compare<'a>(before: &'a str, after: &'a str, deadline: Instant) -> Vec<Changes<'a>> {
    let mut survivors: HashMap<_, Vec<_>> = HashMap::new();
    functions(after).into_iter().rev().for_each(|(name, lines)| survivors.entry(name).or_default().push(lines));
    let changes = |(title, old): (&'a str, Vec<&'a str>)| {
        let new = survivors.get_mut(title).and_then(Vec::pop).unwrap_or_default();
        let [old_keys, new_keys] = [&old, &new].map(|lines| lines.iter().map(|line| essence(line)).collect::<Vec<_>>());
        let edits = capture_diff_slices_deadline(Algorithm::Myers, &old_keys, &new_keys, Some(deadline));
        let runs = |hunk: Vec<similar::DiffOp>| {
            hunk.iter()
                .flat_map(|edit| edit.iter_slices(&old[..], &new[..]))
                .map(|(tag, run)| (tag, run.to_vec()))
                .collect()
        };
        let hunks: Vec<Vec<_>> = group_diff_ops(edits, CONTEXT).into_iter().map(runs).collect();
        let count = |wanted| hunks.iter().flatten().filter(|(tag, _)| *tag == wanted).map(|(_, run)| run.len()).sum();
        Changes { title, removed: count(ChangeTag::Delete), added: count(ChangeTag::Insert), hunks }
    };
    functions(before).into_iter().map(changes).filter(|changes| !changes.hunks.is_empty()).collect()
}
