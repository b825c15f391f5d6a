//! Streaming the text to its sink, and sharing the lines of a large region among threads.

use std::io::{self, Write};
use std::sync::Arc;

use rayon::prelude::*;
use secateur_ir::Region;

use super::Printer;
use super::regions::Line;

/// The text is passed on when there is this much.
const BUFFER_BYTES: usize = 128 << 10;
/// About how many ops one thread writes at a time.
const CHUNK_OPS: usize = 1024;
/// How many chunks each thread gets before all are passed on.
const CHUNKS_PER_THREAD: usize = 6;
/// An op with more than this inside it has its own lines shared out.
const HUGE_OP: usize = 8 * CHUNK_OPS;

/// Where the text goes. The first error is kept, so that printing itself cannot fail.
pub(super) struct Sink<'a> {
    out: &'a mut (dyn Write + Send),
    outcome: io::Result<()>,
}

impl<'a> Sink<'a> {
    pub fn new(out: &'a mut (dyn Write + Send)) -> Self {
        Self { out, outcome: Ok(()) }
    }

    fn write(&mut self, bytes: &[u8]) {
        if self.outcome.is_ok() {
            self.outcome = self.out.write_all(bytes);
        }
    }

    pub fn finish(self) -> io::Result<()> {
        self.outcome.and_then(|()| self.out.flush())
    }
}

impl Printer<'_> {
    pub(super) fn flush(&mut self) {
        if let Some(sink) = &mut self.sink {
            sink.write(&self.writer.out);
            self.writer.out.clear();
        }
    }

    #[inline]
    pub(super) fn flush_if_full(&mut self) {
        if self.out.len() >= BUFFER_BYTES {
            self.flush();
        }
    }

    #[inline]
    pub(super) fn is_worth_sharing(&self, region: Region) -> bool {
        self.sink.is_some() && self.names.sizes[region] as usize > 4 * CHUNK_OPS && rayon::current_num_threads() > 1
    }

    /// Writes the lines of a large region.
    pub(super) fn many_lines(&mut self, lines: impl Iterator<Item = Line>) {
        let (mut batch, mut written, mut weight) = (Vec::new(), Vec::new(), 0);
        for line in lines {
            let inside = if let Line::Op(op) = line { self.names.size_inside(self.ir, op) } else { 0 };
            let is_full = weight >= CHUNK_OPS && batch.len() == CHUNKS_PER_THREAD * rayon::current_num_threads();
            if is_full || inside > HUGE_OP {
                written = self.write_batch(std::mem::take(&mut batch), written);
            }
            if inside > HUGE_OP {
                written = self.write_batch(Vec::new(), written);
                self.line(line);
                continue;
            }
            if weight >= CHUNK_OPS || batch.is_empty() {
                batch.push(Vec::new());
                weight = 0;
            }
            batch.last_mut().expect("one was just added").push(line);
            weight += 1 + inside;
        }
        written = self.write_batch(batch, written);
        self.write_batch(Vec::new(), written);
    }

    /// Gives the text of each chunk in `batch`, and meanwhile passes on the text of the batch before.
    fn write_batch(&mut self, batch: Vec<Vec<Line>>, earlier: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        if batch.is_empty() && earlier.is_empty() {
            return earlier;
        }
        self.flush();
        let Self { ir, options, indent, default_dialect, ref names, ref mut sink, ref writer, .. } = *self;
        let aliases = writer.aliases;
        let helper = || Printer { indent, default_dialect, ..Printer::new(ir, options, aliases, Arc::clone(names)) };
        let text = |p: &mut Printer, lines: Vec<Line>| {
            p.out.reserve(BUFFER_BYTES);
            lines.into_iter().for_each(|line| p.line(line));
            std::mem::take(&mut p.out)
        };
        let pass_on = || sink.iter_mut().for_each(|sink| earlier.iter().for_each(|text| sink.write(text)));
        rayon::join(pass_on, || batch.into_par_iter().map_init(helper, text).collect()).1
    }
}
