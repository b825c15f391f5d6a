//! `secateur why`: what keeps an op alive.

use std::path::PathBuf;

use secateur_ir::{Body, Diagnostic, Handle, Op, Source, Traits, Value};
use secateur_passes::Env;
use secateur_passes::analysis::liveness::{Chain, Liveness, Reason, Settings, Step};
use secateur_passes::analysis::symbols::{BodyId, LiveSymbols, SymbolGraph};

use super::{Cli, Failure, files};
use crate::{Error, Format};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Where the op starts; a column picks among several on one line
    #[arg(value_name = "FILE:LINE[:COLUMN]", value_parser = position)]
    position: Position,
    /// The input's format, if not the one that its extension says
    #[arg(long, hide_possible_values = true)]
    format: Option<Format>,
}

#[derive(Clone)]
struct Position {
    file: PathBuf,
    line: usize,
    column: usize,
}

fn position(text: &str) -> Result<Position, &'static str> {
    fn last_number(text: &str) -> Option<(&str, usize)> {
        let (rest, number) = text.rsplit_once(':')?;
        Some((rest, number.parse().ok()?))
    }
    let (rest, last) = last_number(text).ok_or("expected a file and a line, such as model.mlir:12")?;
    let (file, line, column) = last_number(rest).map_or((rest, last, 1), |(file, line)| (file, line, last));
    Ok(Position { file: file.into(), line, column })
}

/// What is asked about.
#[derive(Clone, Copy)]
enum Subject {
    Op(Op),
    Argument(Value),
}

pub(super) fn run(cli: &Cli, args: &Args) -> Result<(), Failure> {
    let program = cli.read(Some(&args.position.file), args.format)?;
    let graph = SymbolGraph::new(program.module.body(), Env::default().around(&program.module));
    let inquiry = Inquiry { source: &program.source, bodies: graph.bodies(program.module.body()), graph: &graph };
    let Some((body, subject)) = inquiry.find(&args.position) else {
        let line = args.position.line;
        let error = match program.source.line(line) {
            Some(text) => Diagnostic::new("no op of a function or module starts on this line").at(text.start),
            None => Diagnostic::new(format!("there is no line {line}")),
        };
        return Err(Failure::Usage(Error::new(error, &program.source)));
    };
    let answer = inquiry.answer(body, subject);
    Ok(files::write(None, |sink| sink.write_all(answer.as_bytes()))?)
}

struct Inquiry<'a> {
    source: &'a Source,
    graph: &'a SymbolGraph,
    bodies: Vec<&'a Body>,
}

impl Inquiry<'_> {
    /// The op that starts nearest to `position` on its line or, failing that, the block argument.
    fn find(&self, position: &Position) -> Option<(BodyId, Subject)> {
        let line = self.source.line(position.line)?;
        let wanted = line.start.saturating_add(position.column.saturating_sub(1));
        let subjects = self.graph.body_ids().flat_map(|id| {
            let ir = self.bodies[id.index()];
            let ops = ir.walk().filter(|&op| !ir.has(op, Traits::POOLED)).map(Subject::Op);
            let args = ir.all_blocks().flat_map(|block| ir.args(block)).copied().map(Subject::Argument);
            ops.chain(args).map(move |subject| (id, subject))
        });
        let distances = subjects.filter_map(|(id, subject)| {
            let offset = self.offset(id, subject).filter(|offset| line.contains(offset))?;
            Some(((matches!(subject, Subject::Argument(_)), offset.abs_diff(wanted)), (id, subject)))
        });
        distances.min_by_key(|&(distance, _)| distance).map(|(_, found)| found)
    }

    fn offset(&self, body: BodyId, subject: Subject) -> Option<usize> {
        let ir = self.bodies[body.index()];
        match subject {
            Subject::Op(op) => ir.source_offset(op),
            Subject::Argument(arg) => ir.loc_offset(ir.value_loc(arg)),
        }
    }

    /// `op`, or if it is a constant that the format writes inline, an op that it is written in.
    fn as_written(&self, body: BodyId, op: Op) -> Op {
        let ir = self.bodies[body.index()];
        ir.has(op, Traits::POOLED).then(|| ir.users(ir.result(op)).last()).flatten().unwrap_or(op)
    }

    /// Its place and its name, to start a line with.
    fn introduce(&self, body: BodyId, subject: Subject) -> String {
        let place = self.offset(body, subject).map(|offset| self.source.position(offset));
        let place = place.map_or(String::new(), |(line, column)| format!(":{line}:{column}"));
        let name = match subject {
            Subject::Op(op) => format!("'{}'", self.bodies[body.index()].op_name(op).escape_debug()),
            Subject::Argument(_) => "the argument".into(),
        };
        format!("{}{place}: {name}", self.source.name())
    }

    fn answer(&self, body: BodyId, subject: Subject) -> String {
        let start = self.introduce(body, subject);
        match self.chain(body, subject) {
            Err(verdict) => format!("{start} {verdict}\n"),
            Ok(Chain { steps, end }) => {
                let line = |step: &Step| {
                    format!("{} {}\n", self.introduce(step.body, Subject::Op(step.op)), wording(step.reason))
                };
                format!("{start} is live\n{}because {}\n", steps.iter().map(line).collect::<String>(), wording(end))
            }
        }
    }

    /// What keeps `subject`, or else what is to be said of it.
    fn chain(&self, body: BodyId, subject: Subject) -> Result<Chain, &'static str> {
        let (root, ir) = (self.bodies[0], self.bodies[body.index()]);
        if let Subject::Op(op) = subject
            && let Some(symbol) = ir.symbol_name(op).and_then(|name| self.graph.lookup(body, name))
            && (self.graph[symbol].table, self.graph[symbol].op) == (body, op)
        {
            let live = LiveSymbols::new(self.graph, root);
            let step = |(body, op)| Step { body, op: self.as_written(body, op), reason: Reason::Named };
            let steps = live.users(symbol).map(step).collect();
            let chain = live.contains(symbol).then_some(Chain { steps, end: Reason::Symbol });
            return chain.ok_or("is dead: nothing public refers to it, so --symbol-dce erases it");
        }
        let liveness = Liveness::new(self.graph, root, Settings { explain: true, ..Settings::default() });
        let (block, chain) = match subject {
            Subject::Op(op) if ir.has(op, Traits::WEAK) => return Err("only describes the program, and keeps nothing"),
            Subject::Op(op) => (ir.block_of(op), liveness.why(body, op)),
            Subject::Argument(arg) => (ir.value_block(arg), liveness.why_value(body, arg)),
        };
        if !liveness.may_run(body, block) {
            return Err("is dead: its block never runs");
        }
        chain.ok_or("is dead: no effect or public result depends on it")
    }
}

fn wording(reason: Reason) -> &'static str {
    match reason {
        Reason::Used => "uses it",
        Reason::Passed => "passes it on",
        Reason::Argument => "passes it to a function",
        Reason::Returned => "returns it",
        Reason::Received => "receives it from that function",
        Reason::Inside => "is inside it",
        Reason::Steered => "needs it to end a block",
        Reason::Named => "refers to its symbol",
        Reason::Effect => "that op may have an effect",
        Reason::Unknown => "that op is unknown, so it may do anything",
        Reason::Symbol => "that op is, or is part of, something visible from outside",
        Reason::Control => "that op ends a block of its function",
        Reason::Public => "that function can be called from outside",
        Reason::AddressTaken => "that function is named by something other than a call",
        Reason::Rigid => "the signature of that function cannot change",
        Reason::Filler => "that operand must stay, and poison cannot stand in for it",
    }
}
