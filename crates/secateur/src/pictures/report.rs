//! One self-contained page about a run.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use html_escape::encode_text;
use similar::ChangeTag;

use super::diff::{Changes, compare};
use crate::{Format, Program, Style};

/// How long to look for the shortest diffs.
const DIFF_PATIENCE: Duration = Duration::from_secs(5);
/// Functions start open if the page has no more changed lines than this.
const OPEN_LINES: usize = 400;

/// What a run did, gathered pass by pass.
pub struct Report {
    title: String,
    before: String,
    ops_before: usize,
    passes: Vec<PassRecord>,
}

struct PassRecord {
    name: &'static str,
    time: Duration,
    ops: usize,
    counts: BTreeMap<&'static str, usize>,
}

impl Report {
    /// Starts a report on `program`, before any pass.
    pub fn new(program: &Program) -> Self {
        let (title, ops_before) = (program.source.name().into(), program.module.op_count());
        Self { title, before: lines(program), ops_before, passes: Vec::new() }
    }

    /// Notes a pass: its time, the ops that it left, and how often each rule fired.
    pub fn add_pass(&mut self, name: &'static str, time: Duration, ops: usize, counts: BTreeMap<&'static str, usize>) {
        self.passes.push(PassRecord { name, time, ops, counts });
    }

    /// The page, given the program at the end.
    pub fn to_html(&self, program: &Program) -> String {
        let after = lines(program);
        let (title, style) = (encode_text(&self.title), include_str!("report.css"));
        let changes = compare(&self.before, &after, Instant::now() + DIFF_PATIENCE);
        let open = changes.iter().map(|changes| changes.removed + changes.added).sum::<usize>() <= OPEN_LINES;
        let (passes, rules, changed) = (self.pass_rows(), self.rule_rows(), changes.len());
        let functions: String = changes.iter().map(|changes| function(changes, open)).collect();
        format!(
            r#"<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title><style>{style}</style>
<h1>What Secateur did to <code>{title}</code></h1>
<h2>Passes</h2>
<table><tr><th>After<th class="number">Ops<th class="number">Change<th class="number">Time<th>
{passes}</table>
<h2>Rules that fired</h2>
<table><tr><th>Pass<th>Rule<th class="number">Times
{rules}</table>
<h2>Changes ({changed})</h2>
<p>Lines that differ only in the numbers of their names count as unchanged.</p>
{functions}</html>
"#
        )
    }

    fn pass_rows(&self) -> String {
        let most = self.passes.iter().map(|pass| pass.ops).fold(self.ops_before, usize::max);
        let row = |name: &str, ops: usize, change: String, time: String| {
            let (name, meter) = (encode_text(name), format!(r#"<meter value="{ops}" max="{most}"></meter>"#));
            format!("<tr><td>{name}<td class=number>{ops}<td class=number>{change}<td class=number>{time}<td>{meter}\n")
        };
        let (mut rows, mut ops) = (row("reading", self.ops_before, String::new(), String::new()), self.ops_before);
        for pass in &self.passes {
            let change = pass.ops as i64 - std::mem::replace(&mut ops, pass.ops) as i64;
            rows +=
                &row(pass.name, pass.ops, format!("{change:+}"), format!("{:.2} ms", pass.time.as_secs_f64() * 1e3));
        }
        rows
    }

    fn rule_rows(&self) -> String {
        let mut rows = String::new();
        for pass in &self.passes {
            let mut counts: Vec<_> = pass.counts.iter().collect();
            counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            for (rule, count) in counts {
                rows += &format!(
                    "<tr><td>{}<td><code>{}</code><td class=number>{count}\n",
                    encode_text(pass.name),
                    encode_text(rule)
                );
            }
        }
        rows
    }
}

/// The text to compare. PIR is one long line, so it is shown as MLIR.
fn lines(program: &Program) -> String {
    let style = Style { as_mlir: program.format == Format::Pir, ..Style::default() };
    program.to_text(style).unwrap_or_else(|error| error.to_string())
}

fn function(changes: &Changes, open: bool) -> String {
    let Changes { title, removed, added, hunks } = changes;
    let run = |(tag, lines): &(ChangeTag, Vec<&str>)| {
        let (element, sign) = match tag {
            ChangeTag::Equal => ("span", ' '),
            ChangeTag::Delete => ("del", '-'),
            ChangeTag::Insert => ("ins", '+'),
        };
        let text: String = lines.iter().map(|line| format!("{sign}{}\n", encode_text(line))).collect();
        format!("<{element}>{text}</{element}>")
    };
    // A long hunk is cut up, so that the browser can skip the parts that are off screen.
    let pieces = hunks.iter().flat_map(|hunk| hunk.chunks(64));
    let body: String =
        pieces.map(|runs| format!("<pre>{}</pre>\n", runs.iter().map(run).collect::<String>())).collect();
    let (title, open) = (encode_text(title), if open { " open" } else { "" });
    format!(
        "<details{open}><summary><code>{title}</code><small>−{removed} +{added}</small></summary>\n{body}</details>\n"
    )
}
