//! Types and attributes. Those that the IR has an exact counterpart of become that, so that they are easy to read.
//! The rest stay text: `{"#":"1.a_dtype","D":"bool"}` is `#pd_op.dtype<"bool">`, and anything of another shape is
//! `#pir.json<...>`.

use secateur_ir::{Attr, AttrKind, Context, FloatFormat, Opaque, Signedness, Type, TypeKind};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::dialects::{abbreviate, expand};
use crate::json::Raw;

/// Lists inside this many others stay text, so that nesting costs neither stack nor time.
const MAX_DEPTH: usize = 3;

const VERBATIM: &str = "pir.json";

const SCALARS: &[(&str, TypeKind)] = &[
    ("NULL", TypeKind::None),
    ("0.t_bool", TypeKind::Int(1, Signedness::Signless)),
    ("0.t_i8", TypeKind::Int(8, Signedness::Signless)),
    ("0.t_ui8", TypeKind::Int(8, Signedness::Unsigned)),
    ("0.t_i16", TypeKind::Int(16, Signedness::Signless)),
    ("0.t_i32", TypeKind::Int(32, Signedness::Signless)),
    ("0.t_i64", TypeKind::Int(64, Signedness::Signless)),
    ("0.t_f16", TypeKind::Float(FloatFormat::F16)),
    ("0.t_bf16", TypeKind::Float(FloatFormat::BF16)),
    ("0.t_f32", TypeKind::Float(FloatFormat::F32)),
    ("0.t_f64", TypeKind::Float(FloatFormat::F64)),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tagged<'a> {
    #[serde(rename = "#")]
    tag: &'a str,
    #[serde(rename = "D", borrow)]
    data: Option<Raw<'a>>,
}

/// The element type, sizes, layout, levels of detail and offset of a dense tensor.
type Tensor<'a> = (Raw<'a>, Vec<i64>, &'a str, [IgnoredAny; 0], i64);

fn parse<'a, T: Deserialize<'a>>(json: Raw<'a>) -> Option<T> {
    serde_json::from_str(json.get()).ok()
}

fn tagged(json: Raw<'_>) -> Option<Tagged<'_>> {
    json.get().starts_with('{').then(|| parse(json))?
}

/// The type that `json` spells, inside `depth` others.
pub fn read_type(cx: &Context, json: Raw, depth: usize) -> Type {
    let counterpart = |Tagged { tag, data }| match (tag, data) {
        (_, None) => SCALARS.iter().find(|scalar| scalar.0 == tag).map(|scalar| cx.intern_type(scalar.1.clone())),
        ("0.t_vec", Some(data)) => {
            let items = parse::<Vec<Raw>>(data)?.into_iter().map(|item| read_type(cx, item, depth + 1));
            Some(cx.intern_type(TypeKind::Tuple(items.collect())))
        }
        ("0.t_dtensor", Some(data)) => {
            let (element, sizes, "NCHW", [], 0) = parse::<Tensor>(data)? else { return None };
            let extent = |size: i64| (size >= -1).then_some((size >= 0).then_some(size));
            let shape: Vec<_> = sizes.into_iter().map(extent).collect::<Option<_>>()?;
            Some(cx.tensor_type(&shape, read_type(cx, element, depth + 1)))
        }
        _ => None,
    };
    let ty = tagged(json).filter(|_| depth < MAX_DEPTH).and_then(counterpart);
    ty.unwrap_or_else(|| cx.intern_type(TypeKind::Opaque(read_opaque(json, "t_"))))
}

/// The attribute that `json` spells, inside `depth` others.
pub fn read_attr(cx: &Context, json: Raw, depth: usize) -> Attr {
    let counterpart = |Tagged { tag, data }| match (tag, data?) {
        ("0.a_bool", data) => parse::<bool>(data).map(Attr::from),
        ("0.a_i32", data) => Some(cx.int_attr(Type::I32, parse::<i32>(data)?.into())),
        ("0.a_i64", data) => Some(cx.int_attr(Type::I64, parse(data)?)),
        ("0.a_str", data) => Some(cx.str_attr(parse::<String>(data)?)),
        ("0.a_array", data) => {
            Some(cx.array_attr(parse::<Vec<Raw>>(data)?.into_iter().map(|item| read_attr(cx, item, depth + 1))))
        }
        ("1.a_intarray", data) => Some(cx.dense_array_attr(Type::I64, parse::<Vec<i64>>(data)?)),
        _ => None,
    };
    let attr = tagged(json).filter(|_| depth < MAX_DEPTH).and_then(counterpart);
    attr.unwrap_or_else(|| cx.intern_attr(AttrKind::Opaque(read_opaque(json, "a_"), Type::NONE)))
}

/// Any JSON as an attribute, which [`write_plain`] gives back.
pub fn read_plain(cx: &Context, json: Raw) -> Attr {
    let simple =
        parse::<String>(json).map(|text| cx.str_attr(text)).or_else(|| Some(cx.int_attr(Type::I64, parse(json)?)));
    simple.unwrap_or_else(|| cx.intern_attr(AttrKind::Opaque(opaque(VERBATIM, Some(json)), Type::NONE)))
}

fn read_opaque(json: Raw, kind: &str) -> Opaque {
    let named = tagged(json).and_then(|Tagged { tag, data }| {
        let (dialect, rest) = expand(tag)?;
        let is_word = |name: &&str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        Some(opaque(&format!("{dialect}.{}", rest.strip_prefix(kind).filter(is_word)?), data))
    });
    named.unwrap_or_else(|| opaque(VERBATIM, Some(json)))
}

/// `name<data>`, without the space between the tokens of `data`.
fn opaque(name: &str, data: Option<Raw>) -> Opaque {
    let (mut text, mut in_string, mut escaped) = (name.as_bytes().to_vec(), false, false);
    if let Some(data) = data {
        text.push(b'<');
        text.extend(data.get().bytes().filter(|&byte| {
            in_string ^= byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
            in_string || !byte.is_ascii_whitespace()
        }));
        text.push(b'>');
    }
    Opaque { text: text.into(), mentions: [].into() }
}

/// `text` as a JSON string.
pub fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A JSON list of `items`.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(","))
}

fn tag(tag: &str, data: Option<&str>) -> String {
    match data {
        Some(data) => format!(r##"{{"#":"{tag}","D":{data}}}"##),
        None => format!(r##"{{"#":"{tag}"}}"##),
    }
}

/// The JSON of a type. `None` if PIR has no such type.
pub fn write_type(cx: &Context, ty: Type) -> Option<String> {
    Some(match &cx[ty] {
        TypeKind::Opaque(opaque) => write_opaque(opaque, "t_")?,
        TypeKind::Tuple(items) => {
            let items: Vec<_> = items.iter().map(|&item| write_type(cx, item)).collect::<Option<_>>()?;
            tag("0.t_vec", Some(&list(items)))
        }
        TypeKind::Shaped(tensor) => {
            let sizes = list(tensor.shape.as_ref()?.iter().map(|size| size.unwrap_or(-1).to_string()));
            tag("0.t_dtensor", Some(&format!(r#"[{},{sizes},"NCHW",[],0]"#, write_type(cx, tensor.element)?)))
        }
        kind => tag(SCALARS.iter().find(|scalar| scalar.1 == *kind)?.0, None),
    })
}

/// The JSON of an attribute. `None` if PIR has no such attribute.
pub fn write_attr(cx: &Context, attr: Attr) -> Option<String> {
    let (name, data) = match &cx[attr] {
        AttrKind::Opaque(opaque, _) => return write_opaque(opaque, "a_"),
        AttrKind::Int(_, Type::I1) => ("0.a_bool", (attr == Attr::TRUE).to_string()),
        AttrKind::Int(_, Type::I32) => ("0.a_i32", write_plain(cx, attr)?),
        AttrKind::Int(_, Type::I64) => ("0.a_i64", write_plain(cx, attr)?),
        AttrKind::Str(..) => ("0.a_str", write_plain(cx, attr)?),
        AttrKind::Array(items) => {
            ("0.a_array", list(items.iter().map(|&item| write_attr(cx, item)).collect::<Option<Vec<_>>>()?))
        }
        AttrKind::DenseArray(_, items) => ("1.a_intarray", list(items.iter().map(i64::to_string))),
        _ => return None,
    };
    Some(tag(name, Some(&data)))
}

/// The JSON that [`read_plain`] made `attr` of.
pub fn write_plain(cx: &Context, attr: Attr) -> Option<String> {
    match &cx[attr] {
        AttrKind::Str(text, _) => Some(quote(&cx.text(*text))),
        AttrKind::Opaque(opaque, _) => write_opaque(opaque, "a_"),
        _ => Some(cx.as_i64(attr)?.to_string()),
    }
}

fn write_opaque(opaque: &Opaque, kind: &str) -> Option<String> {
    let text = str::from_utf8(&opaque.text).ok()?;
    let (name, data) = text.split_once('<').map_or((text, None), |(name, data)| (name, data.strip_suffix('>')));
    if name == VERBATIM {
        return data.map(String::from);
    }
    abbreviate(name).map(|(dialect, rest)| tag(&format!("{dialect}.{kind}{rest}"), data))
}
