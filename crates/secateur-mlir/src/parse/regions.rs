//! Regions, bodies, blocks and the edges between them.

use rustc_hash::FxHashMap;
use secateur_ir::{Attr, Block, Body, Diagnostic, Loc, NewOp, OpDecl, Place, Region, Result, Traits, Type, Values};

use super::Parser;
use super::bindings::Key;

/// The region being read.
#[derive(Default)]
pub(super) struct Scope {
    pub id: u32,
    /// How many bodies are around it.
    pub level: u32,
    pub start: usize,
    /// Whether it is the whole file, which holds aliases and resources too and has no closing brace.
    pub is_file: bool,
    region: Option<Region>,
    /// Each label, with the offset of its first use until it is defined.
    pub labels: FxHashMap<Key, (Block, Option<usize>)>,
}

/// An argument of an entry block that an op's own syntax names.
#[derive(Clone, Copy)]
pub struct Argument {
    key: Key,
    offset: usize,
    /// Its type, which the op's syntax may give later.
    pub ty: Type,
    /// Its attributes, if the op's syntax allows any.
    pub attrs: Attr,
    loc: Option<Loc>,
}

impl Parser<'_> {
    /// Takes `%name` and any location, as an argument of type `ty`.
    pub fn argument(&mut self, ty: Type) -> Result<Argument> {
        if self.peek() != b'%' {
            return Err(self.expected("an argument's name"));
        }
        let (offset, key) = (self.pos, self.key()?);
        Ok(Argument { key, offset, ty, attrs: Attr::EMPTY_DICT, loc: self.trailing_loc()? })
    }

    /// Takes `%name: type`, then attributes if `with_attrs` is set, then any location.
    pub fn typed_argument(&mut self, with_attrs: bool) -> Result<Argument> {
        let argument = self.argument(Type::PENDING)?;
        self.expect(":")?;
        let ty = self.ty()?;
        let attrs = if with_attrs { self.optional_dict()? } else { Attr::EMPTY_DICT };
        Ok(Argument { ty, attrs, loc: self.trailing_loc()?, ..argument })
    }

    /// Takes `(%a = %x, %b = %y)`. Give the arguments their types before they are used.
    pub fn assignments(&mut self) -> Result<(Vec<Argument>, Values)> {
        let pairs = self.list("(", ")", |p| {
            let argument = p.argument(Type::PENDING)?;
            p.expect("=")?;
            Ok((argument, p.operand()?))
        })?;
        Ok(pairs.into_iter().unzip())
    }

    /// Takes a region, whose entry block has `args` if the op's syntax has named any.
    pub fn region(&mut self, args: &[Argument]) -> Result<Region> {
        let region = self.ir.add_region();
        self.in_scope(region, self.scope.level, |p| p.blocks(args))?;
        Ok(region)
    }

    /// Takes a region, and ends it with `terminator` if its text has none.
    pub fn terminated_region(&mut self, args: &[Argument], terminator: &'static OpDecl) -> Result<Region> {
        let region = self.region(args)?;
        self.terminate(region, terminator);
        Ok(region)
    }

    /// Gives `region` a block if it has none, and ends that with `terminator` unless something else does.
    pub fn terminate(&mut self, region: Region, terminator: &'static OpDecl) {
        let ir = &mut self.ir;
        let block = ir.blocks(region).last().unwrap_or_else(|| ir.add_block(region));
        if !ir.last_op(block).is_some_and(|last| ir.has(last, Traits::TERMINATOR)) {
            let mut new = NewOp::new(terminator).results([]);
            for _ in terminator.regions.iter().filter(|field| field.arity == secateur_ir::Arity::One) {
                let inner = ir.add_region();
                ir.add_block(inner);
                new.regions.push(inner);
            }
            ir.insert(Place::End(block), &mut new, self.cx.source_loc(self.op_start));
        }
    }

    /// Takes the region of an op that owns a body.
    pub fn body(&mut self, owner: &'static OpDecl, args: &[Argument]) -> Result<Box<Body>> {
        self.in_body(owner, |p| p.blocks(args))
    }

    /// Takes the ops of a whole file, as the body of a module.
    pub(super) fn top_level(&mut self) -> Result<Box<Body>> {
        self.in_body(self.ir.owner(), |p| {
            p.scope.is_file = true;
            let block = p.ir.add_block(p.ir.root());
            p.all_lines(p.pos, block)
        })
    }

    fn in_body(&mut self, owner: &'static OpDecl, read: impl FnOnce(&mut Self) -> Result) -> Result<Box<Body>> {
        let outer = std::mem::replace(&mut self.ir, Box::new(Body::new(self.file.cx, owner)));
        let (forward, mark) = (std::mem::take(&mut self.values.forward), self.values.shadowed.len());
        self.in_scope(self.ir.root(), self.scope.level + 1, read)?;
        self.check_all_defined()?;
        self.values.forward = forward;
        self.values.unshadow(mark);
        self.ir.trim();
        Ok(std::mem::replace(&mut self.ir, outer))
    }

    /// Starts the scope of `region`, and gives the one around it.
    pub(super) fn open_scope(&mut self, region: Region, level: u32) -> Scope {
        let id = self.values.levels.len() as u32;
        self.values.levels.push(level);
        std::mem::replace(
            &mut self.scope,
            Scope { id, level, start: self.pos, region: Some(region), ..Scope::default() },
        )
    }

    fn in_scope(&mut self, region: Region, level: u32, read: impl FnOnce(&mut Self) -> Result) -> Result {
        let (outer, op_start) = (self.open_scope(region, level), self.op_start);
        self.nested(read)?;
        let inner = std::mem::replace(&mut self.scope, outer);
        self.values.levels[inner.id as usize] = 0;
        self.op_start = op_start;
        match inner.labels.values().filter_map(|&(_, first_use)| first_use).min() {
            Some(offset) => {
                Err(Diagnostic::new(format!("the block '{}' is not defined", self.name_at(offset))).at(offset))
            }
            None => Ok(()),
        }
    }

    fn current_region(&self) -> Region {
        self.scope.region.expect("ops are read inside a region")
    }

    fn blocks(&mut self, args: &[Argument]) -> Result {
        self.expect("{")?;
        if args.is_empty() && self.eat("}") {
            return Ok(());
        }
        let first_token = self.pos;
        let block = match self.peek() {
            b'^' if args.is_empty() => self.block_header()?,
            b'^' => return Err(self.error("the entry block takes no label, because the op names its arguments")),
            _ => {
                let region = self.current_region();
                self.ir.add_block(region)
            }
        };
        args.iter().try_for_each(|argument| self.add_argument(block, argument))?;
        self.all_lines(first_token, block)?;
        self.expect("}")
    }

    /// Takes the rest of the region whose contents start at `first_token`.
    fn all_lines(&mut self, first_token: usize, block: Block) -> Result {
        let file = self.file;
        match Some(first_token)
            .filter(|_| self.current_region() == self.ir.root())
            .and_then(|at| file.outline.cuts.get(&at))
        {
            Some(cuts) if self.pos < cuts[0] => self.lines_in_pieces(block, cuts),
            _ => self.lines(block, usize::MAX).map(drop),
        }
    }

    /// Takes ops and labels up to `end` or the end of the region. Starts in `block`, and gives the one it stops in.
    pub(super) fn lines(&mut self, mut block: Block, end: usize) -> Result<Block> {
        while self.pos < end {
            match (self.peek(), self.scope.is_file) {
                (b'}', false) => break,
                (b'^', false) => block = self.block_header()?,
                (0, true) if self.at_end() => break,
                (b'#' | b'!', true) => self.skip_alias_definition()?,
                (b'{', true) => self.resource_section()?,
                _ => self.op(block)?,
            }
        }
        Ok(block)
    }

    fn add_argument(&mut self, block: Block, argument: &Argument) -> Result {
        let value = self.ir.add_arg(block, argument.ty, argument.loc.unwrap_or(self.cx.source_loc(argument.offset)));
        self.define(argument.key, argument.offset, value, 1)
    }

    fn block_header(&mut self) -> Result<Block> {
        let (region, start) = (self.current_region(), self.pos);
        let (block, first_use) = self.label()?;
        if first_use.take().is_none() {
            return Err(Diagnostic::new("this block is defined twice").at(start));
        }
        self.ir.move_block(block, region, None);
        if self.next_is("(") {
            self.list("(", ")", |p| p.typed_argument(false).and_then(|argument| p.add_argument(block, &argument)))?;
        }
        self.expect(":")?;
        Ok(block)
    }

    fn label(&mut self) -> Result<(Block, &mut Option<usize>)> {
        if self.peek() != b'^' {
            return Err(self.expected("a block's label"));
        }
        let (region, start, name) = (self.current_region(), self.pos, self.key()?);
        let (block, first_use) =
            self.scope.labels.entry(name).or_insert_with(|| (self.ir.add_block(region), Some(start)));
        Ok((*block, first_use))
    }

    /// Takes `^label`.
    pub fn successor(&mut self) -> Result<Block> {
        Ok(self.label()?.0)
    }

    /// Takes `^label` or `^label(%a, %b : i32, f32)`.
    pub fn edge(&mut self) -> Result<(Block, Values)> {
        let target = self.successor()?;
        Ok((target, if self.next_is("(") { self.between("(", ")", Self::typed_operands)? } else { Values::new() }))
    }
}
