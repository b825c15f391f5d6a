//! The options of one pass.

use secateur_ir::{Diagnostic, Result};

use super::text::{split_outside, unwrap};

/// The options given to a pass, as `name=value` pairs. A pass takes those that it knows; any left is an error.
pub struct Options {
    pass: &'static str,
    given: Vec<(String, Option<String>)>,
    asked: Vec<&'static str>,
}

impl Options {
    pub(super) fn parse(pass: &'static str, text: &str) -> Result<Self> {
        let pair = |option: &str| match option.split_once('=') {
            Some((name, value)) => (name.into(), Some(unwrap(value).into())),
            None => (option.into(), None),
        };
        Ok(Self {
            pass,
            given: split_outside(text, char::is_whitespace)?.into_iter().map(pair).collect(),
            asked: Vec::new(),
        })
    }

    /// Takes the option `name`, if it is given and `read` accepts it. One without a value reads as `true`.
    pub fn take<T>(
        &mut self,
        name: &'static str,
        expected: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        self.asked.push(name);
        let Some((_, value)) = self.given.extract_if(.., |(key, _)| key == name).last() else { return Ok(None) };
        let value = value.as_deref().unwrap_or("true");
        let error =
            || Diagnostic::new(format!("the option '{name}' of '{}' must be {expected}, not '{value}'", self.pass));
        read(value).map(Some).ok_or_else(error)
    }

    /// Takes an option that is true or false.
    pub fn flag(&mut self, name: &'static str, default: bool) -> Result<bool> {
        let read =
            |value: &str| if let "0" | "1" = value { Some(value == "1") } else { value.to_lowercase().parse().ok() };
        Ok(self.take(name, "true or false", read)?.unwrap_or(default))
    }

    /// Takes a limit. `-1` stands for none.
    pub fn limit(&mut self, name: &'static str, default: Option<usize>) -> Result<Option<usize>> {
        let read = |value: &str| if value == "-1" { Some(None) } else { value.parse().ok().map(Some) };
        Ok(self.take(name, "a count, or -1 for no limit", read)?.unwrap_or(default))
    }

    /// Takes an option that is any text.
    pub fn text(&mut self, name: &'static str) -> Result<Option<String>> {
        self.take(name, "text", |value| Some(value.into()))
    }

    /// Takes a list with commas between its items.
    pub fn list(&mut self, name: &'static str) -> Result<Vec<String>> {
        let text = self.text(name)?.unwrap_or_default();
        Ok(split_outside(&text, |c| c == ',')?.into_iter().map(Into::into).collect())
    }

    pub(super) fn finish(self) -> Result {
        let Some((name, _)) = self.given.first() else { return Ok(()) };
        Err(Diagnostic::new(format!("the pass '{}' has no option '{name}'", self.pass)).suggest(name, self.asked))
    }
}
