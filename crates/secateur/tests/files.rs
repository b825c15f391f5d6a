//! Runs the command on each input under `tests/files`, and compares what it prints with the `.out` file beside it.
//!
//! Each comment `RUN: ARGS` in an input is one run, in the input's folder. `%s` stands for the input, which comes
//! last if it is not named. An input in a format without comments has its runs in a `.run` file beside it. What an
//! optimising run prints must also read back. `UPDATE_EXPECT=1 cargo test` blesses; read the diff.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::{Arguments, Failed, Trial};
use secateur::{Format, Program, Source};

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files");
    let trial =
        |path: PathBuf| Trial::test(path.strip_prefix(&root).unwrap().display().to_string(), move || check(&path));
    libtest_mimic::run(&Arguments::from_args(), inputs(&root).into_iter().map(trial).collect()).exit();
}

fn inputs(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let expand = |path: PathBuf| {
        if path.is_dir() { inputs(&path) } else { Format::of_path(&path).map(|_| path).into_iter().collect() }
    };
    paths.into_iter().flat_map(expand).collect()
}

fn check(path: &Path) -> Result<(), Failed> {
    let script = fs::read(path.with_added_extension("run")).or_else(|_| fs::read(path))?;
    let (name, mut transcript) = (path.file_name().unwrap().to_str().unwrap(), String::new());
    for (_, run) in String::from_utf8_lossy(&script).lines().filter_map(|line| line.split_once("RUN:")) {
        // Quotes keep spaces inside an argument.
        let words = run
            .split('"')
            .enumerate()
            .map(|(at, text)| if at % 2 == 1 { text.replace(' ', "\0") } else { text.into() });
        let mut args: Vec<_> = words
            .collect::<String>()
            .split_whitespace()
            .map(|word| word.replace('\0', " ").replace("%s", name))
            .collect();
        let optimises = !run.contains("%s");
        args.extend(optimises.then(|| name.into()));
        let done =
            Command::new(env!("CARGO_BIN_EXE_secateur")).args(args).current_dir(path.parent().unwrap()).output()?;
        // MLIR ends each module with an empty line.
        let printed = String::from_utf8_lossy(&done.stdout).replace("\n\n// -----", "\n// -----");
        let printed = printed.strip_suffix("\n\n").map_or(printed.clone(), |text| format!("{text}\n"));
        transcript += &format!("$ secateur{run}\n{printed}{}", String::from_utf8_lossy(&done.stderr));
        match done.status.code() {
            Some(0) if optimises => {
                for part in printed.split("// -----\n") {
                    Program::parse(Source::new("output", part), Format::of_path(path).unwrap())?;
                }
            }
            Some(0) => {}
            Some(status @ (1 | 2)) => transcript += &format!("status {status}\n"),
            _ => return Err(format!("crashed:\n{transcript}").into()),
        }
    }
    assert!(!transcript.is_empty(), "the file has no RUN line");
    expect_test::expect_file![path.with_added_extension("out")].assert_eq(&transcript);
    Ok(())
}
