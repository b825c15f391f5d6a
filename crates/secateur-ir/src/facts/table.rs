//! Finding the facts for a name. No line is read until an op of its name is asked about, and then only once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::{OpFacts, parse};
use crate::{Attr, Context, Diagnostic, Handle, Result, Source};

type Cell = OnceLock<Option<Box<OpFacts>>>;

/// The number of cells in the first bucket. Each further bucket doubles the total.
const FIRST_BUCKET: usize = 128;

#[derive(Default)]
pub(crate) struct FactTable {
    /// A cell for each attribute that may be an op's name.
    buckets: [OnceLock<Box<[Cell]>>; 26],
    /// The words on each line of the user's files.
    loaded: Mutex<FxHashMap<String, String>>,
    has_exclusive_uses: AtomicBool,
}

impl FactTable {
    #[inline]
    fn cell(&self, name: Attr) -> &Cell {
        let position = name.index() + FIRST_BUCKET;
        let size = 1 << position.ilog2();
        let bucket = &self.buckets[(position.ilog2() - FIRST_BUCKET.ilog2()) as usize];
        &bucket.get_or_init(|| (0..size).map(|_| Cell::new()).collect())[position - size]
    }

    fn loaded(&self) -> MutexGuard<'_, FxHashMap<String, String>> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Context {
    /// Adds a file of op facts, whose lines replace earlier and built-in ones. Call it before reading a program.
    pub fn load_facts(&self, source: &Source) -> Result {
        let text = str::from_utf8(source.text())
            .map_err(|error| Diagnostic::new("op facts must be in UTF-8").at(error.valid_up_to()))?;
        let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
        let mut lines = FxHashMap::default();
        for (name, words) in text.split(['\n', '\r']).filter_map(parse::split) {
            let words: Vec<_> = words.collect();
            parse::facts(self, words.iter().copied()).map_err(|(error, word)| error.at(offset(word)))?;
            let dialect = self.dialect(dialect_of(name).as_bytes());
            let fault = match name.split_once('.') {
                None => "is not the name of an op, such as 'toy.add'",
                _ if dialect.is_some_and(|dialect| dialect.all_ops().any(|decl| decl.name == name)) => {
                    "is declared in code, so facts cannot change it"
                }
                _ if lines.insert(name.to_owned(), words.join(" ")).is_some() => "has a line already",
                _ => continue,
            };
            return Err(Diagnostic::new(format!("'{name}' {fault}")).at(offset(name)));
        }
        self.facts.loaded().extend(lines);
        Ok(())
    }

    /// The facts for the unknown ops whose name is the string attribute `name`.
    #[inline]
    pub fn facts_named(&self, name: Attr) -> Option<&OpFacts> {
        self.facts.cell(name).get_or_init(|| self.find_facts(name)).as_deref()
    }

    /// Whether any op asked about so far has exclusive uses. The verifier asks about all.
    #[inline]
    pub(crate) fn has_exclusive_uses(&self) -> bool {
        self.facts.has_exclusive_uses.load(Ordering::Relaxed)
    }

    #[cold]
    fn find_facts(&self, name: Attr) -> Option<Box<OpFacts>> {
        let name = str::from_utf8(&self[self.as_str(name)?]).ok()?;
        let (dialect, loaded) = (dialect_of(name), self.facts.loaded());
        let built_in = self.dialect(dialect.as_bytes()).map_or("", |dialect| dialect.facts);
        let line = |name: &str| loaded.get(name).map(String::as_str).or_else(|| find_line(built_in, name));
        let own = line(name).filter(|_| !name.ends_with(".*"))?;
        let words =
            [line(&format!("{dialect}.*")).unwrap_or_default(), own].into_iter().flat_map(str::split_whitespace);
        let facts = parse::facts(self, words).ok()?;
        self.facts.has_exclusive_uses.fetch_or(facts.copy.is_some(), Ordering::Relaxed);
        Some(Box::new(facts))
    }
}

fn dialect_of(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// The words after `name` in a built-in table, where a name starts its line and a space follows it.
fn find_line<'a>(table: &'a str, name: &str) -> Option<&'a str> {
    let start = memchr::memmem::find(table.as_bytes(), format!("\n{name} ").as_bytes())? + 1;
    let line = table[start..].split(['\n', '#']).next()?;
    line.strip_prefix(name).filter(|_| !name.contains(' '))
}
