//! Pipelines as text: `builtin.module(func.func(canonicalize{top-down=false},cse))`, or `--canonicalize --cse`.

use secateur_ir::{Result, bail, ensure};

use super::Pipeline;

/// Splits `text` at the separators that stand outside brackets and quotes.
pub(super) fn split_outside(text: &str, is_separator: impl Fn(char) -> bool) -> Result<Vec<&str>> {
    let (mut depth, mut quote) = (0i32, None);
    let splits = |c: char| {
        match c {
            '"' | '\'' if quote.is_none_or(|open| open == c) => quote = quote.xor(Some(c)),
            '(' | '{' if quote.is_none() => depth += 1,
            ')' | '}' if quote.is_none() => depth -= 1,
            _ => {}
        }
        depth == 0 && quote.is_none() && is_separator(c)
    };
    let parts = text.split(splits).map(str::trim).filter(|part| !part.is_empty()).collect();
    ensure!(depth == 0 && quote.is_none(), "unbalanced brackets or quotes in '{text}'");
    Ok(parts)
}

/// `text` without the quotes or braces around it.
pub(super) fn unwrap(text: &str) -> &str {
    let wrapped = [('"', '"'), ('\'', '\''), ('{', '}')]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    wrapped.unwrap_or(text)
}

/// No real pipeline nests deeper than this.
const MAX_DEPTH: usize = 64;

impl Pipeline {
    /// The pipeline that `text` describes: see [`Pipeline::add_text`].
    pub fn parse(text: &str) -> Result<Self> {
        let mut pipeline = Self::default();
        pipeline.add_text(text)?;
        Ok(pipeline)
    }

    /// Adds passes written as flags (`-O`, `--canonicalize --cse`), or in the notation of `--pass-pipeline`, whose
    /// outermost `builtin.module(...)` may be left out.
    pub fn add_text(&mut self, text: &str) -> Result {
        let text = text.trim();
        if !text.starts_with('-') {
            let inside =
                ["builtin.module(", "any("].into_iter().find_map(|top| text.strip_prefix(top)?.strip_suffix(')'));
            return self.add_list(
                &[],
                inside.filter(|_| split_outside(text, |c| c == ',').is_ok_and(|all| all.len() == 1)).unwrap_or(text),
            );
        }
        split_outside(text, char::is_whitespace)?.into_iter().try_for_each(|flag| {
            let flag = flag.trim_start_matches('-');
            match flag.split_once('=').unwrap_or((flag, "")) {
                ("pass-pipeline", text) => self.add_text(unwrap(text)),
                (name, options) => self.add(name, unwrap(options)),
            }
        })
    }

    fn add_list(&mut self, path: &[String], text: &str) -> Result {
        ensure!(path.len() <= MAX_DEPTH, "the pipeline nests deeper than {MAX_DEPTH}");
        for element in split_outside(text, |c| c == ',')? {
            let (name, rest) = element.split_at(element.find(['(', '{']).unwrap_or(element.len()));
            match (rest.chars().next(), rest.chars().last()) {
                (Some('('), Some(')')) => {
                    self.add_list(&[path, &[name.trim().into()]].concat(), &rest[1..rest.len() - 1])?
                }
                (Some('{'), Some('}')) | (None, _) => self.add_at(path.to_vec(), name.trim(), unwrap(rest))?,
                _ => bail!("expected a comma in '{element}'"),
            }
        }
        Ok(())
    }

    /// The names of the ops that nested parts of the pipeline run on.
    pub fn anchors(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().flat_map(|step| &step.path).map(String::as_str).filter(|&anchor| anchor != "any")
    }
}
