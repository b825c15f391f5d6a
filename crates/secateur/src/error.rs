//! A diagnostic together with the file that it is about.

use std::fmt;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use secateur_ir::{Diagnostic, Source};

/// How many bytes of a long line are shown on each side of an error.
const CONTEXT: usize = 80;

/// Why a program was refused. It displays as `file:line:col: error: cause`, with the line underneath.
#[derive(Clone)]
pub struct Error {
    /// The cause and its offset.
    pub diagnostic: Diagnostic,
    /// The file that the offset is in.
    pub source: Option<Arc<Source>>,
}

impl Error {
    /// `diagnostic`, about `source`.
    pub fn new(diagnostic: Diagnostic, source: &Arc<Source>) -> Self {
        Self { diagnostic, source: Some(Arc::clone(source)) }
    }

    /// Its line and column, both from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        Some(self.source.as_ref()?.position(self.diagnostic.offset?))
    }

    /// The text that it displays as, in colour if `styled` is set.
    pub fn render(&self, styled: bool) -> String {
        let place = match (&self.source, self.position()) {
            (Some(source), Some((line, column))) => format!("{}:{line}:{column}: ", source.name()),
            (Some(source), None) => format!("{}: ", source.name()),
            (None, _) => String::new(),
        };
        let excerpt = self.excerpt().map(|(text, line, at)| {
            Snippet::source(text).line_start(line).annotation(AnnotationKind::Primary.span(at..at))
        });
        let help = self.diagnostic.help.as_ref().map(|help| Level::HELP.message(help));
        let group = annotate_snippets::Group::with_title(Level::ERROR.primary_title(&self.diagnostic.message))
            .elements(excerpt)
            .elements(help);
        place + &if styled { Renderer::styled() } else { Renderer::plain() }.term_width(4 * CONTEXT).render(&[group])
    }

    /// The text around the error, its line's number, and its offset in that text.
    fn excerpt(&self) -> Option<(String, usize, usize)> {
        let (source, offset, (line, _)) = (self.source.as_ref()?, self.diagnostic.offset?, self.position()?);
        let whole = source.line(line)?;
        let offset = offset.min(whole.end);
        let before = String::from_utf8_lossy(&source.text()[whole.start.max(offset.saturating_sub(CONTEXT))..offset]);
        let after = String::from_utf8_lossy(&source.text()[offset..whole.end.min(offset + CONTEXT)]);
        Some((format!("{before}{after}"), line, before.len()))
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, source: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
