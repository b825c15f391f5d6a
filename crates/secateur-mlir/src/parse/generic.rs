//! The generic form: `"name"(operands)[successors] <{properties}> (regions) {attributes} : type`.

use secateur_ir::{Arity, Attr, Block, FOREIGN, Name, NewOp, OpDecl, Result, Traits, bail, ensure};

use super::Parser;
use super::dialect::prefix;
use super::lexer::end_of_string;
use crate::EdgeSizes;
use crate::syntax::SEGMENT_SIZES;

impl<'a> Parser<'a> {
    pub(super) fn generic_op(&mut self) -> Result<NewOp> {
        let (decl, name) = self.generic_name()?;
        let mut new = NewOp::new(decl);
        new.operands = self.between("(", ")", Self::operands)?[..].into();
        let targets = if self.next_is("[") { self.between("[", "]", Self::successors)? } else { Vec::new() };
        let properties = if self.next_is("<") { Some(self.between("<", ">", Self::attr)?) } else { None };
        if self.next_is("(") {
            self.generic_regions(&mut new)?;
        }
        let dict = self.optional_dict()?;
        self.expect(":")?;
        let (inputs, results) = self.function_type()?;
        self.expect_types(&new.operands, &inputs)?;
        new = new.results(results);
        if new.decl == FOREIGN {
            new.edges.extend(targets.into_iter().map(|target| (target, Default::default())));
            new.slots.extend([name, properties]);
            return Ok(new.dict(dict));
        }
        let entries = |dict| self.cx.as_dict(dict).map(<[_]>::to_vec);
        let Some(properties) = entries(properties.unwrap_or(Attr::EMPTY_DICT)) else {
            bail!("properties must be a dictionary")
        };
        let mut properties = self.take_declared(&mut new, properties)?;
        let mut others = self.take_declared(&mut new, entries(dict).unwrap_or_default())?;
        if !targets.is_empty() {
            self.share_among_edges(&mut new, &targets, [&mut properties, &mut others])?;
        }
        if let Some(&(key, _)) = properties.first() {
            bail!("'{}' has no property '{}'", new.decl.name, self.cx.text(key));
        }
        Ok(new.dict(self.cx.dict_attr(others)))
    }

    /// Takes the name in quotes. Gives the kind of op, and the name itself if that is unknown.
    fn generic_name(&mut self) -> Result<(&'static OpDecl, Option<Attr>)> {
        let quoted = self.word(self.pos, (end_of_string(self.text, self.pos) + 1).min(self.text.len()) - self.pos);
        if let Some(&known) = self.generic_names.get(&quoted) {
            self.advance(quoted.bytes().len());
            return Ok(known);
        }
        let name = self.string()?;
        ensure!(!name.is_empty() && !name.contains(&0), "an op's name cannot be empty or hold a null");
        let found = match (self.find_op(&name), self.cx.dialect(prefix(&name))) {
            (Some(decl), _) => (decl, None),
            (None, Some(dialect)) if !dialect.open && name.contains(&b'.') => return Err(self.unknown_op(&name)),
            (None, _) => (FOREIGN, Some(self.cx.str_attr(name))),
        };
        self.generic_names.insert(quoted, found);
        Ok(found)
    }

    fn successors(&mut self) -> Result<Vec<Block>> {
        let mut targets = Vec::new();
        self.separated(|p| p.successor().map(|target| targets.push(target)))?;
        Ok(targets)
    }

    fn generic_regions(&mut self, new: &mut NewOp) -> Result {
        if new.decl.traits.contains(Traits::OWNS_BODY) {
            let body = self.between("(", ")", |p| p.body(new.decl, &[]))?;
            new.body = body.entry(body.root()).map(|_| body);
            return Ok(());
        }
        self.between("(", ")", |p| p.separated(|p| p.region(&[]).map(|region| new.regions.push(region))))
    }

    /// The generic form lists the arguments of edges among the operands, and says in properties whose they are.
    fn share_among_edges(&self, new: &mut NewOp, targets: &[Block], mut dicts: [&mut Vec<(Name, Attr)>; 2]) -> Result {
        let (cx, decl) = (self.cx, new.decl);
        ensure!(
            Arity::admits_total(decl.edges, targets.len()),
            "'{}' cannot have {} successors",
            decl.name,
            targets.len()
        );
        let mut sizes_in = |key: &str| {
            let taken =
                dicts.iter_mut().find_map(|dict| dict.extract_if(.., |(name, _)| cx[*name] == *key.as_bytes()).next());
            taken.and_then(|(_, sizes)| cx.as_i64s(sizes))
        };
        let own = decl.operands.len();
        let rest = [new.operands.len() as i64 - own as i64];
        let groups = sizes_in(SEGMENT_SIZES).and_then(|sizes| sizes.get(own..)).unwrap_or(&rest);
        let variable = decl.interface().and_then(|EdgeSizes(key)| sizes_in(key)).unwrap_or_default();
        let sizes = decl.edges.iter().zip(groups).flat_map(|(field, size)| match field.arity {
            Arity::One => std::slice::from_ref(size),
            _ => variable,
        });
        let mut args = new.operands.get(own..).unwrap_or_default();
        for (&target, &size) in targets.iter().zip(sizes) {
            let Some(passed) = usize::try_from(size).ok().and_then(|size| args.split_off(..size)) else { break };
            new.edges.push((target, passed.into()));
        }
        ensure!(
            args.is_empty() && new.edges.len() == targets.len(),
            "the segment sizes do not share the operands among the successors"
        );
        new.operands.truncate(own);
        Ok(())
    }
}
