//! The `scf` dialect: loops and conditionals that hold their code in regions.

mod bounds;
mod flow;
mod syntax;
mod verify;

use secateur_ir::interface::{Loop, RegionFlow, Speculatable};
use secateur_ir::rule::*;
use secateur_ir::{Dialect, Traits, View, ops};
use secateur_mlir::Syntax;

pub use bounds::Bound;

/// The `scf` dialect.
pub static DIALECT: Dialect = Dialect { name: "scf", ops: &[OPS], ..Dialect::EMPTY };

const BRANCHING: RegionRule = RegionRule { may_be_empty: false, may_branch: true };

ops! {
    /// Runs its body for each step from `lower` up to, and without, `upper`, and carries values between iterations.
    For "scf.for" (lower: one INT_OR_INDEX, upper: one same(lower), step: one same(lower), inits: many ANY)
        -> (results: many ANY) attrs(unsigned: maybe UNIT.named("unsignedCmp")) regions(body: one ONE_BLOCK)
    {
        traits: &[Traits::RECURSIVE_EFFECTS, Traits::STACK_SCOPE],
        terminator: Yield::DECL,
        verify: verify::for_loop,
        implements: &[
            &RegionFlow(flow::for_loop),
            &Loop,
            &Speculatable(|ir, op| ir.const_int(ir.operands(op)[2]).is_some_and(|step| step.is_one())),
            &Syntax { parse: syntax::parse_for, print: syntax::print_for },
        ],
    }

    /// Runs one of two regions. The second may be empty if there are no results.
    If "scf.if" (condition: one I1) -> (results: many ANY)
        regions(then: one ONE_BLOCK, otherwise: one AT_MOST_ONE_BLOCK)
    {
        traits: &[Traits::RECURSIVE_EFFECTS],
        terminator: Yield::DECL,
        verify: verify::conditional,
        implements: &[
            &RegionFlow(flow::conditional),
            &Speculatable(|_, _| true),
            &Syntax { parse: syntax::parse_if, print: syntax::print_if },
        ],
    }

    /// Runs the region of the case that equals an index, or the default.
    IndexSwitch "scf.index_switch" (flag: one INDEX) -> (results: many ANY) attrs(cases: one I64_LIST)
        regions(default: one ONE_BLOCK, regions: many ONE_BLOCK)
    {
        traits: &[Traits::RECURSIVE_EFFECTS],
        terminator: Yield::DECL,
        verify: verify::index_switch,
        implements: &[
            &RegionFlow(flow::index_switch),
            &Syntax { parse: syntax::parse_index_switch, print: syntax::print_index_switch },
        ],
    }

    /// Runs `before`, and while the condition that ends it holds, `after` and `before` again.
    While "scf.while" (inits: many ANY) -> (results: many ANY) regions(before: one ONE_BLOCK, after: one ONE_BLOCK) {
        traits: &[Traits::RECURSIVE_EFFECTS],
        verify: verify::while_loop,
        implements: &[
            &RegionFlow(flow::while_loop),
            &Loop,
            &Syntax { parse: syntax::parse_while, print: syntax::print_while },
        ],
    }

    /// Passes values to the second region of `scf.while` if a condition holds, and to its results if not.
    Condition "scf.condition" (condition: one I1, args: many ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR],
        parents: &["scf.while"],
        syntax: "`(` $condition `)` attr-dict ($args^ `:` type($args))?",
    }

    /// Runs its region, which may have several blocks, once.
    ExecuteRegion "scf.execute_region" () -> (results: many ANY) attrs(no_inline: maybe UNIT)
        regions(body: one BRANCHING)
    {
        traits: &[Traits::RECURSIVE_EFFECTS],
        verify: verify::no_region_args,
        implements: &[
            &RegionFlow(flow::execute_region),
            &Syntax { parse: syntax::parse_execute_region, print: syntax::print_execute_region },
        ],
    }

    /// Ends a region, and passes values to whatever runs next.
    Yield "scf.yield" (values: many ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::RETURN],
        parents: &["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"],
        syntax: "attr-dict ($values^ `:` type($values))?",
    }

    /// Runs its body for each point of a grid, in any order, and reduces what the iterations give.
    Parallel "scf.parallel" (lower: many INDEX, upper: many INDEX, step: many INDEX, inits: many ANY)
        -> (results: many ANY) regions(body: one ONE_BLOCK)
    {
        traits: &[Traits::RECURSIVE_EFFECTS, Traits::STACK_SCOPE],
        terminator: Reduce::DECL,
        verify: verify::parallel,
        implements: &[
            &RegionFlow(flow::unordered_loop),
            &Loop,
            &Syntax { parse: syntax::parse_parallel, print: syntax::print_parallel },
        ],
    }

    /// Ends the body of `scf.parallel`. Each region says how to combine two values of one operand.
    Reduce "scf.reduce" (values: many ANY) regions(reductions: many ONE_BLOCK) {
        traits: &[Traits::RECURSIVE_EFFECTS, Traits::TERMINATOR],
        parents: &["scf.parallel"],
        syntax: "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict",
        verify: verify::reduce,
    }

    /// Gives the outcome of a reduction.
    ReduceReturn "scf.reduce.return" (value: one ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR],
        parents: &["scf.reduce"],
        syntax: "$value attr-dict `:` type($value)",
        verify: verify::reduce_return,
    }

    /// Runs its body for each point of a grid at once. The iterations fill parts of shared tensors.
    Forall "scf.forall" (lower: many INDEX, upper: many INDEX, step: many INDEX, outputs: many TENSOR)
        -> (results: many ANY)
        attrs(
            static_lower: one I64_LIST.named("staticLowerBound"),
            static_upper: one I64_LIST.named("staticUpperBound"),
            static_step: one I64_LIST.named("staticStep"),
            mapping: maybe ARRAY,
        )
        regions(body: one ONE_BLOCK)
    {
        traits: &[Traits::RECURSIVE_EFFECTS, Traits::STACK_SCOPE],
        terminator: InParallel::DECL,
        verify: verify::forall,
        implements: &[
            &RegionFlow(flow::unordered_loop),
            &Loop,
            &Syntax { parse: syntax::parse_forall, print: syntax::print_forall },
        ],
    }

    /// Ends the body of `scf.forall`, and holds the ops that write to the shared tensors.
    InParallel "scf.forall.in_parallel" () regions(body: one ONE_BLOCK) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::NO_TERMINATOR, Traits::GRAPH],
        parents: &["scf.forall"],
        verify: verify::in_parallel,
        implements: &[&Syntax { parse: syntax::parse_in_parallel, print: syntax::print_in_parallel }],
    }
}
