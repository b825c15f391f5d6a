//! Building the IR of a file. Each distinct spelling of a name, a type or a list of attributes is read once.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use secateur_ir::{Attr, Block, Body, Context, Diagnostic, FOREIGN, Loc, LocKind, Module, Name, NewOp, Place, Region};
use secateur_ir::{Result, Source, Type, Value, View, bail, ensure, recurse};
use serde::Deserialize;

use crate::dialects::{Absent, EXTRA, HEADER, PARAMETER, PARAMETER_ATTRS, Program, abbreviate, expand};
use crate::json::{self, Raw, Text};
use crate::pieces;
use crate::terms::{read_attr, read_plain, read_type};

/// The version of the format that the op facts describe.
const VERSION: u64 = 4;

/// Reads the program in `range` of `source`. The context must know [`DIALECTS`](crate::DIALECTS).
pub fn read(cx: &Arc<Context>, source: &Source, range: Range<usize>) -> Result<Module> {
    let (start, bytes) = (range.start, &source.text()[range]);
    if is_protobuf(bytes) {
        let error =
            Diagnostic::new("this is a '.pdmodel' file, in the binary format of Paddle 2, and not PIR").at(start);
        return Err(error.help("load the model in Paddle 3 and save it again, which gives a '.json' file"));
    }
    let text = str::from_utf8(bytes)
        .map_err(|error| Diagnostic::new("this is not valid JSON: it is not UTF-8").at(start + error.valid_up_to()))?;
    let mut reader = Reader {
        cx,
        source,
        ir: Body::new(cx, Program::DECL),
        is_current: true,
        values: FxHashMap::default(),
        names: FxHashMap::default(),
        types: FxHashMap::default(),
        attrs: FxHashMap::default(),
    };
    let header = match pieces::parse(text) {
        Some((header, pieces)) => reader.pieces(header, pieces).map(|()| header)?,
        None => reader.file(&json::parse(text, start)?)?,
    };
    let dict = cx.dict_attr([(cx.name(HEADER), read_plain(cx, header))]);
    Ok(Module::new(cx, NewOp::new(Program::DECL).dict(dict).body(Box::new(reader.ir)), cx.source_loc(start)))
}

/// A `ProgramDesc` starts with the tag and length of a block, and then the block's number, which is zero.
fn is_protobuf(bytes: &[u8]) -> bool {
    let [b'\n', rest @ ..] = bytes else { return false };
    rest.iter().position(|&byte| byte < 0x80).is_some_and(|last| rest[last + 1..].starts_with(&[8, 0]))
}

struct Reader<'a> {
    cx: &'a Context,
    source: &'a Source,
    ir: Body,
    /// Whether the file has the version that the op facts describe.
    is_current: bool,
    values: FxHashMap<i64, Value>,
    names: FxHashMap<&'a str, Attr>,
    types: FxHashMap<&'a str, Type>,
    attrs: FxHashMap<(&'a str, Option<&'a str>), Attrs>,
}

/// What an op's two lists of attributes become.
#[derive(Clone, Copy)]
struct Attrs {
    properties: Option<Attr>,
    dict: Attr,
    /// Holds their names in the file's order, which dictionaries lose and which makes no difference to the op.
    loc: Loc,
}

impl<'a> Reader<'a> {
    fn offset(&self, json: Raw) -> usize {
        json.get().as_ptr().addr() - self.source.text().as_ptr().addr()
    }

    fn parse<T: Deserialize<'a>>(&self, json: Raw<'a>) -> Result<T> {
        json::parse(json.get(), self.offset(json))
    }

    /// Gives the header.
    fn file(&mut self, file: &json::File<'a>) -> Result<Raw<'a>> {
        let blocks = if let [region] = &file.program.regions[..] { &region.blocks[..] } else { &[] };
        let block = self.begin(file.base_code, blocks.first().map_or(0, |top| top.ops.len()))?;
        let [top] = blocks else {
            return Err(Diagnostic::new("a program needs one region, with one block").at(self.offset(file.base_code)));
        };
        self.block(top, block).map(|()| file.base_code)
    }

    fn pieces(&mut self, header: Raw<'a>, pieces: Vec<Vec<json::Op<'a>>>) -> Result {
        let block = self.begin(header, pieces.iter().map(Vec::len).sum())?;
        pieces.into_iter().try_for_each(|ops| self.ops(&ops, block))
    }

    /// Checks the header, and makes the outermost block, with room for so many ops.
    fn begin(&mut self, header: Raw<'a>, ops: usize) -> Result<Block> {
        let json::Header { magic, version, .. } = self.parse(header)?;
        if magic != "pir" || version == 0 {
            let message = format!("this JSON is not a PIR program: it says that it is '{magic}', version {version}");
            return Err(Diagnostic::new(message).at(self.offset(header)));
        }
        self.is_current = version == VERSION;
        self.ir.reserve(ops);
        self.values.reserve(ops + ops / 4);
        Ok(self.ir.add_block(self.ir.root()))
    }

    fn region(&mut self, json: &json::Region<'a>) -> Result<Region> {
        let region = self.ir.add_region();
        for inner in &json.blocks {
            let block = self.ir.add_block(region);
            self.block(inner, block)?;
        }
        Ok(region)
    }

    fn block(&mut self, json: &json::Block<'a>, block: Block) -> Result {
        let keywords = json.kwargs.iter().flatten().map(|arg| (arg, true));
        for (arg, is_keyword) in json.args.iter().map(|arg| (arg, false)).chain(keywords) {
            let (ty, offset) = (self.ty(arg.ty)?, self.offset(arg.ty));
            let value = self.ir.add_arg(block, ty, self.cx.source_loc(offset));
            self.define(arg.number, value).map_err(|error| error.at(offset))?;
            if is_keyword {
                let key =
                    arg.key.as_ref().ok_or_else(|| Diagnostic::new("a keyword argument needs a 'key'").at(offset))?;
                self.ir.set_arg_attr(value, self.cx.str_attr(key));
            }
        }
        self.ops(&json.ops, block)
    }

    fn ops(&mut self, ops: &[json::Op<'a>], block: Block) -> Result {
        ops.iter().try_for_each(|op| self.op(op, block).map_err(|error| error.at(self.offset(op.name))))
    }

    fn op(&mut self, json: &json::Op<'a>, block: Block) -> Result {
        let (name, Attrs { properties, dict, loc }) = (self.name(json)?, self.attrs(json)?);
        let mut new = NewOp::new(FOREIGN);
        (new.dict, new.types_given) = (self.with_extras(dict, json)?, true);
        new.slots.extend([Some(name), properties]);
        for operand in &json.operands {
            new.operands.push(self.operand(operand.number)?);
        }
        for result in &json.results.0 {
            new.types.push(self.ty(result.ty)?);
        }
        for region in &json.regions {
            new.regions.push(recurse(|| self.region(region))?);
        }
        let op = self.ir.insert(Place::End(block), &mut new, loc);
        self.ir.set_written_at(op, self.offset(json.name));
        let mut results = json.results.0.iter().enumerate();
        results.try_for_each(|(index, result)| self.define(result.number, self.ir.results(op)[index]))
    }

    fn define(&mut self, number: i64, value: Value) -> Result {
        ensure!(number == 0 || self.values.insert(number, value).is_none(), "value {number} is defined twice");
        Ok(())
    }

    fn operand(&mut self, number: i64) -> Result<Value> {
        if let Some(&value) = self.values.get(&number) {
            return Ok(value);
        }
        ensure!(number == 0, "this op uses value {number}, which is not defined before it");
        let top = self.ir.entry(self.ir.root()).expect("a program has a block");
        let absent = self.ir.insert(Place::Start(top), &mut Absent::new().result(Type::NONE), Loc::UNKNOWN);
        Ok(*self.values.entry(0).or_insert(self.ir.result(absent)))
    }

    fn name(&mut self, json: &json::Op<'a>) -> Result<Attr> {
        let name = match self.names.get(json.name.get()) {
            Some(&name) => name,
            None => {
                let name = self.cx.str_attr(full_name(&self.parse::<Text>(json.name)?.0)?);
                *self.names.entry(json.name.get()).or_insert(name)
            }
        };
        // Other versions give some ops other operands. Under the file's own spelling, such an op has no facts.
        let counts = [json.operands.len(), json.results.0.len(), json.regions.len()];
        if !self.is_current
            && self.cx.facts_named(name).is_some_and(|facts| !facts.admits(counts))
            && !is_parameter(json)
        {
            return Ok(self.cx.str_attr(&*self.parse::<Text>(json.name)?.0));
        }
        Ok(name)
    }

    fn ty(&mut self, json: Raw<'a>) -> Result<Type> {
        self.expect_object(json, "a type")?;
        Ok(*self.types.entry(json.get()).or_insert_with(|| read_type(self.cx, json, 0)))
    }

    fn expect_object(&self, json: Raw, what: &str) -> Result {
        let error =
            || Diagnostic::new(format!("this JSON is not a PIR program: expected {what}")).at(self.offset(json));
        json.get().starts_with('{').then_some(()).ok_or_else(error)
    }

    fn attrs(&mut self, json: &json::Op<'a>) -> Result<Attrs> {
        let key = (json.attrs.get(), json.result_attrs.map(|list| list.get()));
        // A parameter's lists are of another kind, and each has its own name anyway.
        if let Some(&attrs) = self.attrs.get(&key).filter(|_| !is_parameter(json)) {
            return Ok(attrs);
        }
        let entries = |list: Option<Raw<'a>>, names| match list {
            None => Ok(Vec::new()),
            Some(list) if is_parameter(json) => self.positional(list, names),
            Some(list) => self.named(list),
        };
        let (own, results) =
            (entries(Some(json.attrs), PARAMETER_ATTRS[0])?, entries(json.result_attrs, PARAMETER_ATTRS[1])?);
        let order = self.cx.array_attr(own.iter().chain(&results).map(|&(name, _)| self.cx.str_attr(&self.cx[name])));
        let attrs = Attrs {
            properties: Some(self.dict(own)?).filter(|&dict| dict != Attr::EMPTY_DICT),
            dict: self.dict(results)?,
            loc: self.cx.intern_loc(LocKind::Fused(Some(order), [].into())),
        };
        if !is_parameter(json) {
            self.attrs.insert(key, attrs);
        }
        Ok(attrs)
    }

    fn named(&self, list: Raw<'a>) -> Result<Vec<(Name, Attr)>> {
        let entry = |json::Named { name, attr }| {
            self.expect_object(attr, "an attribute")?;
            ensure!(!name.starts_with(EXTRA), "an attribute's name cannot start with '{EXTRA}'");
            Ok((self.cx.name(&*name), read_attr(self.cx, attr, 0)))
        };
        self.parse::<Vec<_>>(list)?.into_iter().map(entry).collect()
    }

    fn positional(&self, list: Raw<'a>, names: &[&str]) -> Result<Vec<(Name, Attr)>> {
        let items: Vec<Raw> = self.parse(list)?;
        ensure!(items.len() == names.len(), "a parameter needs the list [{}]", names.join(", "));
        Ok(names.iter().zip(items).map(|(name, item)| (self.cx.name(name), read_plain(self.cx, item))).collect())
    }

    fn with_extras(&self, dict: Attr, json: &json::Op) -> Result<Attr> {
        if json.extras.is_empty() {
            return Ok(dict);
        }
        let cx = self.cx;
        let extras = json.extras.iter().map(|(key, value)| (cx.name(format!("{EXTRA}{key}")), read_plain(cx, value)));
        self.dict(cx.as_dict(dict).unwrap_or_default().iter().copied().chain(extras).collect())
    }

    fn dict(&self, entries: Vec<(Name, Attr)>) -> Result<Attr> {
        let dict = self.cx.dict_attr(entries);
        match self.cx.as_dict(dict).unwrap_or_default().windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => bail!("this op has the attribute '{}' twice", self.cx.text(pair[0].0)),
            None => Ok(dict),
        }
    }
}

fn is_parameter(op: &json::Op) -> bool {
    op.name.get() == r#""p""#
}

/// The name of the op that a file calls `short`.
fn full_name(short: &str) -> Result<String> {
    let full = match expand(short) {
        _ if short == "p" => return Ok(PARAMETER.into()),
        Some((dialect, rest)) => format!("{dialect}.{rest}"),
        None => {
            let is_numbered = abbreviate(short).is_some() || abbreviate(&format!("pd_{short}")).is_some();
            ensure!(!is_numbered, "a file must give the dialect of '{short}' as a number, as in '1.add'");
            short.into()
        }
    };
    ensure!(full != PARAMETER, "a file must call a parameter 'p'");
    ensure!(!full.is_empty(), "an op needs a name");
    Ok(full)
}
