//! Boxes of text with arrows between them, before they take the form of SVG or DOT.

use secateur_ir::{Body, Op, Source};

/// Longer lines are cut short.
const LONGEST_LINE: usize = 88;

/// A picture of one function.
#[derive(Default)]
pub struct Graph {
    pub(super) nodes: Vec<Node>,
    pub(super) arrows: Vec<Arrow>,
}

pub(super) struct Node {
    pub lines: Vec<Line>,
}

pub(super) struct Line {
    pub text: String,
    pub dead: bool,
}

pub(super) struct Arrow {
    pub from: usize,
    pub to: usize,
    pub dead: bool,
}

/// What a [`Graph`] is a picture of.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The function's body.
    pub ir: &'a Body,
    /// The file that it was read from, whose lines label the ops.
    pub source: &'a Source,
    /// Which ops are greyed.
    pub is_dead: &'a dyn Fn(Op) -> bool,
}

impl Node {
    pub fn is_dead(&self) -> bool {
        self.lines.iter().all(|line| line.dead)
    }
}

impl Graph {
    pub(super) fn add_node(&mut self, lines: Vec<Line>) -> usize {
        self.nodes.push(Node { lines });
        self.nodes.len() - 1
    }

    /// Adds an arrow, which is dead if either end is.
    pub(super) fn add_arrow(&mut self, from: usize, to: usize) {
        if self.arrows.last().is_none_or(|last| (last.from, last.to) != (from, to)) {
            self.arrows.push(Arrow { from, to, dead: self.nodes[from].is_dead() || self.nodes[to].is_dead() });
        }
    }
}

impl Subject<'_> {
    /// The line that `op` was written on, so that the picture has the user's own names. An op without a line of its
    /// own shows its name.
    pub(super) fn line(&self, op: Op) -> Line {
        let line_of = |op| self.ir.source_offset(op).map(|offset| self.source.position(offset).0);
        let shares_line = [self.ir.prev_op(op), self.ir.next_op(op), self.ir.parent(op)]
            .into_iter()
            .flatten()
            .any(|other| line_of(other) == line_of(op));
        let text = match line_of(op).filter(|_| !shares_line).and_then(|line| self.source.line(line)) {
            Some(span) => String::from_utf8_lossy(self.source.text()[span].trim_ascii()),
            None => self.ir.op_name(op),
        };
        Line { text: shorten(&text), dead: (self.is_dead)(op) }
    }
}

/// `text` on one short line, without the control characters that XML forbids.
pub(super) fn shorten(text: &str) -> String {
    let mut short: String = text.chars().take(LONGEST_LINE).map(|c| if c.is_control() { ' ' } else { c }).collect();
    short.extend(text.chars().nth(LONGEST_LINE).map(|_| '…'));
    short
}
