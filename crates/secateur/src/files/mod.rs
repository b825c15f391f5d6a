//! Reading the input and replacing the output.

mod mapped;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use secateur_ir::{Diagnostic, Result, Source};

use self::mapped::Mapped;

/// `path`, unless it stands for a standard stream.
fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|&path| path != Path::new("-"))
}

pub(crate) fn read(path: Option<&Path>) -> Result<Source> {
    if let Some((path, mapped)) = named(path).and_then(|path| Some((path, Mapped::open(path)?))) {
        return Ok(Source::stored(path.display().to_string(), mapped));
    }
    let (name, text) = match named(path) {
        Some(path) => (path.display().to_string(), fs::read(path)),
        None => {
            let mut text = Vec::new();
            ("<stdin>".into(), io::stdin().read_to_end(&mut text).map(|_| text))
        }
    };
    let text = text.map_err(|error| Diagnostic::new(format!("cannot read '{name}': {error}")))?;
    Ok(Source::new(name, text))
}

/// Writes what `produce` gives to `path`, or to standard output. A closed pipe is no error.
pub(crate) fn write(path: Option<&Path>, produce: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> Result {
    let outcome = match named(path) {
        Some(path) => replace(path, produce),
        None => produce(&mut io::stdout()),
    };
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let name = named(path).map_or("the output".into(), |path| format!("'{}'", path.display()));
            Err(Diagnostic::new(format!("cannot write {name}: {error}")))
        }
        _ => Ok(()),
    }
}

/// A regular file is replaced only once its new contents are complete. Links and permissions stay.
fn replace(path: &Path, produce: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> io::Result<()> {
    let (Ok(target), Some(old)) = (fs::canonicalize(path), fs::metadata(path).ok().filter(fs::Metadata::is_file))
    else {
        let is_new = fs::symlink_metadata(path).is_err();
        return produce(&mut File::create(path)?).inspect_err(|_| _ = is_new.then(|| fs::remove_file(path)));
    };
    let mut new = tempfile::NamedTempFile::new_in(target.parent().expect("a file is in a folder"))?;
    new.as_file().set_permissions(old.permissions())?;
    produce(new.as_file_mut())?;
    Ok(new.persist(target).map(drop)?)
}
