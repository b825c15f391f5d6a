//! `secateur._native`. The Python half, in `python/secateur`, has the documentation and the defaults.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::ValueEnum;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use secateur::check::compare::{Options, compare};
use secateur::ir::Storage;
use secateur::{Format, Pipeline, Program, Source, Style};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pyo3::import_exception!(secateur, Error);

/// Python's own copy of a text.
struct Text(PyBackedStr);

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl Storage for Text {}

fn raise(error: secateur::Error) -> PyErr {
    let (file, (line, column)) =
        (error.source.as_ref().map(|source| source.name().to_owned()), error.position().unzip());
    Error::new_err((error.to_string(), error.diagnostic.message.clone(), file, line, column))
}

fn format(name: &str) -> PyResult<Format> {
    Format::from_str(name, true)
        .map_err(|_| PyValueError::new_err(format!("unknown format '{name}': use 'mlir', 'llvm' or 'pir'")))
}

fn pipeline(passes: &str) -> PyResult<Pipeline> {
    Pipeline::parse(passes).map_err(|error| PyValueError::new_err(secateur::Error::from(error).to_string()))
}

fn parse(name: &str, text: PyBackedStr, format: Format) -> PyResult<Program> {
    Program::parse(Source::stored(name, Text(text)), format).map_err(raise)
}

/// Runs `work` without the interpreter's lock, on threads that end with it: a pool that stayed would hang the
/// children of `multiprocessing`, which forks.
fn detached<T: Send>(py: Python, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    py.detach(|| {
        rayon::ThreadPoolBuilder::new().build().map_err(|error| PyOSError::new_err(error.to_string()))?.install(work)
    })
}

#[pyfunction]
fn optimize(py: Python, text: PyBackedStr, passes: &str, format_name: &str) -> PyResult<String> {
    let (pipeline, format) = (pipeline(passes)?, format(format_name)?);
    detached(py, || {
        let mut program = parse("<text>", text, format)?;
        program.optimize(&pipeline).map_err(raise)?;
        Ok(program.to_text(Style::default())?)
    })
}

#[pyfunction]
fn optimize_file(py: Python, input: PathBuf, output: PathBuf, passes: &str, format_name: Option<&str>) -> PyResult<()> {
    let (pipeline, format) = (pipeline(passes)?, format_name.map(format).transpose()?);
    detached(py, || {
        let mut program = Program::open(input, format).map_err(raise)?;
        program.optimize(&pipeline).and_then(|()| program.save(output)).map_err(raise)
    })
}

/// The functions and the inputs compared, the functions skipped with the reasons, and the differences.
type Findings = (usize, usize, Vec<(String, String)>, Vec<String>);

#[pyfunction]
fn check(py: Python, before: PyBackedStr, after: PyBackedStr, format_name: &str, seed: u64) -> PyResult<Findings> {
    let format = format(format_name)?;
    detached(py, || {
        let (before, after) = (parse("<before>", before, format)?, parse("<after>", after, format)?);
        let report = compare(&before.module, &after.module, &Options { seed, ..Options::default() });
        let differences =
            report.differences.iter().map(|difference| difference.describe(&before.source, &after.source));
        Ok((report.functions + report.differences.len(), report.inputs, report.skipped.clone(), differences.collect()))
    })
}

#[pyfunction]
fn main(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| secateur::cli::Cli::default().main(args))
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(optimize, module)?)?;
    module.add_function(wrap_pyfunction!(optimize_file, module)?)?;
    module.add_function(wrap_pyfunction!(check, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)
}
