//! Reading the words of one line.

use smallvec::SmallVec;

use super::{COUNTED, OpFacts, Selection};
use crate::{Context, Diagnostic, Effects, List, Result, Traits, ensure};

/// The words that stand alone: the traits that each gives, and the effects if it speaks of them.
const FLAGS: &[(&str, Traits, Option<Effects>)] = &[
    ("pure", Traits::PURE, Some(Effects::empty())),
    ("partial", Traits::empty(), Some(Effects::empty())),
    ("recursive", Traits::RECURSIVE_EFFECTS, Some(Effects::empty())),
    ("reads", Traits::empty(), Some(Effects::READ)),
    ("writes", Traits::empty(), Some(Effects::WRITE)),
    ("allocates", Traits::empty(), Some(Effects::ALLOCATE)),
    ("frees", Traits::empty(), Some(Effects::FREE)),
    ("observable", Traits::empty(), Some(Effects::OTHER)),
    ("anything", Traits::empty(), Some(Effects::ANY)),
    ("commutative", Traits::COMMUTATIVE, None),
    ("terminator", Traits::TERMINATOR, None),
    ("no-terminator", Traits::NO_TERMINATOR, None),
    ("isolated", Traits::ISOLATED, None),
    ("graph", Traits::GRAPH, None),
    ("symbol", Traits::SYMBOL, None),
    ("buffers", Traits::BUFFERS, None),
    ("shares", Traits::empty(), None),
    ("external", Traits::empty(), None),
];

/// The words that take a value.
const KEYS: &[&str] = &[
    "operands",
    "results",
    "regions",
    "writes",
    "shares",
    "ignore",
    "result-attrs",
    "exclusive",
    "unless",
    "unless-type",
];

/// The name on a line, and the words after it. `None` for a line that holds only space or a comment.
pub(super) fn split(line: &str) -> Option<(&str, impl Iterator<Item = &str>)> {
    let mut words = line.split('#').next()?.split_whitespace();
    Some((words.next()?, words))
}

/// The facts that `words` state. An error comes with the word that caused it.
pub(super) fn facts<'a>(cx: &Context, words: impl Iterator<Item = &'a str>) -> Result<OpFacts, (Diagnostic, &'a str)> {
    let mut facts = OpFacts {
        traits: Traits::empty(),
        effects: Effects::ANY,
        counts: [None; 3],
        writes: Selection::Only(SmallVec::new()),
        shares: Selection::Only(SmallVec::new()),
        reads_memory: false,
        external: false,
        ignored: List::new(),
        result_attrs: List::new(),
        copy: None,
        unless: List::new(),
        unless_type: None,
    };
    let mut stated = None;
    for word in words {
        let effects = match word.split_once('=') {
            Some((key, value)) => facts.set(cx, key, value),
            None => facts.flag(word),
        };
        if let Some(effects) = effects.map_err(|error| (error, word))? {
            stated = Some(stated.unwrap_or_default() | effects);
        }
    }
    facts.settle(stated.unwrap_or(Effects::ANY));
    Ok(facts)
}

impl OpFacts {
    fn flag(&mut self, word: &str) -> Result<Option<Effects>> {
        let Some(&(_, traits, effects)) = FLAGS.iter().find(|flag| flag.0 == word) else {
            ensure!(!KEYS.contains(&word), "'{word}' needs a value after '='");
            return Err(
                Diagnostic::new(format!("unknown fact '{word}'")).suggest(word, FLAGS.iter().map(|flag| flag.0))
            );
        };
        self.traits |= traits;
        match word {
            "writes" => self.writes = Selection::All,
            "shares" => self.shares = Selection::All,
            "external" => self.external = true,
            "commutative" => self.counts[0] = Some(2),
            _ => {}
        }
        Ok(effects)
    }

    fn set(&mut self, cx: &Context, key: &str, value: &str) -> Result<Option<Effects>> {
        let items = || value.split(',');
        ensure!(items().all(|item| !item.is_empty()), "'{key}' has an empty value");
        let number = |text: &str| text.parse().map_err(|_| Diagnostic::new(format!("'{text}' is not a number")));
        let pair = |text: &str| match text.split_once(':') {
            Some((result, operand)) => Ok((number(result)?, number(operand)?)),
            None => Err(Diagnostic::new(format!("expected RESULT:OPERAND, not '{text}'"))),
        };
        match key {
            _ if let Some(part) = COUNTED.iter().position(|&counted| counted == key) => {
                self.counts[part] = Some(number(value)?)
            }
            "writes" => self.writes = Selection::Only(items().map(number).collect::<Result<_>>()?),
            "shares" => self.shares = Selection::Only(items().map(pair).collect::<Result<_>>()?),
            "ignore" => self.ignored.extend(items().map(|name| cx.name(name))),
            "result-attrs" => self.result_attrs.extend(items().map(|name| cx.name(name))),
            "exclusive" => self.copy = Some(cx.str_attr(value)),
            "unless" => self.unless.extend(items().map(Into::into)),
            "unless-type" => self.unless_type = Some(value.into()),
            _ => return Err(Diagnostic::new(format!("unknown fact '{key}='")).suggest(key, KEYS.iter().copied())),
        }
        Ok((key == "writes").then_some(Effects::WRITE))
    }

    /// Draws the conclusions that follow from several words together.
    fn settle(&mut self, effects: Effects) {
        (self.effects, self.reads_memory) = (effects, effects.contains(Effects::READ));
        if effects.contains(Effects::FREE) {
            self.writes = Selection::All;
        }
        if self.traits.contains(Traits::BUFFERS) {
            self.effects |= Effects::READ;
        }
        if !self.effects.is_empty() || !self.unless.is_empty() || self.unless_type.is_some() {
            self.traits -= Traits::PURE;
        }
        if self.counts[0] != Some(2) {
            self.traits -= Traits::COMMUTATIVE;
        }
        self.traits.set(Traits::IGNORES_ATTRS, !self.ignored.is_empty());
    }
}
