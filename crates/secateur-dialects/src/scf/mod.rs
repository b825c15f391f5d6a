//! The `scf` dialect: loops and conditionals that hold their code in regions.

pub(crate) mod bounds;
pub(crate) mod conditional;
mod execute_region;
pub(crate) mod flow;
mod grid;
mod loops;
mod shared;
pub(crate) mod syntax;
#[cfg(feature = "tensor")]
pub(crate) mod tensors;
pub(crate) mod verify;
mod while_loop;

use secateur_ir::interface::{Loop, RegionFlow, Sequential, Speculatable};
use secateur_ir::rule::*;
use secateur_ir::{Block, Body, Dialect, Op, Region, Rule, Traits, View, ops, rules};
use secateur_mlir::Syntax;

use crate::control;

/// The `scf` dialect.
pub static DIALECT: Dialect = Dialect { name: "scf", ops: &[OPS], ..Dialect::EMPTY };

const BRANCHING: RegionRule = RegionRule { may_be_empty: false, may_branch: true };

const FORALL_RULES: &[Rule] = rules![
    grid::make_bounds_static,
    grid::drop_trivial_forall_dimensions,
    shared::drop_unused_outputs,
    #[cfg(feature = "tensor")]
    tensors::inline_single_thread,
    #[cfg(feature = "tensor")]
    tensors::share_uncast_tensors,
];

ops! {
    /// Runs its body for each step from `lower` up to, and without, `upper`, and carries values between iterations.
    For "scf.for" (lower: one INT_OR_INDEX, upper: one same(lower), step: one same(lower), inits: many ANY)
        -> (results: many ANY) attrs(unsigned: maybe UNIT.named("unsignedCmp")) regions(body: one ONE_BLOCK)
    {
        traits: &[Traits::RECURSIVE_EFFECTS, Traits::STACK_SCOPE],
        terminator: Yield::DECL,
        verify: verify::for_loop,
        rules: rules![
            loops::unroll_trivial_loop,
            #[cfg(feature = "tensor")]
            tensors::carry_uncast_tensors,
            control::forward_unchanged_values,
            control::merge_duplicate_values,
            control::drop_unused_values,
        ],
        implements: &[
            &RegionFlow(flow::for_loop),
            &Sequential,
            &Loop,
            &Speculatable(bounds::is_safe_anywhere),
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
        rules: rules![
            control::inline_only_path,
            conditional::swap_negated_branches,
            conditional::combine_adjacent_ifs,
            conditional::combine_nested_ifs,
            conditional::propagate_if_condition,
            conditional::select_outside_values,
            conditional::drop_empty_else,
            control::merge_duplicate_values,
            control::drop_unused_values,
        ],
        implements: &[
            &RegionFlow(flow::conditional),
            &Sequential,
            // A branch on poison is undefined, and any other condition may be poison where the op does not run.
            &Speculatable(|ir, op| ir.const_int(ir.operands(op)[0]).is_some()),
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
        rules: rules![
            control::inline_only_path,
            control::forward_unchanged_values,
            control::merge_duplicate_values,
            control::drop_unused_values,
        ],
        implements: &[
            &RegionFlow(flow::index_switch),
            &Sequential,
            &Syntax { parse: syntax::parse_index_switch, print: syntax::print_index_switch },
        ],
    }

    /// Runs `before`, and while the condition that ends it holds, `after` and `before` again.
    While "scf.while" (inits: many ANY) -> (results: many ANY) regions(before: one ONE_BLOCK, after: one ONE_BLOCK) {
        traits: &[Traits::RECURSIVE_EFFECTS],
        verify: verify::while_loop,
        rules: rules![
            control::inline_only_path,
            control::forward_unchanged_values,
            control::merge_duplicate_values,
            control::drop_unused_values,
            while_loop::assume_forwarded_condition,
            while_loop::assume_forwarded_comparison,
            while_loop::align_forwarded_args,
            while_loop::move_if_into_body,
        ],
        implements: &[
            &RegionFlow(flow::while_loop),
            &Sequential,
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
        rules: rules![
            execute_region::inline_region,
            control::forward_unchanged_values,
            control::merge_duplicate_values,
            control::drop_unused_values,
        ],
        implements: &[
            &RegionFlow(flow::execute_region),
            &Sequential,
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
        rules: rules![grid::drop_trivial_parallel_dimensions, grid::merge_nested_parallel_loops],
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
        rules: FORALL_RULES,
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

/// The block of a region that has one, and its terminator.
fn block_and_exit(ir: &Body, region: Region) -> Option<(Block, Op)> {
    ir.entry(region).and_then(|block| Some((block, ir.last_op(block)?)))
}

/// Whether `region` holds nothing but, perhaps, a terminator.
fn is_empty(ir: &Body, region: Region) -> bool {
    ir.entry(region).is_none_or(|block| ir.first_op(block) == ir.last_op(block))
}
