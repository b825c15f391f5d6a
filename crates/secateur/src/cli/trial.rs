//! Running someone else's command on a file, with a time limit.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fmt, fs, io};

use tempfile::TempDir;

/// How a run of the command ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Exit(ExitStatus),
    Timeout,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exit(status) => status.fmt(f),
            Self::Timeout => f.write_str("the time-out"),
        }
    }
}

/// A command, and a folder for what it reads and prints.
pub(super) struct Trial<'a> {
    words: Vec<OsString>,
    must_print: Option<&'a str>,
    timeout: Duration,
    folder: TempDir,
    file: PathBuf,
    interrupted: Arc<AtomicBool>,
}

impl<'a> Trial<'a> {
    /// From here on, a signal to stop ends the run in progress, and not this process.
    pub fn new(words: &[OsString], like: &Path, must_print: Option<&'a str>, timeout: Duration) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("secateur-").tempdir()?;
        // A plain name is safe inside `sh -c`, too.
        let extension = like.extension().filter(|text| text.as_encoded_bytes().iter().all(u8::is_ascii_alphanumeric));
        let file = folder.path().join("candidate").with_extension(extension.unwrap_or_default());
        let fill = |word: &OsString| match word.to_str() {
            Some(text) => text.replace("{}", &file.to_string_lossy()).into(),
            None => word.clone(),
        };
        let mut filled: Vec<_> = words.iter().map(fill).collect();
        if filled == words {
            filled.push(file.clone().into());
        }
        let interrupted = Arc::default();
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
        }
        Ok(Self { words: filled, must_print, timeout, folder, file, interrupted })
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// How the command ends on `text`. `None` if it was interrupted, or did not print what it must.
    pub fn run(&mut self, text: &[u8]) -> io::Result<Option<Ending>> {
        fs::write(&self.file, text)?;
        let log = self.folder.path().join("output");
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        if self.must_print.is_some() {
            let sink = fs::File::create(&log)?;
            command.stdout(sink.try_clone()?).stderr(sink);
        }
        // In a group of its own, so that a time-out also ends what a script started.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let ending = self.wait(&mut command.spawn()?)?;
        let printed = match self.must_print {
            Some(text) => memchr::memmem::find(&fs::read(log)?, text.as_bytes()).is_some(),
            None => true,
        };
        Ok((printed && !self.is_interrupted()).then_some(ending))
    }

    fn wait(&self, child: &mut Child) -> io::Result<Ending> {
        let start = Instant::now();
        while start.elapsed() < self.timeout && !self.is_interrupted() {
            if let Some(status) = child.try_wait()? {
                return Ok(Ending::Exit(status));
            }
            std::thread::sleep((start.elapsed() / 16).clamp(Duration::from_micros(200), Duration::from_millis(50)));
        }
        #[cfg(unix)]
        let _ =
            rustix::process::kill_process_group(rustix::process::Pid::from_child(child), rustix::process::Signal::KILL);
        child.kill()?;
        child.wait().map(|_| Ending::Timeout)
    }
}
