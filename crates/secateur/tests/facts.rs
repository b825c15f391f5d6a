//! What file tests cannot show of op facts and PIR: the built-in tables as a whole, and inputs that are large.

use secateur::{Format, Pipeline, Program, Source};

#[test]
fn every_built_in_line_is_well_formed_and_can_be_found() {
    for format in [Format::Mlir, Format::Pir] {
        let cx = format.context(&[]);
        for dialect in cx.dialects() {
            format.context(&[]).load_facts(&Source::new(dialect.name, dialect.facts)).unwrap();
            let names = dialect.facts.lines().filter_map(|line| line.split_whitespace().next());
            for name in names.filter(|name| !name.starts_with('#') && !name.ends_with('*')) {
                assert!(cx.facts_named(cx.str_attr(name)).is_some(), "{name}");
            }
        }
    }
}

fn pir(ops: &str) -> String {
    let header = r#""base_code":{"magic":"pir","trainable":false,"version":4}"#;
    format!(r#"{{{header},"program":{{"regions":[{{"blocks":[{{"ops":[{ops}]}}]}}]}}}}"#)
}

fn op(name: &str, operand: Option<usize>, result: Option<usize>) -> String {
    let operand = operand.map(|number| format!(r#"{{"%":{number}}}"#)).unwrap_or_default();
    let result = result.map(|number| format!(r##"{{"%":{number},"TT":{{"#":"0.t_f32"}}}}"##)).unwrap_or_default();
    format!(r##"{{"#":"{name}","A":[],"I":[{operand}],"O":[{result}]}}"##)
}

fn optimize(text: &str) -> Result<String, secateur::Error> {
    let mut program = Program::parse(Source::new("model.json", text), Format::Pir)?;
    program.optimize(&Pipeline::parse("-O")?)?;
    Ok(program.to_string())
}

#[test]
fn many_shadowed_duplicates_each_get_one_copy_and_keep_it() {
    let shadowed = |value| [op("1.sin", Some(1), Some(value)), op("0.shadow_output", Some(value), None)];
    let ops: Vec<_> = [op("1.data", None, Some(1))].into_iter().chain((2..5002).flat_map(shadowed)).collect();
    let once = optimize(&pir(&ops.join(","))).unwrap();
    assert_eq!((once.matches("1.sin").count(), once.matches("1.assign").count()), (1, 4999));
    assert!(optimize(&once).unwrap() == once);
}

#[test]
fn the_layout_of_the_text_makes_no_difference() {
    let text = include_str!("files/pir/lossless.json");
    let spaced = format!("\u{feff}{}", text.replace("\":", "\" :\t").replace("],", "\r\n] ,"));
    assert_eq!(optimize(&spaced).unwrap(), optimize(text).unwrap());
}

#[test]
fn a_file_that_is_read_in_pieces_comes_back_whole() {
    let chain = |values: std::ops::Range<usize>| -> Vec<_> {
        values.map(|value| op("1.sin", Some(value - 1), Some(value))).collect()
    };
    let block = |number, ops: Vec<String>| {
        let ops = ops.join(",");
        format!(
            r##""regions":[{{"#":"region_{number}","blocks":[{{"#":"block_{number}","args":[],"ops":[{ops}]}}]}}]"##
        )
    };
    // In the second, the guesses of where a piece starts fall inside a region.
    let group = format!(r##"{{"#":"0.group","A":[],"I":[],"O":[],{}}}"##, block(1, chain(2..16_000)));
    for ops in [chain(2..16_000), vec![group]] {
        let program = block(0, [vec![op("1.data", None, Some(1))], ops].concat());
        let text = format!(r#"{{"base_code":{{"magic":"pir","version":4}},"program":{{{program}}}}}"#);
        assert!(Program::parse(Source::new("model.json", &*text), Format::Pir).unwrap().to_string() == text);
    }
}

#[test]
fn deep_nesting_is_kept_or_refused() {
    let regions = |depth| {
        let opening = r##"{"#":"0.group","A":[],"O":[],"regions":[{"blocks":[{"ops":["##;
        pir(&(opening.repeat(depth) + &"]}]}]}".repeat(depth)))
    };
    assert_eq!(optimize(&regions(1000)).unwrap().matches("0.group").count(), 1000);
    assert!(optimize(&regions(1001)).unwrap_err().to_string().contains("regions nest more than"));

    let list = r##"{"#":"0.a_array","D":["##.repeat(20_000) + &"]}".repeat(20_000);
    let holder = format!(r##"{{"#":"3.mine","A":[{{"AT":{list},"N":"deep"}}],"O":[]}}"##);
    assert!(optimize(&pir(&holder)).unwrap().contains(&list));
}
