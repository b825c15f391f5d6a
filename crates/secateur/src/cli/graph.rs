//! `secateur graph`.

use std::path::PathBuf;

use secateur_ir::{Body, Diagnostic, Name, Result, Traits, recurse};
use secateur_passes::Env;
use secateur_passes::analysis::liveness::{Liveness, Settings};
use secateur_passes::analysis::symbols::SymbolGraph;

use super::{Cli, Failure, files};
use crate::Format;
use crate::pictures::{Graph, Subject};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The program
    file: PathBuf,
    /// The function to draw, if there are several
    #[arg(short, long, value_name = "NAME")]
    function: Option<String>,
    /// Draw where values go, instead of where control goes
    #[arg(long)]
    data: bool,
    /// Write DOT instead of SVG, as an output that ends in .dot or .gv does
    #[arg(long)]
    dot: bool,
    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The input's format, if not the one that its extension says
    #[arg(long)]
    format: Option<Format>,
}

pub(super) fn run(cli: &Cli, args: &Args) -> Result<(), Failure> {
    let program = cli.read(Some(&args.file), args.format)?;
    let root = program.module.body();
    let ir = choose(root, args.function.as_deref()).map_err(|error| Failure::Usage(error.into()))?;
    let symbols = SymbolGraph::new(root, Env::default());
    let id = symbols.body_ids().zip(symbols.bodies(root)).find(|&(_, body)| std::ptr::eq(body, ir));
    let ((id, _), liveness) =
        (id.expect("the graph has every body"), Liveness::new(&symbols, root, Settings::default()));
    let is_dead = |op| liveness.is_dead(id, ir, op) || !liveness.may_run(id, ir.block_of(op));
    let subject = Subject { ir, source: &program.source, is_dead: &is_dead };
    let graph = if args.data { Graph::data_flow(subject) } else { Graph::control_flow(subject) };

    let extension = args.output.as_deref().and_then(|path| path.extension());
    let dot = args.dot
        || extension.is_some_and(|found| found.eq_ignore_ascii_case("dot") || found.eq_ignore_ascii_case("gv"));
    let text = if dot {
        graph.to_dot()
    } else {
        graph.to_svg().map_err(|error| error.help("pass --dot, and lay it out with Graphviz"))?
    };
    Ok(files::write(args.output.as_deref(), |sink| sink.write_all(text.as_bytes()))?)
}

/// The function called `wanted`, or the only one, or the module itself if it has none.
fn choose<'a>(module: &'a Body, wanted: Option<&str>) -> Result<&'a Body> {
    let mut functions = Vec::new();
    gather(module, &mut functions);
    let names: Vec<_> = functions.iter().map(|&(name, _)| module.text(name)).collect();
    match (wanted.map(|wanted| wanted.trim_start_matches('@')), &functions[..]) {
        (None, []) => Ok(module),
        (None, [(_, only)]) => Ok(only),
        (None, _) => {
            let some = names.iter().take(8).map(|name| format!("'{name}'")).collect::<Vec<_>>().join(", ");
            Err(Diagnostic::new(format!("there are {} functions", names.len()))
                .help(format!("pick one with --function, such as {some}")))
        }
        (Some(wanted), _) => names.iter().position(|name| name == wanted).map(|at| functions[at].1).ok_or_else(|| {
            Diagnostic::new(format!("no function '{wanted}' has a body here"))
                .suggest(wanted, names.iter().map(|name| &**name))
        }),
    }
}

fn gather<'a>(module: &'a Body, functions: &mut Vec<(Name, &'a Body)>) {
    for (op, body) in module.bodies() {
        if body.owner().traits.contains(Traits::SYMBOL_TABLE) {
            recurse(|| gather(body, functions));
        } else {
            functions.extend(module.symbol_name(op).map(|name| (name, body)));
        }
    }
}
