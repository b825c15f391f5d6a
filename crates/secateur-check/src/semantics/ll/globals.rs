//! Constants, globals, and the memory that a run starts with.

use std::rc::Rc;

use secateur_dialects::ll::{self, Alias, Const, Expr, Func, Global, Linkage, element_constant, items};
use secateur_ir::interface::Visibility;
use secateur_ir::{Attr, Body, Container, Context, Extent, Int, Name, Op, Type, recurse};

use super::heap::{self, Byte, State};
use super::{Program, addresses, members, parts, scalar};
use crate::interpret::{Compiler, Fault, Machine, Step, Symbol, SymbolId, SymbolIndex};
use crate::value::{Datum, Origin};

/// The type of the input for a parameter of type `ty`. That for a pointer is the `len` bytes that it points to.
pub(crate) fn input_type(cx: &Context, ty: Type, len: Extent) -> Type {
    let bytes = || cx.shaped_type(Container::Tensor { encoding: None }, Some(&[len]), Type::I8);
    if ll::is_pointer(cx, ty) { bytes() } else { ty }
}

/// Whether `symbol` is a global that every version of the program defines, and that may be written.
fn is_variable(Symbol { ir, op, name, .. }: &Symbol) -> bool {
    let is_variable = ir.view::<Global>(*op).is_some_and(|global| global.constant.is_none() && global.value.is_some());
    is_variable && ir.visibility(*op) == Visibility::Public && !name.starts_with("llvm.")
}

/// Before a run of `function`, if that is LLVM's: sets up the public globals, and the memory behind arguments.
pub(crate) fn start(m: &mut Machine, symbols: &Rc<SymbolIndex>, function: SymbolId, args: &mut [Datum]) -> Step {
    let Symbol { ir, op, .. } = symbols[function];
    if !ir.is::<Func>(op) {
        return Ok(());
    }
    let program = Program::new(symbols)?;
    for id in symbols.all().filter(|&id| is_variable(&symbols[id])) {
        let address = program.address(m, id)?;
        m.shared.push((symbols[id].name.to_string(), address));
    }
    for (index, (arg, &ty)) in args.iter_mut().zip(symbols[function].signature().0).enumerate() {
        let (Datum::Array(array), true) = (&*arg, ll::is_pointer(ir, ty)) else { continue };
        let address = heap::allocate(m, array.elements.len() as u64, Origin::Heap, Byte::UNDEF)?;
        let object = m.heap.object_mut(address).expect("it is new");
        object.name = Some(format!("<argument {index}>").into());
        for (at, byte) in object.bytes.chunks_mut(1).enumerate() {
            program.encode(Type::I8, &arg.member(at), byte)?;
        }
        *arg = Datum::Pointer(address);
    }
    program.fill_globals(m)
}

/// The functions in `@llvm.global_ctors`, in the order in which they run.
pub(crate) fn constructors(symbols: &SymbolIndex, ir: &Body) -> Step<Vec<SymbolId>> {
    let list = symbols.named(ir.name("llvm.global_ctors")).and_then(|id| ir.attr(symbols[id].op, "value"));
    let Some(Const::Aggregate(entries)) = list.map(|list| Const::of(ir, list)) else { return Ok(Vec::new()) };
    let read = |&entry| {
        let Const::Aggregate(&[priority, function, ..]) = Const::of(ir, entry) else { return None };
        let id = symbols.named(ir.as_symbol(function)?)?;
        (symbols[id].is_defined_function() && symbols[id].signature().0.is_empty())
            .then_some((ir.as_i64(priority)?, id))
    };
    let all = entries.iter().map(read).collect::<Option<Vec<_>>>();
    let mut all = all.ok_or_else(|| Fault::unsupported("cannot run a global constructor"))?;
    all.sort_by_key(|&(priority, _)| priority);
    Ok(all.into_iter().map(|(_, id)| id).collect())
}

pub fn constant(c: &mut Compiler, op: Op) -> Step {
    let ll::Constant { value, result, .. } = parts(c, op);
    let (program, ty) = (Program::new(c.symbols)?, c.ir.ty(result));
    if matches!(Const::of(c.ir, value), Const::Metadata(_)) {
        return Ok(());
    }
    if let Some(number) = c.ir.splat(value).filter(|_| !c.ir.is_vector(ty)) {
        return c.define(op, move |_| Ok(number.clone().into()));
    }
    c.define(op, move |m| {
        let value = program.evaluate(m, ty, value)?;
        program.fill_globals(m).map(|()| value)
    })
}

impl Program<'_> {
    fn evaluate(&self, m: &mut Machine, ty: Type, constant: Attr) -> Step<Datum> {
        let refusal = || Fault::unsupported(format!("cannot compute a constant of type '{}'", self.ir.show(ty)));
        match (Const::of(self.ir, constant), self.member_count(ty)?) {
            (Const::Poison, _) => Ok(Datum::POISON),
            (Const::Undef, _) => self.frozen(m, ty, Datum::POISON),
            (_, Some(count)) => members(m, count, |m, index| {
                let member = element_constant(self.ir, constant, ty, index as u64).ok_or_else(refusal)?;
                self.evaluate(m, self.member_type(ty, index), member)
            }),
            (Const::Zero, _) => Ok(0.into()),
            (Const::Number(_), _) => self.ir.splat(constant).map(Datum::from).ok_or_else(refusal),
            (Const::Global(name), _) => self.address(m, self.resolve(name)?),
            (Const::Expr(expr), _) => recurse(|| self.expression(m, ty, &expr))?.ok_or_else(refusal),
            _ => Err(refusal()),
        }
    }

    fn expression(&self, m: &mut Machine, ty: Type, expr: &Expr) -> Step<Option<Datum>> {
        let operands: Vec<_> = expr.operands.iter().map(|&(ty, it)| self.evaluate(m, ty, it)).collect::<Step<_>>()?;
        let combine = |combine: fn(&Int, &Int) -> Int| {
            let [a, b] = [operands.first()?, operands.get(1)?].map(scalar);
            let value = Datum::Scalar(combine(a.int()?, b.int()?).into());
            Some(value.open_if(operands.iter().any(Datum::is_open) || !expr.flags.is_empty()))
        };
        Ok(match (expr.opcode, expr.element, &operands[..]) {
            (_, Some(element), [_, ..]) => Some(self.element_address(&m.heap, element, expr.flags, &operands)?),
            (b"ptrtoint" | b"ptrtoaddr" | b"inttoptr" | b"trunc", _, [value]) => {
                Some(addresses::resize(value, self.number(ty).width()))
            }
            (b"dso_local_equivalent" | b"no_cfi", _, [value]) => Some(value.clone()),
            (b"add", ..) => combine(Int::add),
            (b"sub", ..) => combine(Int::sub),
            (b"xor", ..) => combine(Int::xor),
            _ => None,
        })
    }

    pub(super) fn resolve(&self, name: Name) -> Step<SymbolId> {
        self.symbols.named(name).ok_or_else(|| Fault::unsupported(format!("cannot find @{}", self.ir.text(name))))
    }

    /// The address of a function, variable or alias. A variable is then waiting for [`Self::fill_globals`].
    fn address(&self, m: &mut Machine, id: SymbolId) -> Step<Datum> {
        let Symbol { ir, op, ref name, .. } = self.symbols[id];
        let unknown = || Fault::unsupported(format!("the address of @{name} is not known"));
        match m.globals.get(&id) {
            Some(address) => return (!address.is_poison()).then(|| address.clone()).ok_or_else(unknown),
            None if Linkage::of(ir, op) == Linkage::ExternWeak => return Err(unknown()),
            // An alias may lead back to itself.
            None => m.globals.insert(id, Datum::POISON),
        };
        let address = if let Some(Alias { ifunc, target, .. }) = ir.view(op) {
            let (&[ty, target], None) = (items(ir, target), ifunc) else { return Err(unknown()) };
            recurse(|| self.evaluate(m, ir.as_type(ty).ok_or_else(unknown)?, target))?
        } else {
            let global = ir.view::<Global>(op);
            let size = global.as_ref().and_then(|global| self.layout.size(ir.as_type(global.value_type)?));
            let is_variable = global.as_ref().is_some_and(|global| global.constant.is_none());
            let origin = if is_variable { Origin::Global } else { Origin::Constant };
            let address = heap::allocate(m, size.unwrap_or(0), origin, Byte::ZERO)?;
            let has_value = global.is_some_and(|global| global.value.is_some());
            let is_lasting = ir.visibility(op) == Visibility::Public || !has_value && !ir.has_body(op);
            let object = m.heap.object_mut(address).expect("it is new");
            (object.symbol, object.name) = (Some(id), is_lasting.then(|| Rc::clone(name)));
            object.state = if has_value { State::Live } else { State::Unknown };
            m.heap.unfilled.extend(has_value.then_some((id, address)));
            Datum::Pointer(address)
        };
        m.globals.insert(id, address.clone());
        Ok(address)
    }

    /// Gives their values to the globals that have been named, and to those that these name.
    fn fill_globals(&self, m: &mut Machine) -> Step {
        while let Some((id, address)) = m.heap.unfilled.pop() {
            let Some(Global { value_type, value: Some(value), .. }) = self.ir.view(self.symbols[id].op) else {
                continue;
            };
            let mut bytes = m.heap.object(address).expect("a global never ends").bytes.clone();
            let filled = self.ir.as_type(value_type).map(|ty| self.fill(m, ty, value, &mut bytes));
            let object = m.heap.object_mut(address).expect("a global never ends");
            match filled {
                Some(Err(fault))
                    if object.name.is_some() || fault.kind() != crate::interpret::FaultKind::Unsupported =>
                {
                    return Err(fault);
                }
                Some(Ok(())) => object.bytes = bytes,
                _ => object.state = State::Unknown,
            }
        }
        Ok(())
    }

    /// Puts a constant of any size in `bytes`, which are zero.
    fn fill(&self, m: &mut Machine, ty: Type, constant: Attr, bytes: &mut [Byte]) -> Step {
        m.spend(1)?;
        match Const::of(self.ir, constant) {
            Const::Zero => {}
            Const::Undef => bytes.fill(Byte::UNDEF),
            Const::Poison => bytes.fill(Byte::Poison),
            Const::Bytes(text) => bytes.iter_mut().zip(text).for_each(|(byte, &value)| *byte = Byte::Bits(value, 0)),
            Const::Aggregate(members) => {
                for (index, &member) in members.iter().enumerate() {
                    let (ty, range) = self.place(ty, index)?;
                    recurse(|| self.fill(m, ty, member, &mut bytes[range]))?;
                }
            }
            _ => self.encode(ty, &self.evaluate(m, ty, constant)?, &mut bytes[..self.store_size(ty)? as usize])?,
        }
        Ok(())
    }
}
