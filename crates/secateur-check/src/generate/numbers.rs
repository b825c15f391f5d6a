//! Constants and arithmetic.

use secateur_ir::{FloatFormat, Int, Scalar};

use super::{BOOL, Generator, Type, Value, def};
use crate::value::Number;

impl Type {
    fn width(self) -> u32 {
        if let Self::Int(width) | Self::Float(width) = self { width } else { 64 }
    }

    fn is_integer(self) -> bool {
        matches!(self, Self::Int(_) | Self::Index)
    }
}

impl Generator {
    pub(super) fn int(&mut self, ty: Type, value: i64) -> Value {
        self.literal(ty, &Int::new(ty.width(), value).into())
    }

    fn literal(&mut self, ty: Type, value: &Scalar) -> Value {
        let text = match (value, ty) {
            (Scalar::Int(bit), BOOL) => return def!(self, ty, "arith.constant {}", !bit.is_zero()),
            (Scalar::Int(int), _) => int.signed().to_string(),
            (Scalar::Float(float), _) => format!("{:#x}", float.bits()),
            (Scalar::Poison, _) => return def!(self, ty, "ub.poison : {}", self.show(ty)),
        };
        def!(self, ty, "arith.constant {text} : {}", self.show(ty))
    }

    fn number(ty: Type) -> Number {
        match ty {
            Type::Float(32) => Number::Float(FloatFormat::F32),
            Type::Float(_) => Number::Float(FloatFormat::F64),
            _ => Number::Int(ty.width()),
        }
    }

    fn float(&mut self, ty: Type, value: i64) -> Value {
        self.literal(ty, &Self::number(ty).convert(&Int::new(64, value).into()))
    }

    pub(super) fn constant(&mut self, ty: Type) -> Value {
        let number = Self::number(ty);
        let value = match self.rng.u8(..8) {
            _ if self.dares(60) => Scalar::Poison,
            0..4 => number.small(&mut self.rng),
            4..7 => self.rng.choice(number.boundaries()).unwrap_or(Scalar::Poison),
            _ => number.random(&mut self.rng),
        };
        self.literal(ty, &value)
    }

    pub(super) fn binary(&mut self, op: &str, a: Value, b: Value) -> Value {
        def!(self, a.ty, "{op} {a}, {b} : {}", self.show(a.ty))
    }

    pub(super) fn with_int(&mut self, op: &str, a: Value, b: i64) -> Value {
        let b = self.int(a.ty, b);
        self.binary(op, a, b)
    }

    /// A number from 0 to `mask`, which is one below a power of two.
    pub(super) fn masked(&mut self, ty: Type, mask: i64) -> Value {
        if self.one_in(2) {
            let value = self.rng.i64(0..=mask);
            return self.int(ty, value);
        }
        let value = self.value(ty);
        self.with_int("arith.andi", value, mask)
    }

    pub(super) fn compare(&mut self, predicate: &str, a: Value, b: Value) -> Value {
        let op = if a.ty.is_integer() { "cmpi" } else { "cmpf" };
        def!(self, BOOL, "arith.{op} {predicate}, {a}, {b} : {}", self.show(a.ty))
    }

    /// A condition that most often depends on the inputs.
    pub(super) fn condition(&mut self) -> Value {
        if !self.one_in(3) {
            self.comparison();
            return self.scope[self.scope.len() - 1];
        }
        self.value(BOOL)
    }

    fn pair(&mut self, ty: Type) -> (Value, Value) {
        let first = self.value(ty);
        let second = match self.rng.u8(..8) {
            0 => first,
            1..4 => self.constant(ty),
            _ => self.value(ty),
        };
        (first, second)
    }

    fn type_that(&mut self, test: fn(Type) -> bool) -> Option<Type> {
        let types: Vec<_> = self.numbers.iter().copied().filter(|&ty| test(ty)).collect();
        self.rng.choice(types)
    }

    pub(super) fn integer_op(&mut self) {
        let ty = self.type_that(Type::is_integer).unwrap_or_default();
        let ((a, mut b), shown) = (self.pair(ty), self.show(ty));
        match self.rng.u8(..16) {
            0..7 => {
                let (op, flags) = (self.word("addi addi subi subi muli"), self.overflow_flags());
                def!(self, ty, "arith.{op} {a}, {b}{flags} : {shown}");
            }
            7 if ty != BOOL => {
                if !self.dares(4) {
                    // Odd and positive: neither zero nor minus one.
                    b = self.masked(ty, 63);
                    b = self.with_int("arith.ori", b, 1);
                }
                let op = self.word("divsi divui remsi remui ceildivsi ceildivui floordivsi");
                let exact = if op.starts_with("div") && self.dares(8) { " exact" } else { "" };
                def!(self, ty, "arith.{op} {a}, {b}{exact} : {shown}");
            }
            8 => {
                if !self.dares(4) {
                    b = self.masked(ty, i64::from(ty.width()) - 1);
                }
                let op = self.word("shli shrsi shrui");
                def!(self, ty, "arith.{op} {a}, {b} : {shown}");
            }
            9 if ty == Type::Index => {
                let op = self.word("add sub mul and or xor maxs maxu mins minu");
                def!(self, ty, "index.{op} {a}, {b}");
            }
            9 if self.one_in(3) => _ = self.op(&[ty, BOOL], &format!("arith.addui_extended {a}, {b} : {shown}, i1")),
            9 => {
                let op = self.word("mulsi_extended mului_extended");
                self.op(&[ty, ty], &format!("arith.{op} {a}, {b} : {shown}"));
            }
            10 if ty != Type::Index => {
                let op = self.word("ctlz cttz ctpop");
                def!(self, ty, "math.{op} {a} : {shown}");
            }
            _ => {
                let op = self.word("andi andi ori ori xori xori maxsi maxui minsi minui");
                def!(self, ty, "arith.{op} {a}, {b} : {shown}");
            }
        }
    }

    fn overflow_flags(&mut self) -> String {
        if self.dares(6) { format!(" overflow<{}>", self.word("nsw nuw nsw,nuw")) } else { String::new() }
    }

    pub(super) fn comparison(&mut self) {
        let ty = self.number_type();
        let (a, b) = self.pair(ty);
        let predicate = self.word(match ty.is_integer() {
            true => "eq ne eq ne slt sle sgt sge ult ule ugt uge",
            false => "oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno",
        });
        match ty == Type::Index && self.one_in(3) {
            true => def!(self, BOOL, "index.cmp {predicate}({a}, {b})"),
            false => self.compare(predicate, a, b),
        };
    }

    pub(super) fn select(&mut self) {
        let ty = self.carried_types(1).pop().unwrap_or(BOOL);
        let (condition, yes, no) = (self.condition(), self.value(ty), self.value(ty));
        def!(self, ty, "arith.select {condition}, {yes}, {no} : {}", self.show(ty));
    }

    pub(super) fn cast(&mut self) {
        let (from, to) = (self.number_type(), self.number_type());
        let value = self.value(from);
        self.convert(value, to);
    }

    pub(super) fn convert(&mut self, mut value: Value, to: Type) -> Value {
        let (from, mut flags) = (value.ty, String::new());
        let op = self.word(match (from, to) {
            _ if from == to => return value,
            (Type::Index, Type::Int(_)) | (Type::Int(_), Type::Index) => "index_cast index_castui",
            (Type::Int(_), Type::Int(_)) => {
                if from.width() < to.width() {
                    "extsi extui"
                } else {
                    "trunci"
                }
            }
            (Type::Float(_), Type::Float(_)) => {
                if from.width() < to.width() {
                    "extf"
                } else {
                    "truncf"
                }
            }
            (Type::Int(_), _) => "sitofp uitofp",
            (Type::Float(_), Type::Int(2..)) => "fptosi fptoui",
            _ => {
                let between = self.convert(value, Type::Int(32));
                return self.convert(between, to);
            }
        });
        if op == "trunci" {
            flags = self.overflow_flags();
        } else if op.starts_with("fpto") && !self.dares(4) {
            for (clamp, bound) in [("arith.maxnumf", if op == "fptosi" { -100 } else { 1 }), ("arith.minnumf", 100)] {
                let bound = self.float(from, bound);
                value = self.binary(clamp, value, bound);
            }
        }
        def!(self, to, "arith.{op} {value}{flags} : {} to {}", self.show(from), self.show(to))
    }

    pub(super) fn float_op(&mut self) {
        let Some(ty) = self.type_that(|ty| !ty.is_integer()) else { return self.integer_op() };
        let ((a, b), shown) = (self.pair(ty), self.show(ty));
        let flags =
            if self.dares(8) { format!(" fastmath<{}>", self.word("nnan ninf nsz nnan,nsz")) } else { "".into() };
        match self.rng.u8(..8) {
            0..2 => {
                let op = self
                    .word("arith.negf math.absf math.ceil math.floor math.trunc math.round math.roundeven math.sqrt");
                def!(self, ty, "{op} {a}{flags} : {shown}");
            }
            2 => {
                // Libraries differ in the last digits, which the narrower result does not have.
                let (wide, op) =
                    (self.convert(a, Type::Float(64)), self.word("sin cos exp exp2 log log2 log10 tanh atan"));
                let result = self.open(&[wide.ty], &format!("math.{op} {wide} : f64"))[0];
                self.convert(result, Type::Float(32));
            }
            3 if self.is_wild => {
                let op = self.word("arith.maxnumf arith.minnumf math.copysign");
                def!(self, ty, "{op} {a}, {b}{flags} : {shown}");
            }
            3 => {
                let c = self.value(ty);
                def!(self, ty, "math.fma {a}, {b}, {c} : {shown}");
            }
            _ => {
                let op = self.word("addf addf subf subf mulf mulf divf remf maximumf minimumf");
                def!(self, ty, "arith.{op} {a}, {b}{flags} : {shown}");
            }
        }
    }

    /// Mixes `value` into the global that `@main` returns. All NaNs count alike.
    pub(super) fn add_to_checksum(&mut self, mut value: Value) {
        let outer = self.scope.len();
        match value.ty {
            Type::Buffer(_) => return,
            Type::Float(width) => {
                let (is_nan, other) = (self.compare("uno", value, value), self.float(value.ty, 7));
                value = def!(self, value.ty, "arith.select {is_nan}, {other}, {value} : f{width}");
                value = def!(self, Type::Int(width), "arith.bitcast {value} : f{width} to i{width}");
            }
            Type::Int(_) | Type::Index => {}
        }
        let value = self.convert(value, Type::Int(64));
        self.line(&format!("func.call @mix({value}) : (i64) -> ()"));
        self.scope.truncate(outer);
    }
}
