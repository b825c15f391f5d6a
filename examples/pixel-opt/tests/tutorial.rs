//! What the tutorial promises.

use std::process::Command;

use secateur::Pipeline;

fn pixel_opt(args: &[&str]) -> (String, String) {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/sunrise.mlir");
    let done = Command::new(env!("CARGO_BIN_EXE_pixel-opt")).arg(sample).args(args).output().unwrap();
    let [printed, notes] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(done.status.success(), "{notes}");
    (printed, notes)
}

#[test]
fn the_usual_passes_and_the_check_come_for_free() {
    let (printed, notes) = pixel_opt(&["-O", "--check"]);
    let wanted = "module {
  func.func @sunrise(%arg0: i8) -> (i8, i8) {
    %0 = pixel.brighten %arg0 by 50
    return %0, %0 : i8, i8
  }
}";
    assert_eq!(printed.trim_end(), wanted);
    assert!(notes.contains("compared 1 function on") && notes.contains("no difference"), "{notes}");
}

#[test]
fn the_lowering_passes_the_check() {
    let (printed, _) = pixel_opt(&["--lower-pixel", "--check"]);
    assert!(printed.contains("arith.minui") && !printed.contains("pixel."));
}

#[test]
fn a_built_program_is_optimised() {
    let mut program = pixel_opt::brighten_twice([20, 22]).unwrap();
    program.optimize(&Pipeline::parse("-O").unwrap()).unwrap();
    assert!(program.to_string().contains("%0 = pixel.brighten %arg0 by 42\n    return %0"));
}

#[test]
fn the_tutorial_quotes_this_crate() {
    let read = |path: &str| std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let code = ["dialect", "lower", "build", "main"].map(|name| read(&format!("src/{name}.rs"))).concat();
    let tutorial = read("../../docs/library.md");
    let quotes: Vec<_> =
        tutorial.split("```rust,ignore\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!quotes.is_empty());
    quotes.iter().for_each(|quote| assert!(code.contains(quote), "{quote}"));
}
