//! LLVM's constants. An attribute need not say its type: the op or aggregate that holds it does.

use secateur_ir::{Attr, AttrKind, Context, Float, Int, Name, Type};

use super::{Flags, Ty, custom, kinds, member_type, text};

kinds! {
    UNDEF "ll.undef"
    ZERO "ll.zero"
    /// The members.
    AGGREGATE "ll.aggregate"
    /// The opcode, the flags, the `inrange`, the element type, and then the type and value of each operand.
    EXPR "ll.expr"
    /// The function and the block's anchor.
    BLOCK_ADDRESS "ll.blockaddress"
    /// The spelling.
    VERBATIM "ll.verbatim"
    /// The contents.
    BYTES "ll.bytes"
}

/// A constant as LLVM sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Const<'a> {
    /// An integer, a float or a vector of them, as the core stores those.
    Number(Attr),
    /// `poison`.
    Poison,
    /// `undef`: any bits, chosen anew at each use. Unlike poison it does not spread.
    Undef,
    /// `null`, or a `zeroinitializer` that is not a number.
    Zero,
    /// The address of a global.
    Global(Name),
    /// `c"text"`.
    Bytes(&'a [u8]),
    /// The members of a struct, an array, or a vector that is not a number.
    Aggregate(&'a [Attr]),
    /// An expression, or another form with operands: `splat`, `ptrauth`, `no_cfi`, `dso_local_equivalent`.
    Expr(Expr<'a>),
    /// The address of a block: its function and its anchor.
    BlockAddress(Name, Name),
    /// One that is carried as its spelling: `none`, a `ppc_fp128`.
    Verbatim(&'a [u8]),
    /// [Metadata](super::metadata) as the argument of an intrinsic.
    Metadata(Attr),
}

/// A constant expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expr<'a> {
    /// Its keyword: `getelementptr`, `ptrtoint`, `sub`.
    pub opcode: &'a [u8],
    /// Its flags.
    pub flags: Flags,
    /// The `inrange(...)` of a `getelementptr`, or nothing.
    pub in_range: &'a [u8],
    /// The type that a `getelementptr` indexes.
    pub element: Option<Type>,
    /// Its operands.
    pub operands: Vec<(Type, Attr)>,
}

impl<'a> Const<'a> {
    /// What `attr` is.
    #[inline]
    pub fn of(cx: &'a Context, attr: Attr) -> Self {
        match &cx[attr] {
            AttrKind::Int(..) | AttrKind::Float(..) | AttrKind::Dense(..) => Self::Number(attr),
            AttrKind::Poison => Self::Poison,
            AttrKind::Symbol(path) => Self::Global(path[0]),
            AttrKind::Custom(custom) => match (custom.decl, &custom.params[..]) {
                (decl, _) if *decl == ZERO => Self::Zero,
                (decl, _) if *decl == UNDEF => Self::Undef,
                (decl, members) if *decl == AGGREGATE => Self::Aggregate(members),
                (decl, &[bytes]) if *decl == BYTES => Self::Bytes(text(cx, bytes)),
                (decl, &[spelling]) if *decl == VERBATIM => Self::Verbatim(text(cx, spelling)),
                (decl, &[function, block]) if *decl == BLOCK_ADDRESS => {
                    let names = cx.as_symbol(function).zip(cx.as_str(block));
                    names.map_or(Self::Poison, |(function, block)| Self::BlockAddress(function, block))
                }
                (decl, &[opcode, flags, in_range, element, ref operands @ ..]) if *decl == EXPR => Self::Expr(Expr {
                    opcode: text(cx, opcode),
                    flags: Flags::from_attr(cx, flags),
                    in_range: text(cx, in_range),
                    element: cx.as_type(element),
                    operands: operands.chunks(2).filter_map(|pair| Some((cx.as_type(pair[0])?, pair[1]))).collect(),
                }),
                _ => Self::Metadata(attr),
            },
            _ => Self::Metadata(attr),
        }
    }

    /// Its attribute.
    pub fn intern(self, cx: &Context) -> Attr {
        match self {
            Self::Number(attr) | Self::Metadata(attr) => attr,
            Self::Poison => Attr::POISON,
            Self::Undef => custom(cx, &UNDEF, []),
            Self::Zero => custom(cx, &ZERO, []),
            Self::Global(name) => cx.symbol_attr(name),
            Self::Bytes(bytes) => custom(cx, &BYTES, [cx.str_attr(bytes)]),
            Self::Aggregate(members) => custom(cx, &AGGREGATE, members.iter().copied()),
            Self::Verbatim(spelling) => custom(cx, &VERBATIM, [cx.str_attr(spelling)]),
            Self::BlockAddress(function, block) => {
                custom(cx, &BLOCK_ADDRESS, [cx.symbol_attr(function), cx.str_attr(&cx[block])])
            }
            Self::Expr(Expr { opcode, flags, in_range, element, operands }) => {
                let (flags, element) = (flags.attr(cx), element.map(|ty| cx.type_attr(ty)));
                let head = [Some(cx.str_attr(opcode)), flags, Some(cx.str_attr(in_range)), element];
                let operands = operands.into_iter().flat_map(|(ty, value)| [cx.type_attr(ty), value]);
                custom(cx, &EXPR, head.map(|attr| attr.unwrap_or(Attr::UNIT)).into_iter().chain(operands))
            }
        }
    }

    /// The struct, array or vector of type `ty` with these members. A vector of numbers is a number.
    pub fn aggregate(cx: &Context, ty: Type, members: &[Attr]) -> Attr {
        let is_number = |&member: &Attr| matches!(cx[member], AttrKind::Int(..) | AttrKind::Float(..));
        if cx.is_vector(ty) && members.iter().all(is_number) {
            return cx.dense_attr(ty, members.iter().filter_map(|&member| cx.splat(member)));
        }
        Const::Aggregate(members).intern(cx)
    }
}

/// The constant of `ty` whose bits are all zero.
pub fn zero(cx: &Context, ty: Type) -> Attr {
    let number = match Ty::of(cx, cx.element(ty)) {
        Ty::Int(width) => cx.splat_attr(ty, Int::new(width, 0)),
        Ty::Float(format) => cx.splat_attr(ty, Float::from_bits(format, 0)),
        _ => None,
    };
    number.unwrap_or_else(|| Const::Zero.intern(cx))
}

/// The member number `index` of a constant struct, array or vector of type `ty`.
pub fn element_constant(cx: &Context, whole: Attr, ty: Type, index: u64) -> Option<Attr> {
    let member = member_type(cx, ty, index)?;
    match Const::of(cx, whole) {
        Const::Poison | Const::Undef => Some(whole),
        Const::Zero => Some(zero(cx, member)),
        Const::Number(_) => cx.splat_attr(member, cx.elements(whole)?.get(index as usize)),
        Const::Bytes(bytes) => Some(cx.int_attr(member, (*bytes.get(index as usize)?).into())),
        Const::Aggregate(members) => members.get(index as usize).copied(),
        _ => None,
    }
}
