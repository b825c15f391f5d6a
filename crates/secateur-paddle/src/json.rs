//! The shape of a file. Everything borrows from the text, and types and attributes stay unread.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

use secateur_ir::{Diagnostic, Result, recurse};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::error::Category;
use serde_json::value::RawValue;
use smallvec::SmallVec;

/// How deeply regions may nest. The parser looks for an error's line anew at each level that it leaves, so this is
/// lower than for other formats. Python's own limit on recursion keeps real programs far below it.
const MAX_NESTING: usize = 1000;

/// A piece of the text that is one JSON value.
pub type Raw<'a> = &'a RawValue;

#[derive(Deserialize)]
#[serde(expecting = "an object with 'base_code' and 'program'")]
pub struct File<'a> {
    #[serde(borrow)]
    pub base_code: Raw<'a>,
    pub program: Program<'a>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with 'magic' and 'version'")]
pub struct Header {
    pub magic: String,
    pub version: u64,
    #[serde(default)]
    pub trainable: bool,
}

#[derive(Deserialize)]
#[serde(expecting = "a program")]
pub struct Program<'a> {
    #[serde(borrow)]
    pub regions: Vec<Region<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a region")]
pub struct Region<'a> {
    #[serde(borrow, deserialize_with = "nested")]
    pub blocks: Vec<Block<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a block")]
pub struct Block<'a> {
    #[serde(borrow, default)]
    pub args: Vec<Argument<'a>>,
    pub kwargs: Option<Vec<Argument<'a>>>,
    pub ops: Vec<Op<'a>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a block argument")]
pub struct Argument<'a> {
    #[serde(rename = "#")]
    pub number: i64,
    #[serde(rename = "TT", borrow)]
    pub ty: Raw<'a>,
    pub key: Option<String>,
}

pub struct Op<'a> {
    pub name: Raw<'a>,
    pub attrs: Raw<'a>,
    pub operands: SmallVec<[Operand; 2]>,
    pub results: Results<'a>,
    pub result_attrs: Option<Raw<'a>>,
    pub regions: Vec<Region<'a>>,
    /// Its other keys, such as those for distributed and quantised programs.
    pub extras: Vec<(Cow<'a, str>, Raw<'a>)>,
}

#[derive(Deserialize)]
#[serde(expecting = "an operand")]
pub struct Operand {
    #[serde(rename = "%")]
    pub number: i64,
}

#[derive(Deserialize)]
#[serde(expecting = "a result")]
pub struct Definition<'a> {
    #[serde(rename = "%")]
    pub number: i64,
    #[serde(rename = "TT", borrow)]
    pub ty: Raw<'a>,
}

/// A list of results, or the one result of a parameter.
pub struct Results<'a>(pub SmallVec<[Definition<'a>; 1]>);

/// An attribute with its name.
#[derive(Deserialize)]
#[serde(expecting = "a named attribute")]
pub struct Named<'a> {
    #[serde(rename = "AT", borrow)]
    pub attr: Raw<'a>,
    #[serde(rename = "N", borrow)]
    pub name: Cow<'a, str>,
}

/// A string that is copied only if it has escapes.
#[derive(Deserialize)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

impl<'de: 'a, 'a> Deserialize<'de> for Op<'a> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(OpVisitor(PhantomData))
    }
}

/// By hand, since a derived one cannot keep further keys without building a tree.
struct OpVisitor<'a>(PhantomData<Op<'a>>);

impl<'de: 'a, 'a> Visitor<'de> for OpVisitor<'a> {
    type Value = Op<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an op")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Op<'a>, M::Error> {
        let (mut name, mut attrs, mut operands, mut results, mut result_attrs) = (None, None, None, None, None);
        let (mut regions, mut extras) = (None, Vec::new());
        while let Some(Text(key)) = map.next_key()? {
            let is_repeated = match &*key {
                "#" => name.replace(map.next_value()?).is_some(),
                "A" => attrs.replace(map.next_value()?).is_some(),
                "I" => operands.replace(map.next_value()?).is_some(),
                "O" => results.replace(map.next_value()?).is_some(),
                "OA" => result_attrs.replace(map.next_value()?).is_some(),
                "regions" => regions.replace(map.next_value()?).is_some(),
                _ => {
                    extras.push((key, map.next_value()?));
                    continue;
                }
            };
            if is_repeated {
                return Err(M::Error::custom(format_args!("duplicate field `{key}`")));
            }
        }
        Ok(Op {
            name: name.ok_or_else(|| M::Error::missing_field("#"))?,
            attrs: attrs.ok_or_else(|| M::Error::missing_field("A"))?,
            results: results.ok_or_else(|| M::Error::missing_field("O"))?,
            operands: operands.unwrap_or_default(),
            regions: regions.unwrap_or_default(),
            result_attrs,
            extras,
        })
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Results<'a> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(ResultsVisitor(PhantomData))
    }
}

struct ResultsVisitor<'a>(PhantomData<Results<'a>>);

impl<'de: 'a, 'a> Visitor<'de> for ResultsVisitor<'a> {
    type Value = Results<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of results")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, list: S) -> Result<Results<'a>, S::Error> {
        Deserialize::deserialize(SeqAccessDeserializer::new(list)).map(Results)
    }

    fn visit_map<M: MapAccess<'de>>(self, one: M) -> Result<Results<'a>, M::Error> {
        Definition::deserialize(MapAccessDeserializer::new(one)).map(|result| Results([result].into()))
    }
}

/// Reads one level deeper. This is the only recursion: what stays unread is skipped with a loop.
fn nested<'a, D: Deserializer<'a>, T: Deserialize<'a>>(from: D) -> Result<T, D::Error> {
    thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });
    let depth = DEPTH.get();
    if depth > MAX_NESTING {
        return Err(D::Error::custom(format_args!("regions nest more than {MAX_NESTING} deep")));
    }
    DEPTH.set(depth + 1);
    let inner = recurse(|| T::deserialize(from));
    DEPTH.set(depth);
    inner
}

impl Drop for Region<'_> {
    fn drop(&mut self) {
        recurse(|| self.blocks.clear());
    }
}

/// Reads `text`, which starts at `offset` in the source.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str, offset: usize) -> Result<T> {
    let mut from = serde_json::Deserializer::from_str(text);
    from.disable_recursion_limit();
    T::deserialize(&mut from).and_then(|value| from.end().map(|()| value)).map_err(|error| {
        let earlier_lines: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let (message, place) = (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
        let cause = message.strip_suffix(&place).unwrap_or(&message).replace('`', "'");
        Diagnostic::new(match error.classify() {
            Category::Data => format!("this JSON is not a PIR program: {cause}"),
            Category::Eof => "this JSON ends too early".into(),
            Category::Syntax | Category::Io => format!("this is not valid JSON: {cause}"),
        })
        .at(offset + earlier_lines + error.column().saturating_sub(1))
    })
}
