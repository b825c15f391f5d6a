//! Choosing the aliases of a file. Their numbers follow the order of the text, so a rehearsal of printing finds them.

use std::io;

use rustc_hash::FxHashMap;
use secateur_ir::{Attr, AttrKind, Body, Context, LocKind, Name, Op, Opaque, Set, Table, Type, TypeKind, recurse};

use super::attrs::ShowType;
use super::{PrintOptions, Writer};
use crate::MAX_ALIAS_EXPANSION;

/// A tuple with more items than this gets an alias.
const LONGEST_TUPLE: usize = 16;

/// The spellings that depend on the whole file.
#[derive(Default)]
pub(super) struct Aliases {
    /// In the order of their definitions.
    list: Vec<Alias>,
    of_attr: Table<Attr, Option<u32>>,
    of_type: FxHashMap<Type, u32>,
    distinct_numbers: FxHashMap<Attr, u64>,
    resource_numbers: FxHashMap<Name, usize>,
}

struct Alias {
    /// With its sigil.
    name: String,
    attr: Attr,
    /// Whether only the locations of ops need it, so that it is defined after them.
    deferred: bool,
}

impl Aliases {
    #[inline]
    pub fn of_attr(&self, attr: Attr) -> Option<&str> {
        Some(&self.list[self.of_attr[attr]? as usize].name)
    }

    pub fn of_type(&self, ty: Type) -> Option<&str> {
        Some(&self.list[*self.of_type.get(&ty)? as usize].name)
    }

    pub fn distinct_number(&self, attr: Attr) -> Option<u64> {
        self.distinct_numbers.get(&attr).copied()
    }

    pub fn resource_number(&self, key: Name) -> Option<usize> {
        self.resource_numbers.get(&key).copied()
    }
}

impl Writer<'_> {
    pub(super) fn alias_definitions(&mut self, deferred: bool) {
        let aliases = self.aliases;
        for alias in aliases.list.iter().filter(|alias| alias.deferred == deferred) {
            self.text(&alias.name).text(" = ");
            match self.cx.as_type(alias.attr) {
                Some(ty) => self.type_in_full(ty),
                None => self.attr_in_full(alias.attr, ShowType::Always),
            }
            self.text("\n");
        }
    }
}

/// Gathers the attributes and types that are written, outer ones first. Types are wrapped.
#[derive(Default)]
pub(super) struct Collector {
    found: Vec<Attr>,
    /// For each one found, whether only the locations of ops need it.
    deferred: Table<Attr, Option<bool>>,
    found_types: Set<Type>,
    /// What an unknown dialect's text refers to by alias.
    mentioned: Set<Attr>,
    /// What is known to hold nothing that depends on the whole file.
    plain: Table<Attr, Option<bool>>,
}

fn opaque_of(cx: &Context, attr: Attr) -> Option<&Opaque> {
    match &cx[attr] {
        AttrKind::Opaque(opaque, _) => Some(opaque),
        AttrKind::Type(ty) => {
            if let TypeKind::Opaque(opaque) = &cx[*ty] {
                Some(opaque)
            } else {
                None
            }
        }
        _ => None,
    }
}

fn is_special_attr(kind: &AttrKind) -> bool {
    use AttrKind::{Distinct, Loc, Map, Opaque, Resource, Set};
    matches!(kind, Map(_) | Set(_) | Distinct(..) | Loc(_) | Resource(..))
        || matches!(kind, Opaque(opaque, _) if !opaque.mentions.is_empty())
}

fn is_special_type(kind: &TypeKind) -> bool {
    matches!(kind, TypeKind::Tuple(items) if items.len() > LONGEST_TUPLE)
        || matches!(kind, TypeKind::Opaque(opaque) if !opaque.mentions.is_empty())
}

impl Collector {
    /// Whether a rehearsal could find anything. Most lowered programs have nothing to find.
    pub fn may_find_any(cx: &Context, options: PrintOptions) -> bool {
        let is_implicit = |kind: &AttrKind| {
            matches!(kind, AttrKind::Loc(LocKind::Unknown | LocKind::Offset(_) | LocKind::CallSite(..)))
        };
        options.locations
            || cx.any_attr(|kind| is_special_attr(kind) && !is_implicit(kind))
            || cx.any_type(is_special_type)
    }

    pub fn note_type(&mut self, cx: &Context, ty: Type) {
        if self.found_types.insert(ty) {
            self.note(cx, cx.type_attr(ty), false);
        }
    }

    pub fn note(&mut self, cx: &Context, attr: Attr, deferred: bool) {
        match self.deferred[attr] {
            None => self.found.push(attr),
            Some(true) if !deferred => {}
            Some(_) => return,
        }
        self.deferred[attr] = Some(deferred);
        self.mentioned
            .extend(opaque_of(cx, attr).iter().flat_map(|opaque| &opaque.mentions).map(|&(_, mentioned)| mentioned));
        recurse(|| cx.parts(attr).into_iter().for_each(|part| self.note(cx, part, deferred)));
    }

    /// As in `mlir-opt`, the attributes of a named argument give no map or set an alias.
    pub fn note_without_maps(&mut self, cx: &Context, attr: Attr) {
        match cx[attr] {
            AttrKind::Map(_) | AttrKind::Set(_) => {}
            AttrKind::Dict(_) | AttrKind::Array(_) => {
                recurse(|| cx.parts(attr).into_iter().for_each(|part| self.note_without_maps(cx, part)));
            }
            _ => self.note(cx, attr, false),
        }
    }

    /// Whether rehearsing `op`, which has no region, could find nothing new.
    pub fn can_skip(&mut self, ir: &Body, op: Op) -> bool {
        let types_found =
            ir.operands(op).iter().chain(ir.results(op)).all(|&value| self.found_types.contains(ir.ty(value)));
        let mut attrs = ir.slots(op).iter().flatten().copied().chain([ir.dict(op)]);
        types_found
            && ir.edges(op).is_empty()
            && attrs.all(|attr| self.deferred[attr] == Some(false) || self.is_plain(ir, attr))
    }

    fn is_plain(&mut self, cx: &Context, attr: Attr) -> bool {
        self.plain[attr].unwrap_or_else(|| {
            let special = is_special_attr(&cx[attr]) || cx.as_type(attr).is_some_and(|ty| is_special_type(&cx[ty]));
            let plain = !special && recurse(|| cx.parts(attr).into_iter().all(|part| self.is_plain(cx, part)));
            *self.plain[attr].insert(plain)
        })
    }

    /// The name that aliases of `attr` start from, if it gets one.
    fn stem<'a>(&self, cx: &'a Context, attr: Attr) -> Option<&'a str> {
        Some(match &cx[attr] {
            AttrKind::Map(_) => "map",
            AttrKind::Set(_) => "set",
            AttrKind::Loc(_) => "loc",
            AttrKind::Distinct(_, Attr::UNIT) | AttrKind::Resource(..) => return None,
            AttrKind::Distinct(..) => "distinct",
            AttrKind::Type(ty) if matches!(&cx[*ty], TypeKind::Tuple(items) if items.len() > LONGEST_TUPLE) => "tuple",
            _ if !self.mentioned.contains(attr) => return None,
            _ => {
                let text = opaque_of(cx, attr).map_or(&[][..], |opaque| &opaque.text);
                let name =
                    text.split(|&byte| byte == b'<').next().and_then(|name| name.rsplit(|&byte| byte == b'.').next());
                let is_stem = |name: &&str| {
                    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
                };
                name.and_then(|name| str::from_utf8(name).ok()).filter(is_stem).unwrap_or("alias")
            }
        })
    }

    /// How many levels of attributes, down to the deepest with an alias, `attr` has; and how many attributes it
    /// has when written out.
    fn measure(&self, cx: &Context, attr: Attr, known: &mut Table<Attr, (u32, u64)>) -> (u32, u64) {
        if known[attr].1 == 0 {
            let parts = cx.parts(attr).into_iter().map(|part| recurse(|| self.measure(cx, part, known)));
            let (below, size) =
                parts.fold((0, 1u64), |(depth, size), part| (depth.max(part.0), size.saturating_add(part.1)));
            known[attr] = (below + u32::from(below > 0 || self.stem(cx, attr).is_some()), size);
        }
        known[attr]
    }

    pub fn finish(self, cx: &Context, options: PrintOptions) -> io::Result<Aliases> {
        let (mut aliases, mut measures, mut named) = (Aliases::default(), Table::default(), Vec::new());
        for &attr in &self.found {
            let (depth, size) = self.measure(cx, attr, &mut measures);
            if options.local_scope && size > MAX_ALIAS_EXPANSION / 64 {
                return Err(io::Error::other("the aliases of this program are too large to write out in place"));
            }
            let stem = self.stem(cx, attr).filter(|_| !options.local_scope);
            named.extend(stem.map(|stem| ((depth, cx.as_type(attr).is_none(), stem), attr)));
        }
        named.sort_by_key(|&(key, _)| key);

        let mut counts = FxHashMap::default();
        for (((_, is_attr, stem), attr), index) in named.into_iter().zip(0..) {
            let (count, sigil) = (counts.entry(stem).or_insert(0), if is_attr { '#' } else { '!' });
            let name = if *count == 0 { format!("{sigil}{stem}") } else { format!("{sigil}{stem}{count}") };
            *count += 1;
            aliases.list.push(Alias { name, attr, deferred: self.deferred[attr] == Some(true) });
            match cx.as_type(attr) {
                Some(ty) => _ = aliases.of_type.insert(ty, index),
                None => aliases.of_attr[attr] = Some(index),
            }
        }
        for attr in aliases.list.iter().map(|alias| alias.attr).chain(self.found) {
            let (distincts, resources) = (aliases.distinct_numbers.len(), aliases.resource_numbers.len());
            match cx[attr] {
                AttrKind::Distinct(..) => _ = aliases.distinct_numbers.entry(attr).or_insert(distincts as u64),
                AttrKind::Resource(_, key) => _ = aliases.resource_numbers.entry(key).or_insert(resources),
                _ => {}
            }
        }
        Ok(aliases)
    }
}
