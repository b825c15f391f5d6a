//! Writing a file as Paddle would: on one line, with sorted keys, and with values numbered in order.

use std::io::{self, BufWriter, Write};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use secateur_ir::{Attr, AttrKind, Block, Body, Loc, LocKind, Module, Name, Op, Region, Table, Type, Value, recurse};

use crate::dialects::{Absent, EXTRA, HEADER, PARAMETER, PARAMETER_ATTRS, abbreviate};
use crate::json;
use crate::terms::{list, quote, write_attr, write_plain, write_type};

/// Writes a program that [`read`](crate::read) made.
pub fn write(module: &Module, sink: &mut dyn Write) -> io::Result<()> {
    let ir = module.body();
    let header = module.root.attr(module.op, HEADER).and_then(|header| write_plain(ir, header));
    let header = header.ok_or_else(|| not_pir("this program"))?;
    let mut writer = Writer {
        ir,
        out: BufWriter::with_capacity(1 << 18, sink),
        is_trainable: serde_json::from_str::<json::Header>(&header)?.trainable,
        numbers: Table::default(),
        last: Numbers::default(),
        types: Table::default(),
        frames: FxHashMap::default(),
    };
    write!(writer.out, r#"{{"base_code":{header},"program":{{"regions":["#)?;
    writer.region(ir.root())?;
    writer.text("]}}")?;
    writer.out.flush()
}

fn not_pir(what: &str) -> io::Error {
    io::Error::other(format!("PIR cannot express {what}"))
}

struct Writer<'a> {
    ir: &'a Body,
    out: BufWriter<&'a mut dyn Write>,
    is_trainable: bool,
    /// An absent operand keeps the default, which is 0.
    numbers: Table<Value, i64>,
    last: Numbers,
    types: Table<Type, Option<String>>,
    frames: FxHashMap<FrameKey, Rc<Frame>>,
}

/// An op's name, its properties, its dictionary, and the location that holds their order.
type FrameKey = (Option<Attr>, Option<Attr>, Attr, Loc);

#[derive(Default)]
struct Numbers {
    result: i64,
    arg: i64,
    regions: usize,
    blocks: usize,
}

/// The text before an op's operands and after its results.
struct Frame {
    is_parameter: bool,
    head: String,
    tail: String,
}

impl Writer<'_> {
    fn text(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        each: impl Fn(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        items.into_iter().enumerate().try_for_each(|(index, item)| {
            self.text(if index > 0 { "," } else { "" })?;
            each(self, item)
        })
    }

    fn region(&mut self, region: Region) -> io::Result<()> {
        write!(self.out, r##"{{"#":"region_{}","blocks":["##, self.last.regions)?;
        self.last.regions += 1;
        self.separated(self.ir.blocks(region), Self::block)?;
        self.text("]}")
    }

    fn block(&mut self, block: Block) -> io::Result<()> {
        let ir = self.ir;
        write!(self.out, r##"{{"#":"block_{}","args":["##, self.last.blocks)?;
        self.last.blocks += 1;
        let (keywords, positional): (Vec<_>, _) = ir.args(block).iter().partition(|&&arg| ir.arg_attr(arg).is_some());
        self.separated(positional, Self::argument)?;
        if !keywords.is_empty() {
            self.text(r#"],"kwargs":["#)?;
            self.separated(keywords, Self::argument)?;
        }
        self.text(r#"],"ops":["#)?;
        self.separated(ir.ops(block).filter(|&op| !ir.is::<Absent>(op)), Self::op)?;
        self.text("]}")
    }

    fn argument(&mut self, arg: Value) -> io::Result<()> {
        self.last.arg -= 1;
        self.definition(r##"{"#":"##, arg, self.last.arg)?;
        if let Some(key) = self.ir.arg_attr(arg).and_then(|key| write_plain(self.ir, key)) {
            write!(self.out, r#","key":{key}"#)?;
        }
        self.text("}")
    }

    fn result(&mut self, result: Value) -> io::Result<()> {
        self.last.result += 1;
        self.definition(r#"{"%":"#, result, self.last.result)?;
        self.text("}")
    }

    fn definition(&mut self, opening: &str, value: Value, number: i64) -> io::Result<()> {
        self.numbers[value] = number;
        self.number(opening, value)?;
        self.text(r#","TT":"#)?;
        let ty = self.ir.ty(value);
        let json = match &mut self.types[ty] {
            Some(json) => json,
            none => none.insert(write_type(self.ir, ty).ok_or_else(|| not_pir(&self.ir.show(ty)))?),
        };
        self.out.write_all(json.as_bytes())
    }

    fn number(&mut self, opening: &str, value: Value) -> io::Result<()> {
        self.text(opening)?;
        self.text(itoa::Buffer::new().format(self.numbers[value]))
    }

    fn op(&mut self, op: Op) -> io::Result<()> {
        let ir = self.ir;
        let key = (ir.slot(op, 0), ir.slot(op, 1), ir.dict(op), ir.loc(op));
        let frame = match self.frames.get(&key) {
            Some(frame) => frame.clone(),
            None => {
                let frame = self.frame(op).ok_or_else(|| not_pir(&format!("this '{}' op", ir.op_name(op))))?;
                self.frames.entry(key).or_insert(frame.into()).clone()
            }
        };
        self.text(&frame.head)?;
        if frame.is_parameter {
            self.text(r#","O":"#)?;
            self.result(ir.result(op))?;
        } else {
            self.text(r#","I":["#)?;
            self.separated(ir.operands(op), |w, &operand| w.number(r#"{"%":"#, operand).and_then(|()| w.text("}")))?;
            self.text(r#"],"O":["#)?;
            self.separated(ir.results(op).iter().copied(), Self::result)?;
            self.text("]")?;
        }
        self.text(&frame.tail)?;
        if !ir.regions(op).is_empty() {
            self.text(r#","regions":["#)?;
            self.separated(ir.regions(op), |w, &region| recurse(|| w.region(region)))?;
            self.text("]")?;
        }
        self.text("}")
    }

    fn frame(&self, op: Op) -> Option<Frame> {
        let (ir, name) = (self.ir, self.ir.op_name(op));
        let is_parameter = name == PARAMETER;
        let short = match abbreviate(&name) {
            _ if is_parameter => "p".into(),
            Some((dialect, rest)) => format!("{dialect}.{rest}"),
            None => name.into_owned(),
        };
        let entries = |dict: Option<Attr>| dict.and_then(|dict| ir.as_dict(dict)).unwrap_or_default().to_vec();
        let (extras, of_results): (Vec<_>, Vec<_>) =
            entries(Some(ir.dict(op))).into_iter().partition(|&(key, _)| ir[key].starts_with(EXTRA.as_bytes()));
        let attrs = |entries, names| if is_parameter { self.positional(op, names) } else { self.named(op, entries) };
        let mut head =
            format!(r##"{{"#":{},"A":{}"##, quote(&short), attrs(entries(ir.slot(op, 1)), PARAMETER_ATTRS[0])?);
        let mut tail = String::new();
        if !of_results.is_empty() || (self.is_trainable && !is_parameter) {
            tail = format!(r#","OA":{}"#, attrs(of_results, PARAMETER_ATTRS[1])?);
        }
        for (key, value) in extras {
            let key = &ir.text(key)[EXTRA.len()..];
            *if key < "I" { &mut head } else { &mut tail } += &format!(",{}:{}", quote(key), write_plain(ir, value)?);
        }
        Some(Frame { is_parameter, head, tail })
    }

    fn positional(&self, op: Op, names: &[&str]) -> Option<String> {
        names.iter().map(|name| write_plain(self.ir, self.ir.attr(op, name)?)).collect::<Option<Vec<_>>>().map(list)
    }

    /// In the order that the reader noted in the op's location, if that is still there.
    fn named(&self, op: Op, mut entries: Vec<(Name, Attr)>) -> Option<String> {
        let ir = self.ir;
        if let Some(&AttrKind::Loc(LocKind::Fused(Some(order), _))) = ir.loc(op).attr().map(|loc| &ir[loc]) {
            let positions: FxHashMap<_, _> = ir.as_array(order)?.iter().map(|&name| ir.as_str(name)).zip(0..).collect();
            entries.sort_by_key(|&(name, _)| positions.get(&Some(name)));
        }
        let entry = |(name, attr)| Some(format!(r#"{{"AT":{},"N":{}}}"#, write_attr(ir, attr)?, quote(&ir.text(name))));
        entries.into_iter().map(entry).collect::<Option<Vec<_>>>().map(list)
    }
}
