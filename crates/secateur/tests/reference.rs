//! Keeps the tables of `docs/dialects.md` in step with the declarations. `UPDATE_EXPECT=1 cargo test` rewrites them.

use std::fmt::Write;

use secateur::dialects::{MLIR, ll};
use secateur::ir::{Dialect, Effects, OpDecl, Traits};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/dialects.md");
const MARKER: &str = "<!-- What follows is generated from the declarations by `tests/reference.rs`. -->\n";

fn effects(decl: &OpDecl) -> String {
    let words = [
        (Effects::READ, "reads"),
        (Effects::WRITE, "writes"),
        (Effects::ALLOCATE, "allocates"),
        (Effects::FREE, "frees"),
        (Effects::OTHER, "shows"),
    ];
    match decl.effects {
        _ if decl.traits.contains(Traits::DYNAMIC_EFFECTS) => "vary".into(),
        _ if decl.traits.contains(Traits::RECURSIVE_EFFECTS) => "its regions'".into(),
        Effects::ANY => "any".into(),
        some => words
            .iter()
            .filter(|&&(effect, _)| some.contains(effect))
            .map(|&(_, word)| word)
            .collect::<Vec<_>>()
            .join(", "),
    }
}

fn row(decl: &OpDecl) -> String {
    let doc = decl.doc.concat();
    let summary = doc.trim().split(". ").next().unwrap_or_default().trim_end_matches('.').replace('|', "\\|");
    let rules =
        decl.fold.map(|_| "fold".into()).into_iter().chain(decl.rules.iter().map(|rule| format!("`{}`", rule.name)));
    format!("| `{}` | {summary} | {} | {} |\n", decl.name, effects(decl), rules.collect::<Vec<String>>().join(", "))
}

fn tables(dialects: &[&Dialect]) -> Result<String, std::fmt::Error> {
    let mut text = String::from(
        "\n## Coverage\n\n| Dialect | Ops | With a fold or a rule | Other generic ops |\n|---|--:|--:|---|\n",
    );
    for dialect in dialects {
        let simplified = dialect.all_ops().filter(|decl| decl.fold.is_some() || !decl.rules.is_empty()).count();
        let (name, others) = (dialect.name, if dialect.open { "pass through" } else { "are errors" });
        writeln!(text, "| [{name}](#{name}) | {} | {simplified} | {others} |", dialect.all_ops().count())?;
    }
    for dialect in dialects {
        let mut rows: Vec<_> = dialect.all_ops().map(row).collect();
        rows.sort();
        write!(
            text,
            "\n## {}\n\n| Op | Meaning | Effects | Simplifications |\n|---|---|---|---|\n{}",
            dialect.name,
            rows.concat()
        )?;
    }
    Ok(text)
}

#[test]
fn the_reference_lists_every_op() {
    let mut dialects: Vec<_> =
        MLIR.iter().copied().chain([&ll::DIALECT]).filter(|dialect| dialect.all_ops().next().is_some()).collect();
    dialects.sort_by_key(|dialect| dialect.name);
    let page = std::fs::read_to_string(PAGE).unwrap();
    let (introduction, _) = page.split_once(MARKER).unwrap();
    expect_test::expect_file![PAGE].assert_eq(&format!("{introduction}{MARKER}{}", tables(&dialects).unwrap()));
}
