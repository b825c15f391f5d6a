//! The command as a process: its files, its pipes, and inputs too large to keep as files.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use secateur::ir::MAX_NESTING;

const SAMPLE: &str = "func.func @f(%x: i32) -> i32 {\n  %y = arith.addi %x, %x : i32\n  return %y : i32\n}\n";

fn secateur(file: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_secateur"));
    command.arg(file).args(args);
    command
}

fn run_named(name: &str, text: impl AsRef<[u8]>, args: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    secateur(&folder.path().join(name), args).output().unwrap()
}

fn printed(text: impl AsRef<[u8]>, args: &[&str]) -> String {
    let done = run_named("input.mlir", text, args);
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8(done.stdout).unwrap()
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    let done = run_named("input.mlir", text, &[]);
    assert_eq!(done.status.code(), Some(1));
    String::from_utf8(done.stderr).unwrap()
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let samples = fs::read_dir(samples).unwrap().map(|entry| entry.unwrap().path());
    let samples: Vec<_> = samples.filter(|path| secateur::Format::of_path(path).is_some()).collect();
    assert!(!samples.is_empty());
    for path in samples {
        let (text, extension) = (fs::read_to_string(&path).unwrap(), path.extension().unwrap().to_str().unwrap());
        let clean = secateur(&path, &["-O"]).output().unwrap();
        assert!(clean.status.success());
        for saved in
            [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace("  ", "\t"), text.trim_end().into()]
        {
            assert_eq!(
                run_named(&format!("mon modèle.{}", extension.to_uppercase()), saved, &["-O"]),
                clean,
                "{path:?}"
            );
        }
    }
}

#[test]
fn other_encodings_are_named() {
    assert!(refusal(SAMPLE.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).contains("UTF-16"));
    assert!(refusal(b"ML\xefR\x0dMLIR22").contains("bytecode"));
}

#[test]
fn the_output_is_replaced_only_on_success() {
    let folder = tempfile::tempdir().unwrap();
    let (good, bad) = (folder.path().join("good.mlir"), folder.path().join("bad.mlir"));
    fs::write(&good, SAMPLE).unwrap();
    fs::write(&bad, "func.func @").unwrap();
    let into_good = ["-o", good.to_str().unwrap()];

    assert_eq!(secateur(&bad, &into_good).output().unwrap().status.code(), Some(1));
    assert_eq!(fs::read_to_string(&good).unwrap(), SAMPLE);
    assert!(secateur(&good, &into_good).status().unwrap().success());
    assert_eq!(fs::read_to_string(&good).unwrap(), printed(SAMPLE, &[]));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

/// One function of many blocks and one of many ops, each long enough to be read in pieces.
fn large_module(length: usize) -> String {
    let mut text =
        String::from("module {\n  func.func @blocks(%arg0: i1, %arg1: i32) -> i32 {\n    cf.br ^bb1(%arg1 : i32)\n");
    for at in 1..length {
        let (arg, sum, far) = (2 * at - 2, 2 * at - 1, 1 + at * 7919 % length);
        writeln!(text, "  ^bb{at}(%{arg}: i32):\n    %{sum} = arith.muli %{arg}, %arg1 : i32").unwrap();
        writeln!(text, "    cf.cond_br %arg0, ^bb{}(%{sum} : i32), ^bb{far}(%{arg} : i32)", at + 1).unwrap();
    }
    writeln!(text, "  ^bb{length}(%{0}: i32):\n    return %{0} : i32\n  }}", 2 * length - 2).unwrap();
    text += "  func.func @ops(%arg0: i32) -> i32 {\n    %0 = arith.muli %arg0, %arg0 : i32\n";
    (1..2 * length).for_each(|at| writeln!(text, "    %{at} = arith.muli %{}, %{} : i32", at - 1, at / 2).unwrap());
    text + &format!("    return %{} : i32\n  }}\n}}\n\n", 2 * length - 1)
}

#[test]
fn large_bodies_survive_threads() {
    let text = large_module(10_000);
    let without_comments =
        |text: String| text.split('\n').map(|line| line.split("  //").next().unwrap()).collect::<Vec<_>>().join("\n");
    assert!(without_comments(printed(&text, &["-j", "3"])) == text);
    assert!(
        printed(&text, &["--canonicalize", "--cse", "-j", "1"])
            == printed(&text, &["--canonicalize", "--cse", "-j", "4"])
    );
    let error = refusal(text.replace("%19000 = arith.muli %18999, %9500", "%3 = arith.muli %18999, %9500"));
    assert!(error.contains("'%3' is defined twice"), "{error}");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, large_module(3000)).unwrap();
    let mut child = secateur(file.path(), &[]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty());
}

#[test]
fn deep_nesting_works_up_to_a_limit() {
    let regions = |depth| "\"d.op\"() ({".repeat(depth) + &"}) : () -> ()".repeat(depth);
    let arrays = |depth| format!("\"d.op\"() {{a = {}{}}} : () -> ()", "[".repeat(depth), "]".repeat(depth));
    let tuples = |depth| format!("\"d.op\"() : () -> {}{}", "tuple<".repeat(depth), ">".repeat(depth));
    let modules = |depth| "module {".repeat(depth) + &"}".repeat(depth);
    for shape in [regions, arrays, tuples, modules] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, shape(10_000)).unwrap();
        assert!(secateur(file.path(), &["--canonicalize", "--cse"]).stdout(Stdio::null()).status().unwrap().success());
        assert!(refusal(shape(MAX_NESTING + 1)).contains("deeper than the limit"));
    }
}

#[test]
fn aliases_that_explode_are_refused() {
    let doubling = (1..100).map(|at| format!("#a{at} = [#a{0}, #a{0}]\n", at - 1)).collect::<String>();
    assert!(refusal(format!("#a0 = 1\n{doubling}\"d.op\"() {{a = #a99}} : () -> ()")).contains("aliases expand"));
}
