//! `dense<...>`, `sparse<...>` and `dense_resource<...>`. Their type comes last, so the data is read twice.

use std::borrow::Cow;

use secateur_ir::{Attr, AttrKind, Diagnostic, Extent, Result, Scalar, Type, TypeKind, bail, ensure};

use super::Parser;
use super::numbers::{Number, decode_hex};

/// Data whose type is not known yet.
#[derive(Default)]
struct Literal<'a> {
    /// Empty for a lone element.
    shape: Vec<Extent>,
    leaves: Vec<Leaf<'a>>,
    has_pairs: bool,
}

enum Leaf<'a> {
    Number(Number<'a>),
    Bool(bool),
    String(Cow<'a, [u8]>),
}

impl<'a> Parser<'a> {
    pub(super) fn dense(&mut self, ty: Option<Type>) -> Result<Attr> {
        let start = self.pos;
        let literal = self.between("<", ">", |p| if p.next_is(">") { Ok(Literal::default()) } else { p.literal() })?;
        let ty = self.elements_type(ty)?;
        self.typed_literal(literal, ty).map_err(|error| error.at(start))
    }

    pub(super) fn dense_resource(&mut self, ty: Option<Type>) -> Result<Attr> {
        let key = self.cx.name(self.between("<", ">", Self::keyword_or_string)?);
        Ok(self.cx.intern_attr(AttrKind::Resource(self.elements_type(ty)?, key)))
    }

    pub(super) fn sparse(&mut self, ty: Option<Type>) -> Result<Attr> {
        let (cx, start) = (self.cx, self.pos);
        let (indices, values) = self.between("<", ">", |p| {
            if p.next_is(">") {
                return Ok((Literal::default(), Literal::default()));
            }
            let indices = p.literal()?;
            p.expect(",")?;
            Ok((indices, p.literal()?))
        })?;
        let ty = self.elements_type(ty)?;
        let typed = || {
            let (shape, lone) = (cx.shape(ty).unwrap_or_default(), Some(indices.leaves.len().min(1) as i64));
            let index_shape =
                if indices.shape.is_empty() { vec![lone, Some(shape.len() as i64)] } else { indices.shape.clone() };
            let fits = index_shape[1..] == [Some(shape.len() as i64)] || (shape.len() == 1 && index_shape.len() == 1);
            ensure!(fits, "each sparse index needs {} coordinates", shape.len());
            let indices = self.typed_literal(indices, cx.tensor_type(&index_shape, Type::I64))?;
            let values = self.typed_literal(values, cx.tensor_type(&index_shape[..1], cx.element(ty)))?;
            let coordinates = cx.elements(indices).expect("indices are numbers").stored();
            let inside =
                |(at, size): (Scalar, &Extent)| at.int().and_then(|at| at.to_u64()) < size.map(|size| size as u64);
            ensure!(coordinates.zip(shape.iter().cycle()).all(inside), "a sparse index lies outside the shape");
            Ok(cx.intern_attr(AttrKind::Sparse(ty, indices, values)))
        };
        typed().map_err(|error: Diagnostic| error.at(start))
    }

    fn elements_type(&mut self, given: Option<Type>) -> Result<Type> {
        let start = self.pos;
        let ty = self.trailing_type(given)?.ok_or_else(|| self.expected("':' and the type of the elements"))?;
        let error = || Diagnostic::new("elements need a shaped type with static sizes").at(start);
        self.cx.shape(ty).filter(|shape| !shape.contains(&None)).map(|_| ty).ok_or_else(error)
    }

    fn literal(&mut self) -> Result<Literal<'a>> {
        let mut literal = Literal::default();
        literal.shape = self.literal_part(&mut literal)?;
        literal.shape.reverse();
        Ok(literal)
    }

    /// Takes an element or a list, and gives its shape, innermost first.
    fn literal_part(&mut self, literal: &mut Literal<'a>) -> Result<Vec<Extent>> {
        if self.next_is("[") {
            let mut inner = None;
            let item = |p: &mut Self| {
                let shape = p.literal_part(literal)?;
                let consistent = *inner.get_or_insert_with(|| shape.clone()) == shape;
                if consistent { Ok(()) } else { Err(p.error("the elements of this list differ in shape")) }
            };
            let count = self.nested(|p| p.list("[", "]", item))?.len();
            let mut shape = inner.unwrap_or_default();
            shape.push(Some(count as i64));
            return Ok(shape);
        }
        let pair = self.eat("(");
        literal.leaves.push(self.leaf()?);
        if pair {
            literal.leaves.push(self.between(",", ")", Self::leaf)?);
            literal.has_pairs = true;
        }
        Ok(Vec::new())
    }

    fn leaf(&mut self) -> Result<Leaf<'a>> {
        match self.boolean() {
            Some(truth) => Ok(Leaf::Bool(truth)),
            None if self.next_is("\"") => self.string().map(Leaf::String),
            None => self.number().map(Leaf::Number),
        }
    }

    fn typed_literal(&self, literal: Literal, ty: Type) -> Result<Attr> {
        let (cx, element) = (self.cx, self.cx.element(ty));
        let shape = cx.shape(ty).unwrap_or_default();
        let (is_lone, is_empty) = (literal.shape.is_empty(), shape.contains(&Some(0)));
        ensure!(is_lone || literal.shape == shape, "the shape of these elements is not that of '{}'", cx.show(ty));
        ensure!(is_empty || !literal.leaves.is_empty(), "no elements are given for '{}'", cx.show(ty));
        if cx.dense_element_size(ty).is_none() {
            let text =
                |leaf: &Leaf| if let Leaf::String(text) = leaf { Ok(cx.name(text)) } else { bail!("expected strings") };
            let mut strings = literal.leaves.iter().map(text).collect::<Result<Vec<_>>>()?;
            strings.truncate(if strings.windows(2).all(|pair| pair[0] == pair[1]) { 1 } else { usize::MAX });
            return Ok(cx.intern_attr(AttrKind::DenseStrings(ty, strings.into())));
        }
        if let ([Leaf::String(hex)], true) = (&literal.leaves[..], is_lone) {
            return self.hex_data(hex, ty);
        }
        let (part, parts) = if let TypeKind::Complex(part) = cx[element] { (part, 2) } else { (element, 1) };
        let count = if is_lone { literal.leaves.len().min(1) } else { cx.element_count(ty).unwrap_or(0) };
        let paired_rightly = literal.leaves.len() == count * parts && (parts == 2 || !literal.has_pairs);
        ensure!(paired_rightly, "these are not elements of type '{}'", cx.show(element));
        let scalar = |leaf: &Leaf| match leaf {
            Leaf::Number(number) => self.number_as(*number, part),
            Leaf::Bool(truth) if cx.int_width(part) == Some(1) => Ok((*truth).into()),
            _ => bail!("expected elements of type '{}'", cx.show(part)),
        };
        Ok(cx.dense_attr(ty, literal.leaves.iter().map(scalar).collect::<Result<Vec<_>>>()?))
    }

    fn hex_data(&self, hex: &[u8], ty: Type) -> Result<Attr> {
        let cx = self.cx;
        let Some(mut bytes) = decode_hex(hex) else { bail!("expected '0x' and pairs of hexadecimal digits") };
        let (size, count) = (cx.dense_element_size(ty).unwrap_or(1), cx.element_count(ty).unwrap_or(usize::MAX));
        let width = cx.bit_width(cx.element(ty));
        if width == Some(1) && !matches!(bytes[..], [0 | 0xff]) {
            ensure!(bytes.len() == count.div_ceil(8), "this data does not have the size of '{}'", cx.show(ty));
            bytes = (0..count).map(|bit| bytes[bit / 8] >> (bit % 8)).collect();
        }
        ensure!(
            bytes.len() == size || Some(bytes.len()) == size.checked_mul(count),
            "this data does not have the size of '{}'",
            cx.show(ty)
        );
        if let Some(used @ 1..) = width.map(|width| width % 8) {
            bytes.chunks_mut(size).for_each(|element| element[size - 1] &= (1 << used) - 1);
        }
        Ok(cx.dense_bytes(ty, bytes))
    }
}
