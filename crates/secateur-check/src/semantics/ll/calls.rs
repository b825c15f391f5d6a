//! Calling, entering and leaving functions.

use secateur_dialects::ll::{CallSite, Facts, Func, Phi, items, words};
use secateur_ir::{Attr, Body, List, Op, Type, View};

use super::addresses::word;
use super::heap::{self, Byte, split};
use super::promises::Promises;
use super::{Program, intrinsics, library};
use crate::interpret::{Compiler, Fault, FaultKind, Flow, Machine, Reg, Step, Symbol, SymbolId};
use crate::value::{Datum, Origin};

/// Adds the step that holds the value in `reg` to its promises.
fn keep(c: &mut Compiler, reg: Reg, promises: Promises) -> Step {
    if promises == Promises::default() { Ok(()) } else { c.assign(reg, move |m| promises.apply(m, m[reg].clone())) }
}

/// Adds the first steps of the function, if it is LLVM's.
pub(crate) fn prologue(c: &mut Compiler) -> Step {
    let Symbol { ir: module, op, .. } = c.symbols[c.function];
    let Some(Func { arg_attrs, facts, .. }) = module.view(op) else { return Ok(()) };
    let (layout, facts) = (Program::new(c.symbols)?.layout, Facts::from_attr(module, facts));
    if facts.intersects(Facts::NAKED | Facts::COROUTINE) {
        return Err(Fault::unsupported("cannot run a naked function or a coroutine"));
    }
    // What the fast-math flags of a PHI allow is not followed.
    let is_loose =
        c.ir.all_blocks().flat_map(|block| c.ir.args(block)).any(|&arg| !Phi::of(c.ir, arg).flags.is_empty());
    let mut copies = Vec::new();
    for (index, param) in c.args(c.ir.root()).into_iter().enumerate() {
        let list = words::of_arg(module, arg_attrs, index);
        match words::find(module, list, "byval").and_then(|word| layout.size(word.ty?)) {
            Some(size) => copies.push((param, size)),
            None => keep(c, param, Promises::of_words(module, list))?,
        }
    }
    c.emit(move |m| {
        let original = |&(param, size): &(Reg, u64)| {
            let address = word(m, &m[param].clone(), "an argument passed by value")?;
            Ok(m.heap.read(address, size)?.to_vec())
        };
        let originals: Vec<_> = copies.iter().map(original).collect::<Step<_>>()?;
        m.heap.enter(facts);
        m.is_arbitrary |= is_loose;
        for (&(param, size), bytes) in copies.iter().zip(originals) {
            let copy = heap::allocate(m, size, Origin::Stack, Byte::UNDEF)?;
            m.heap.write(copy, size)?.copy_from_slice(&bytes);
            m[param] = Datum::Pointer(copy);
        }
        Ok(())
    })
}

pub fn ret(c: &mut Compiler, op: Op) -> Step {
    let (Symbol { ir: module, op: function, .. }, results) = (&c.symbols[c.function], c.operands(op));
    let promises = Promises::of_words(module, module.attr(*function, "res_attrs"));
    if Facts::from_attr(module, module.attr(*function, "facts")).contains(Facts::NO_RETURN) {
        return Err(returns());
    }
    c.branch(move |m| {
        m.transit = results.iter().map(|&reg| promises.apply(m, m[reg].clone())).collect::<Step<_>>()?;
        m.heap.leave();
        Ok(Flow::Return)
    })
}

fn returns() -> Fault {
    Fault::undefined("returns from a function that promises not to")
}

/// A `call`, or an `invoke`, which never unwinds because nothing here can throw.
pub fn call(c: &mut Compiler, op: Op) -> Step {
    let (ir, results) = (c.ir, c.results(op));
    let site = CallSite::of(ir, op).filter(|site| site.bundled.is_empty()).ok_or_else(|| c.unsupported(op))?;
    match site.callee.and_then(|name| ir[name].strip_prefix(b"llvm.")) {
        Some(name) => intrinsics::call(c, op, site, &String::from_utf8_lossy(name))?,
        None => transfer(c, op, site)?,
    }
    if site.facts.contains(Facts::NO_RETURN) {
        c.emit(|_| Err(returns()))?;
    }
    for result in results {
        keep(c, result, Promises::of_words(ir, ir.slot(op, CallSite::RES_ATTRS)))?;
        keep(c, result, Promises::of_metadata(ir, op))?;
    }
    let Some(normal) = ir.edges(op).first().map(|&edge| c.edge(edge)) else { return Ok(()) };
    c.branch(move |m| normal.take(m))
}

fn transfer<'a>(c: &mut Compiler<'a, '_>, op: Op, site: CallSite<'a>) -> Step {
    let (ir, program, args, results) = (c.ir, Program::new(c.symbols)?, c.regs(site.args), c.results(op));
    let callee = match (site.callee, site.pointer) {
        (Some(name), _) => Ok(program.resolve(name)?),
        (_, Some(pointer)) => Err(c.reg(pointer)),
        _ => return Err(Fault::unsupported("cannot run inline assembly")),
    };
    let (lists, fixed) = (ir.slot(op, CallSite::ARG_ATTRS), ir.slot(op, CallSite::FIXED_ARGS));
    let promises = |index| {
        let list = words::of_arg(ir, lists, index);
        // The alignment of an argument passed by value is that of the copy.
        Promises::of_words(ir, list.filter(|_| !words::has(ir, list, "byval")))
    };
    let args: Vec<_> = args.into_iter().enumerate().map(|(index, reg)| (reg, promises(index))).collect();
    let fixed = &site.args[..fixed.and_then(|count| ir.as_i64(count)).map_or(args.len(), |count| count as usize)];
    let types: [List<Type>; 2] = [fixed, ir.results(op)].map(|values| values.iter().map(|&it| ir.ty(it)).collect());
    let own = convention(ir, ir.slot(op, CallSite::CONVENTION));
    let by_value = move |lists, index| words::has(ir, words::of_arg(ir, lists, index), "byval");
    let copied: Vec<_> = (0..fixed.len()).map(|index| by_value(lists, index)).collect();
    c.branch(move |m| {
        let callee = callee.or_else(|pointer| pointee(m, pointer))?;
        let symbol = &program.symbols[callee];
        if !symbol.ir.is::<Func>(symbol.op) || symbol.signature() != (&types[0][..], &types[1][..]) {
            return Err(Fault::unsupported(format!("calls @{} as a function of another type", symbol.name)));
        }
        let Func { qualifiers, arg_attrs, res_attrs, .. } = Func::read(symbol.ir, symbol.op);
        let copies_alike = copied.iter().enumerate().all(|(index, &copied)| copied == by_value(arg_attrs, index));
        if convention(ir, qualifiers) != own || !copies_alike {
            return Err(Fault::undefined(format!("calls @{} with another calling convention", symbol.name)));
        }
        let mut args: Vec<_> =
            args.iter().map(|(reg, promises)| promises.apply(m, m[*reg].clone())).collect::<Step<_>>()?;
        if !symbol.is_defined_function() {
            for (index, arg) in args.iter_mut().enumerate() {
                *arg = Promises::of_words(ir, words::of_arg(ir, arg_attrs, index)).apply(m, arg.clone())?;
            }
            // Only a direct call holds the result to the declaration's promises.
            m.is_arbitrary |= site.callee.is_none() && res_attrs.is_some();
            if let Some(result) = library::call(m, symbol, &args)? {
                m.transit = vec![result];
                return Ok(Flow::Next);
            }
            check_external(symbol, site.facts, lists)?;
        }
        m.transit = args;
        Ok(Flow::Call(callee))
    })?;
    c.receive(results.clone());
    let Some(id) = callee.ok().filter(|&id| !c.symbols[id].is_defined_function()) else { return Ok(()) };
    let promises = Promises::of_words(ir, c.symbols[id].ir.attr(c.symbols[id].op, "res_attrs"));
    results.into_iter().try_for_each(|result| keep(c, result, promises))?;
    let exit = Fault::new(FaultKind::Trapped, "calls an external function that does not return");
    if site.facts.contains(Facts::NO_RETURN) { c.emit(move |_| Err(exit.clone())) } else { Ok(()) }
}

/// The calling convention at the end of the words before a function or a call, unless it is C's.
fn convention(ir: &Body, list: Option<Attr>) -> Option<Attr> {
    const OTHERS: [&str; 8] =
        ["ccc", "default", "dllexport", "dllimport", "dso_local", "dso_preemptable", "hidden", "protected"];
    words::all(ir, list)
        .last()
        .filter(|word| OTHERS.iter().all(|other| other.as_bytes() != word.name))
        .map(|word| word.attr)
}

fn pointee(m: &mut Machine, pointer: Reg) -> Step<SymbolId> {
    let address = word(m, &m[pointer].clone(), "the callee")?;
    match m.heap.object(address).and_then(|object| object.symbol).filter(|_| split(address).1 == 0) {
        None if address == 0 => Err(Fault::undefined("calls a null pointer")),
        symbol => symbol.ok_or_else(|| Fault::unsupported("calls an address that is not a function's")),
    }
}

/// A call is something to be seen only if an optimiser knows nothing that lets it move, drop or replace the call.
fn check_external(Symbol { ir, op, name, .. }: &Symbol, facts: Facts, lists: Option<Attr>) -> Step {
    let is_narrow = |ir: &Body, &list: &Attr| {
        let narrows = |word: words::Word| {
            matches!(word.name, b"readnone" | b"writeonly" | b"byval" | b"returned" | b"initializes")
        };
        words::all(ir, list).any(narrows)
    };
    let mut lists = items(ir, lists).iter().chain(items(ir, ir.attr(*op, "arg_attrs")));
    let facts = facts | Facts::from_attr(ir, ir.attr(*op, "facts"));
    if library::is_standard(name)
        || facts.intersects(Facts::MEMORY | Facts::RETURNS_TWICE)
        || lists.any(|list| is_narrow(ir, list))
    {
        return Err(Fault::unsupported(format!("cannot run @{name}, which is only declared")));
    }
    Ok(())
}
