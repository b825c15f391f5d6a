//! The ops that reach outside the program: to other processes, to the host, to foreign code or to chance.

use secateur_ir::interface::DynamicEffects;
use secateur_ir::rule::*;
use secateur_ir::{Attr, Body, Effects, Op, Traits, Type, View, ops};
use secateur_mlir::Spellable;

use super::regions::Return;
use crate::stablehlo::attrs::{CHANNEL_HANDLE, DISTRIBUTION, ELEMENTS, FLAG, GENERATOR};
use crate::stablehlo::syntax::{CASE, FIELD_NAMES, SAME_TYPE};
use crate::stablehlo::{DIALECT, flow, verify};

const CONFIG: AttrRule = STRING.always_or(|cx| cx.str_attr(""));
const LIST: AttrRule = ARRAY.or(|cx| cx.array_attr([]));
const DICT: AttrRule = AttrRule::new("a dictionary", |cx, attr| cx.as_dict(attr).is_some()).or(|_| Attr::EMPTY_DICT);

/// A custom call is a function of its operands unless it says otherwise, runs functions of the program, or has
/// something other than tensors to show for itself, such as a token or a buffer.
fn custom_call_effects(ir: &Body, op: Op) -> Effects {
    let CustomCall { has_side_effect, called_computations, .. } = ir.view(op).expect("it is a custom call");
    let calls = called_computations.and_then(|names| ir.as_array(names)).is_some_and(|names| !names.is_empty());
    let on_tensors = ir.operands(op).iter().chain(ir.results(op)).all(|&value| ir.is_tensor(ir.ty(value)));
    let is_function = has_side_effect != Some(Attr::TRUE) && !calls && on_tensors && !ir.results(op).is_empty();
    if is_function { Effects::empty() } else { Effects::ANY }
}

ops! {
    /// Calls code that the compiler knows by name.
    CustomCall "stablehlo.custom_call" (inputs: many ANY) -> (results: many ANY) attrs(
        call_target_name: one SYMBOL_NAME,
        has_side_effect: maybe FLAG,
        backend_config: maybe ANY_ATTR,
        api_version: maybe I32_ATTR.or(|cx| cx.int_attr(Type::I32, 1)),
        called_computations: maybe LIST,
        operand_layouts: maybe ARRAY,
        result_layouts: maybe ARRAY,
        output_operand_aliases: maybe LIST,
    ) {
        traits: &[Traits::DYNAMIC_EFFECTS],
        syntax: "$call_target_name `(` $inputs `)` attr-dict `:` functional-type(operands, results)",
        implements: &[&DynamicEffects(custom_call_effects)],
    }

    /// An op with a name, which means what a function does. It is never inlined: a compiler may know the name.
    Composite "stablehlo.composite" (inputs: many ANY) -> (results: many ANY) attrs(
        name: one STRING,
        composite_attributes: maybe DICT,
        decomposition: one SYMBOL,
        version: maybe I32_ATTR.or(|cx| cx.int_attr(Type::I32, 0)),
    ) regions(bodies: many ANY_REGION) {
        syntax: "$name $inputs attr-dict `:` functional-type(operands, results)",
        verify_symbols: verify::composite,
        implements: &[&Spellable(|ir, op| ir.regions(op).is_empty())],
    }

    /// Its operands, as values that nothing is known of. Two barriers are never merged.
    OptimizationBarrier "stablehlo.optimization_barrier" (inputs: many ANY) -> (results: many ANY) {
        effects: &[Effects::ALLOCATE],
        syntax: "attr-dict ($inputs^ `:` type($inputs)):(`(` `)`)?",
        infer: |ir, new| Some(ir.types(&new.operands)),
        verify: |ir, op| verify::pairwise(ir, ir.operands(op), ir.results(op), "its results"),
        implements: &[&Spellable(|ir, op| flow::have_same_types(ir, ir.operands(op), ir.results(op)))],
    }

    /// Random numbers, from a hidden state.
    Rng "stablehlo.rng" (a: one TENSOR, b: one TENSOR, shape: one TENSOR) -> (result: one TENSOR)
        attrs(rng_distribution: one AttrRule::enumeration(&DISTRIBUTION))
    {
        effects: &[Effects::OTHER],
        syntax: "$a `,` $b `,` $shape `,` `distribution` `=` custom<Case>($rng_distribution) attr-dict
            `:` functional-type(operands, results)",
        implements: &[&CASE],
    }

    /// The next state of a generator, and random bits that follow from the given one.
    RngBitGenerator "stablehlo.rng_bit_generator" (initial_state: one TENSOR)
        -> (output_state: one TENSOR, output: one TENSOR) attrs(rng_algorithm: one AttrRule::enumeration(&GENERATOR))
    {
        effects: &[],
        syntax: "$initial_state `,` `algorithm` `=` custom<Case>($rng_algorithm) attr-dict
            `:` functional-type(operands, results)",
        implements: &[&CASE, &FIELD_NAMES],
    }

    /// A token that comes after others.
    AfterAll "stablehlo.after_all" (inputs: many ANY) -> (result: one ANY) {
        traits: &[Traits::PURE],
        syntax: "$inputs attr-dict `:` custom<SameType>(operands)",
        implements: &[&SAME_TYPE],
    }

    family () -> (result: one ANY) {
        traits: &[Traits::PURE],
        syntax: "attr-dict `:` type($result)",
    } [
        /// A token that comes after nothing.
        CreateToken "stablehlo.create_token" {}
        /// The replica that this process belongs to.
        ReplicaId "stablehlo.replica_id" {}
        /// The partition that this process belongs to.
        PartitionId "stablehlo.partition_id" {}
    ]

    /// Reads values from the host.
    Infeed "stablehlo.infeed" (token: one ANY) -> (results: many ANY)
        attrs(infeed_config: maybe CONFIG, layout: maybe ARRAY) {}

    /// Writes values to the host.
    Outfeed "stablehlo.outfeed" (inputs: many ANY, token: one ANY) -> (result: one ANY)
        attrs(outfeed_config: maybe CONFIG) {}

    family (inputs: many ANY, token: one ANY) -> (results: many ANY) attrs(
        channel_handle: one CHANNEL_HANDLE,
        is_host_transfer: maybe FLAG,
        source_target_pairs: maybe ELEMENTS,
    ) {} [
        /// Writes values to a channel.
        SendOp "stablehlo.send" {}
        /// Reads values from a channel.
        Recv "stablehlo.recv" {}
    ]

    /// Joins the tensors of a group of processes.
    AllGather "stablehlo.all_gather" (inputs: many TENSOR) -> (results: many TENSOR) attrs(
        all_gather_dim: one I64_ATTR,
        replica_groups: one ANY_ATTR,
        channel_handle: maybe CHANNEL_HANDLE,
        use_global_device_ids: maybe UNIT,
    ) {}

    /// Combines the tensors of a group of processes.
    AllReduce "stablehlo.all_reduce" (inputs: many TENSOR) -> (results: many TENSOR)
        attrs(replica_groups: one ANY_ATTR, channel_handle: maybe CHANNEL_HANDLE, use_global_device_ids: maybe UNIT)
        regions(computation: one ONE_BLOCK)
    {
        terminator: Return::DECL,
    }

    /// Combines the tensors of a group of processes, and gives each a part.
    ReduceScatter "stablehlo.reduce_scatter" (operand: one TENSOR) -> (result: one TENSOR) attrs(
        scatter_dimension: one I64_ATTR,
        replica_groups: one ANY_ATTR,
        channel_handle: maybe CHANNEL_HANDLE,
        use_global_device_ids: maybe UNIT,
    ) regions(computation: one ONE_BLOCK) {
        terminator: Return::DECL,
    }

    /// Gives each process of a group a part of the tensors of all.
    AllToAll "stablehlo.all_to_all" (inputs: many TENSOR) -> (results: many TENSOR) attrs(
        split_dimension: one I64_ATTR,
        concat_dimension: one I64_ATTR,
        split_count: one I64_ATTR,
        replica_groups: one ANY_ATTR,
        channel_handle: maybe CHANNEL_HANDLE,
    ) {}

    /// Gives each process of a group the tensor of the first.
    CollectiveBroadcast "stablehlo.collective_broadcast" (operand: one TENSOR) -> (result: one TENSOR)
        attrs(replica_groups: one ANY_ATTR, channel_handle: maybe CHANNEL_HANDLE) {}

    /// Passes tensors between pairs of processes.
    CollectivePermute "stablehlo.collective_permute" (operand: one TENSOR) -> (result: one TENSOR)
        attrs(source_target_pairs: one ELEMENTS, channel_handle: maybe CHANNEL_HANDLE) {}
}
