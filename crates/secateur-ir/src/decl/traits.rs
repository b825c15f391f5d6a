//! The yes-or-no facts that passes ask of an op.

bitflags::bitflags! {
    /// Facts about a kind of op.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Traits: u32 {
        /// It has no effect and is defined for all operands, so it may run where it would not have.
        const PURE = 1 << 0;
        /// Its effects are those of the ops in its regions.
        const RECURSIVE_EFFECTS = 1 << 1;
        /// Its effects depend on its attributes or types: ask [`DynamicEffects`](crate::interface::DynamicEffects).
        const DYNAMIC_EFFECTS = 1 << 2;
        /// Its one result is its first attribute, or poison if that is absent.
        const CONSTANT = 1 << 3;
        /// It is a constant that its format writes inline, so it is left out of op counts.
        const POOLED = 1 << 4;
        /// The order of its two operands does not matter.
        const COMMUTATIVE = 1 << 5;
        /// It ends a block.
        const TERMINATOR = 1 << 6;
        /// It is a terminator whose operands become the results of the function or op around it.
        const RETURN = 1 << 7;
        /// It is a terminator that takes its one edge and does nothing else.
        const JUMP = 1 << 8;
        /// Its one region is a [`Body`](crate::Body) of its own.
        const OWNS_BODY = 1 << 9;
        /// Its regions cannot see values from outside.
        const ISOLATED = 1 << 10;
        /// In its regions, order means nothing and a value may be used before its definition.
        const GRAPH = 1 << 11;
        /// Its blocks need no terminator.
        const NO_TERMINATOR = 1 << 12;
        /// It defines the symbol named by its `sym_name` attribute.
        const SYMBOL = 1 << 13;
        /// The symbols directly in its body form a table.
        const SYMBOL_TABLE = 1 << 14;
        /// Stack allocations inside it are freed when control leaves its region.
        const STACK_SCOPE = 1 << 15;
        /// Its first result refers to the same memory as its first operand.
        const VIEW = 1 << 16;
        /// Its operands follow replacement, keep nothing alive, and become poison when their value goes.
        const WEAK = 1 << 17;
        /// Nothing else is known of it.
        const UNKNOWN = 1 << 18;
        /// Its first attribute and its dictionary only make promises, so it is equal to an op that makes others. See
        /// [`Intersect`](crate::interface::Intersect).
        const PROMISES = 1 << 25;
        /// It changes what the ops inside it mean, as a mask does, so none of them is the same as an op outside.
        const REINTERPRETS = 1 << 22;
        /// It is valid only if its operands, and theirs, are defined in the right places. So they must not become
        /// the arguments of a nested block, nor move into a region. See also [`Mend`](crate::interface::Mend).
        const CONSTRAINED = 1 << 28;
        /// Its operands and results are buffers that other ops may change. Its [facts](crate::OpFacts) say which it
        /// changes itself.
        const BUFFERS = 1 << 30;
        /// Some of its attributes make no difference: see [`Body::significant_attrs`](crate::Body::significant_attrs).
        const IGNORES_ATTRS = 1 << 31;
    }

    /// What an op may do besides computing its results.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Effects: u8 {
        /// Its results depend on memory.
        const READ = 1 << 0;
        /// It changes memory.
        const WRITE = 1 << 1;
        /// Its result is fresh memory. It can go if that is unused, but is never the same as another.
        const ALLOCATE = 1 << 2;
        /// It ends the life of some memory.
        const FREE = 1 << 3;
        /// It does something else that shows: output, a trap, a random draw.
        const OTHER = 1 << 4;

        /// What makes an earlier read stale.
        const CLOBBER = Self::WRITE.bits() | Self::FREE.bits();
        /// What keeps an op whose results are unused.
        const OBSERVABLE = Self::CLOBBER.bits() | Self::OTHER.bits();
        /// Everything.
        const ANY = Self::OBSERVABLE.bits() | Self::READ.bits() | Self::ALLOCATE.bits();
    }
}
