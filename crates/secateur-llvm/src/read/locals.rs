//! The values and blocks of the function being read, by name and by number.

use std::fmt;

use rustc_hash::FxHashMap;
use secateur_dialects::ll;
use secateur_ir::{Attr, Block, Context, Loc, Name, Place, Result, Type, Value};

use super::Reader;
use super::body::BodyReader;
use super::cursor::{error, shown};

/// What follows a `%`.
#[derive(Clone, Copy)]
pub enum Key<'a> {
    Name(&'a [u8]),
    Number(u32),
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "'%{}'", shown(name)),
            Self::Number(number) => write!(f, "'%{number}'"),
        }
    }
}

#[derive(Clone, Copy, Default)]
enum Local {
    #[default]
    Unseen,
    Value(Value),
    Block(Block),
    /// Used, but not defined yet.
    ComingValue(Value),
    ComingBlock(Block),
}

/// The maps outlive a function, so that a name is interned once and nothing large is cleared for a small function.
/// Their entries say which function they are of.
#[derive(Default)]
pub struct Locals<'a> {
    function: u32,
    named: FxHashMap<&'a [u8], (u32, Local, Name)>,
    numbered: Vec<Local>,
    /// The numbers from here on are too large for the length of the function to justify a dense table.
    first_sparse: usize,
    sparse: FxHashMap<(u32, u32), Local>,
    next_number: u64,
    constants: FxHashMap<(Attr, Type), (u32, Value)>,
    /// The first use of each local that was used before its definition.
    early_uses: Vec<(usize, Key<'a>)>,
}

impl<'a> Locals<'a> {
    pub fn start_function(&mut self, text_len: usize) {
        (self.function, self.first_sparse, self.next_number) = (self.function + 1, text_len, 0);
        self.numbered.clear();
        self.early_uses.clear();
    }

    #[inline]
    fn entry(&mut self, key: Key<'a>, cx: &Context) -> (&mut Local, Option<Name>) {
        match key {
            Key::Number(number) if (number as usize) < self.first_sparse => {
                if self.numbered.len() <= number as usize {
                    self.numbered.resize(number as usize + 32, Local::Unseen);
                }
                (&mut self.numbered[number as usize], None)
            }
            Key::Number(number) => (self.sparse.entry((self.function, number)).or_default(), None),
            Key::Name(text) => {
                let (function, local, name) =
                    self.named.entry(text).or_insert_with(|| (0, Local::Unseen, cx.name(text)));
                if std::mem::replace(function, self.function) != self.function {
                    *local = Local::Unseen;
                }
                (local, Some(*name))
            }
        }
    }

    /// The key of a definition. One without any takes the next number.
    #[inline]
    fn claim(&mut self, key: Option<Key<'a>>, at: usize) -> Result<Key<'a>> {
        let key = key.unwrap_or(Key::Number(self.next_number as u32));
        if let Key::Number(number) = key {
            if u64::from(number) < self.next_number {
                return error(at, format!("{key} is out of order: the next free number is {}", self.next_number));
            }
            self.next_number = u64::from(number) + 1;
        }
        Ok(key)
    }

    pub fn check_all_defined(&mut self, cx: &Context) -> Result {
        for index in 0..self.early_uses.len() {
            let (at, key) = self.early_uses[index];
            if let Local::ComingValue(_) | Local::ComingBlock(_) = self.entry(key, cx).0 {
                return error(at, format!("{key} is not defined"));
            }
        }
        Ok(())
    }
}

impl<'a> Reader<'a> {
    /// A name or number after a sigil of `distance` bytes.
    #[inline]
    pub(super) fn key(&mut self, distance: usize) -> Result<Key<'a>> {
        if self.peek_at(distance).is_ascii_digit() {
            return self.number_at(distance).map(Key::Number);
        }
        self.cursor.name_at(distance, self.cx).map(Key::Name)
    }
}

fn conflict<T>(key: Key, found: Local, at: usize) -> Result<T> {
    match found {
        Local::Value(_) | Local::Block(_) => error(at, format!("{key} is defined twice")),
        _ => error(at, format!("{key} is used both as a value and as a label")),
    }
}

impl<'a> BodyReader<'a, '_> {
    /// An operand of type `ty`.
    #[inline]
    pub(super) fn value(&mut self, ty: Type) -> Result<Value> {
        if self.peek() != b'%' {
            let constant = self.constant(ty)?;
            return Ok(self.pooled(constant, ty));
        }
        let (at, key) = (self.at, self.key(1)?);
        let local = self.reader.locals.entry(key, self.reader.cx).0;
        match *local {
            Local::Value(value) | Local::ComingValue(value) => self.check_type(key, value, ty, at).map(|()| value),
            Local::Unseen => {
                let value = self.ir.placeholder(ty);
                *local = Local::ComingValue(value);
                self.locals.early_uses.push((at, key));
                Ok(value)
            }
            _ => error(at, format!("{key} is a label, not a value")),
        }
    }

    #[inline]
    pub(super) fn typed_value(&mut self) -> Result<Value> {
        let ty = self.value_type()?;
        self.value(ty)
    }

    #[inline]
    fn check_type(&self, key: Key, value: Value, used_as: Type, at: usize) -> Result {
        if self.ir.ty(value) == used_as {
            return Ok(());
        }
        let (has, used_as) = (self.cx.show(self.ir.ty(value)), self.cx.show(used_as));
        error(at, format!("{key} has the type '{has}', but is used as '{used_as}'"))
    }

    /// The function's one op for this constant.
    #[inline]
    pub(super) fn pooled(&mut self, constant: Attr, ty: Type) -> Value {
        let Locals { function, ref mut constants, .. } = self.reader.locals;
        if let Some(&(_, value)) = constants.get(&(constant, ty)).filter(|known| known.0 == function) {
            return value;
        }
        let mut new = ll::Constant::new().result(ty);
        new.set_slot(0, Some(constant));
        let op = self.ir.insert(Place::Start(self.entry), &mut new, Loc::UNKNOWN);
        constants.insert((constant, ty), (function, self.ir.result(op)));
        self.ir.result(op)
    }

    #[inline]
    pub(super) fn define_value(&mut self, key: Option<Key<'a>>, value: Value, at: usize) -> Result {
        let key = self.locals.claim(key, at)?;
        let (local, name) = self.reader.locals.entry(key, self.reader.cx);
        name.inspect(|&name| self.ir.set_value_name(value, name));
        match std::mem::replace(local, Local::Value(value)) {
            Local::Unseen => Ok(()),
            Local::ComingValue(placeholder) => {
                self.check_type(key, value, self.ir.ty(placeholder), at)?;
                self.ir.replace_uses(placeholder, value);
                self.phis.resolve(placeholder, value);
                Ok(())
            }
            found => conflict(key, found, at),
        }
    }

    /// `%label`.
    #[inline]
    pub(super) fn block_name(&mut self) -> Result<Block> {
        let (at, key) = (self.at, if self.peek() == b'%' { self.key(1) } else { self.expected("a label") }?);
        let local = self.reader.locals.entry(key, self.reader.cx).0;
        match *local {
            Local::Block(block) | Local::ComingBlock(block) => Ok(block),
            Local::Unseen => {
                let block = self.ir.add_block(self.ir.root());
                *local = Local::ComingBlock(block);
                self.locals.early_uses.push((at, key));
                Ok(block)
            }
            _ => error(at, format!("{key} is a value, not a label")),
        }
    }

    /// The block that a label starts, which is now the last. The entry block exists before its label.
    pub(super) fn define_block(&mut self, key: Option<Key<'a>>, entry: Option<Block>, at: usize) -> Result<Block> {
        let (key, root) = (self.locals.claim(key, at)?, self.ir.root());
        let (local, name) = self.reader.locals.entry(key, self.reader.cx);
        let block = match *local {
            Local::Unseen => entry.unwrap_or_else(|| self.ir.add_block(root)),
            Local::ComingBlock(block) => {
                self.ir.move_block(block, root, None);
                block
            }
            found => return conflict(key, found, at),
        };
        *local = Local::Block(block);
        name.inspect(|&name| self.ir.set_block_name(block, name));
        if let Key::Number(number) = key {
            self.numbered_blocks.push((number, block));
        }
        Ok(block)
    }
}
