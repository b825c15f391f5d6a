//! The readers of every format, on damaged copies of the test files. Nothing may panic, and what is accepted must
//! print, read back, and survive `-O` with its meaning.
//!
//! `SECATEUR_CORPUS` names a folder of further files to start from.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::ValueEnum;
use fastrand::Rng;
use secateur::check::compare::{Options, compare};
use secateur::check::interpret::Settings;
use secateur::{Format, Pipeline, Program, Source};

use crate::{cases, complaint, run_all};

const TOO_SLOW: Duration = Duration::from_secs(20);
const LARGEST_SEED: usize = 16 << 10;

/// Words that sit at the limits of what a reader stores.
const EXTREMES: &str = "0 -1 1 2 64 65 255 4294967295 4294967296 9223372036854775807 -9223372036854775808 \
    18446744073709551616 1e999 0x 0xFFFFFFFFFFFFFFFFF ? * i0 i1 i16777215 index f80 null \"\" [] {} () <> \\ \u{feff} \0";

fn collect(folder: &Path, seeds: &mut Vec<(Format, Vec<u8>)>) {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        if path.is_dir() {
            collect(&path, seeds);
        } else if let Some(format) = Format::of_path(&path) {
            let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
            let code = |part: &str| part.split_inclusive('\n').filter(|line| !line.starts_with(['/', ';'])).collect();
            let parts =
                text.split("// -----").map(code).filter(|part: &String| (1..LARGEST_SEED).contains(&part.len()));
            seeds.extend(parts.map(|part| (format, part.into_bytes())));
        }
    }
}

/// Runs of letters and digits, and every other byte alone. A sigil belongs to the word after it.
fn tokens(text: &[u8]) -> Vec<&[u8]> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
    text.chunk_by(|a, b| (is_word(a) || b"%@^#!".contains(a)) && is_word(b) || (*a, *b) == (b' ', b' ')).collect()
}

fn mutate(text: &[u8], donor: &[u8], rng: &mut Rng) -> Vec<u8> {
    let split = |text, by_line| match by_line {
        true => <[u8]>::split_inclusive(text, |&byte| byte == b'\n').collect(),
        false => tokens(text),
    };
    let by_line = rng.u8(..4) == 0;
    let (mut pieces, spare) = (split(text, by_line), split(if rng.bool() { text } else { donor }, by_line));
    let solid: Vec<_> = (0..pieces.len()).filter(|&at| !pieces[at].trim_ascii().is_empty()).collect();
    let (Some(&at), Some(&other), false) = (rng.choice(&solid), rng.choice(&solid), spare.is_empty()) else {
        return donor.to_vec();
    };
    let (byte, from) = ([rng.u8(..)], rng.usize(..spare.len()));
    // A word of the same kind keeps the text readable, so that the verifier and the passes get their turn.
    let kind = |piece: &[u8]| if piece[0].is_ascii_digit() { b'0' } else { piece[0] };
    let words: Vec<_> =
        solid.iter().copied().filter(|&at| pieces[at][0].is_ascii_digit() || pieces[at].len() > 1).collect();
    let word = rng.choice(words).unwrap_or(at);
    let alike: Vec<_> = spare.iter().copied().filter(|&piece| kind(piece) == kind(pieces[word])).collect();
    match rng.u8(..16) {
        0 | 1 => drop(pieces.drain(at..pieces.len().min(at + rng.usize(1..4)))),
        2 => pieces.swap(at, other),
        3 => drop(pieces.splice(at..at, spare[from..].iter().copied().take(rng.usize(1..8)))),
        4 => pieces.insert(at, &byte),
        5 if rng.bool() => pieces.truncate(at),
        5 => drop(pieces.splice(at..at, vec![pieces[at]; if by_line { 1 } else { 1 << rng.u8(..12) }])),
        6..9 => pieces[word] = rng.choice(EXTREMES.split(' ').collect::<Vec<_>>()).unwrap().as_bytes(),
        _ => pieces[word] = rng.choice(alike).unwrap_or(spare[from]),
    }
    pieces.concat()
}

fn exercise(format: Format, text: &[u8]) -> Result<(), String> {
    let read = |text: &[u8]| Program::parse(Source::new("fuzz", text), format);
    let print = |program: &Program| {
        let mut text = Vec::new();
        program.write(Default::default(), &mut text).map(|()| text).map_err(|error| error.to_string())
    };
    let before = match read(text) {
        Ok(program) => program,
        Err(error) if error.to_string().contains("error: ") => return Ok(()),
        Err(error) => return Err(format!("the refusal says nothing: {error}")),
    };
    let printed = print(&before)?;
    if print(&read(&printed).map_err(|error| format!("what is printed does not read back: {error}"))?)? != printed {
        return Err("what is printed reads back as something else".into());
    }
    let mut after = before.clone();
    after.optimize(&Pipeline::parse("-O").unwrap()).map_err(|error| format!("-O fails: {error}"))?;
    read(&print(&after)?).map_err(|error| format!("the output of -O does not read back: {error}"))?;
    let limits = Settings { steps: 2000, memory: 1 << 20, ..Settings::default() };
    let report =
        compare(&before.module, &after.module, &Options { inputs: 6, exhaustive: 0, limits, ..<_>::default() });
    report.differences.first().map_or(Ok(()), |difference| Err(difference.describe(&before.source, &after.source)))
}

#[test]
fn readers_survive_damaged_files() {
    let mut seeds = Vec::new();
    collect(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files"), &mut seeds);
    std::env::var_os("SECATEUR_CORPUS").inspect(|folder| collect(folder.as_ref(), &mut seeds));
    let of = |&format| (format, seeds.iter().filter(|seed| seed.0 == format).map(|seed| &seed.1).collect::<Vec<_>>());
    let targets: Vec<_> = Format::value_variants().iter().map(of).collect();
    run_all(cases(1500), |case| {
        let ((format, seeds), mut rng) = (&targets[case as usize % targets.len()], Rng::with_seed(case));
        let mut text = rng.choice(seeds).ok_or("a format has no test file")?.to_vec();
        for _ in 0..rng.usize(..5).max(2) - 1 {
            text = mutate(&text, seeds[rng.usize(..seeds.len())], &mut rng);
        }
        let start = Instant::now();
        let outcome = complaint(|| exercise(*format, &text));
        let outcome = outcome.and_then(|()| if start.elapsed() < TOO_SLOW { Ok(()) } else { Err("too slow".into()) });
        outcome.map_err(|error| {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{case}"));
            fs::write(&path, &text).unwrap();
            format!("{}, as {format:?}: {error}", path.display())
        })
    });
}
