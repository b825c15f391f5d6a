//! The whole-program passes and code motion leave nothing for a second run, on any of the inputs written for them.

use std::fs;
use std::path::Path;

use secateur::{Format, Pipeline, Program, Source};

const AREAS: [&str; 5] = ["dead-values", "sccp", "symbol-dce", "licm", "why"];
const PASSES: [&str; 5] =
    ["remove-dead-values", "remove-dead-values{canonicalize=0}", "sccp", "symbol-dce", "loop-invariant-code-motion"];

fn optimize(text: &str, pass: &str) -> String {
    let mut program = Program::parse(Source::new("input.mlir", text), Format::Mlir).unwrap();
    program.optimize(&Pipeline::parse(&format!("builtin.module({pass})")).unwrap()).unwrap();
    program.to_string()
}

#[test]
fn a_second_run_changes_nothing() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files");
    let paths = AREAS.iter().flat_map(|area| fs::read_dir(root.join(area)).unwrap()).map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| Format::of_path(path) == Some(Format::Mlir)) {
        for part in fs::read_to_string(&path).unwrap().split("// -----\n") {
            for pass in PASSES {
                let once = optimize(part, pass);
                assert_eq!(optimize(&once, pass), once, "{pass} on {}", path.display());
            }
        }
    }
}
