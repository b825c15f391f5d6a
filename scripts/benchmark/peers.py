"""The kinds of work, and the peer for each."""

import argparse
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from measure import Cost, Failed, run

Peer = Callable[[Path, Path, argparse.Namespace], Cost]

# These run in the peer's own Python, and time themselves, so that importing the peer is not counted.
JAXLIB = """
from jax._src.interpreters import mlir
from jaxlib.mlir import ir, passmanager
def work(source, target):
    with mlir.make_ir_context():
        module = ir.Module.parse(open(source).read())
        passmanager.PassManager.parse("builtin.module(inline,canonicalize,cse)").run(module.operation)
        open(target, "w").write(str(module))
"""
PADDLE = """
import paddle
paddle.enable_static()
def work(source, target):
    program = paddle.static.Program()
    trainable = paddle.base.core.deserialize_pir_program(source, program)
    passes = paddle.pir.PassManager(2)
    passes.add_pass("common_subexpression_elimination_pass", {})
    passes.add_pass("dead_code_elimination_pass", {})
    passes.run(program)
    paddle.base.core.serialize_pir_program(program, target, True, False, trainable)
"""
TIMER = """
import sys, time
wall, cpu = time.perf_counter(), time.process_time()
work(*sys.argv[1:])
open(sys.argv[2] + ".time", "w").write(f"{time.perf_counter() - wall} {time.process_time() - cpu}")
"""


@cache
def llvm_tool(name: str) -> str:
    config = shutil.which("llvm-config-22")
    return f"{subprocess.check_output([config, '--bindir'], text=True).strip()}/{name}" if config else name


def tool(name: str, *flags: str) -> Peer:
    return lambda file, out, args: run([llvm_tool(name), file, *flags, "-o", out], args.timeout)


def mlir_opt(*flags: str) -> Peer:
    return tool("mlir-opt", "--allow-unregistered-dialect", *flags)


def library(option: str, code: str) -> Peer:
    def measure(file: Path, out: Path, args: argparse.Namespace) -> Cost:
        if getattr(args, option) is None:
            raise Failed(f"no --{option}")
        cost = run([getattr(args, option), "-c", code + TIMER, file, out], args.timeout)
        wall, cpu = map(float, Path(f"{out}.time").read_text().split())
        return replace(cost, wall=wall, cpu=cpu)

    return measure


@dataclass(frozen=True)
class Work:
    name: str
    kind: str
    title: str
    flags: tuple[str, ...]
    peer: Peer


def mlir_pass(name: str) -> Work:
    return Work(name, "mlir", f"MLIR `--{name}`, against `mlir-opt`", (f"--{name}",), mlir_opt(f"--{name}"))


CLEAN = ("--canonicalize", "--cse")
NESTED = mlir_opt("--pass-pipeline=builtin.module(func.func(canonicalize,cse))")
LLVM_PASSES = ("--mem2reg", "--sccp", "--cse", "--canonicalize", "--remove-dead-values", "--symbol-dce")
OPT = tool("opt", "-S", "-passes=function(mem2reg,sccp,early-cse,simplifycfg,adce),deadargelim,globaldce")
SINGLE = ("remove-dead-values", "inline", "sccp", "symbol-dce", "mem2reg", "loop-invariant-code-motion")

WORKS = [
    Work("main", "mlir", "MLIR `--canonicalize --cse`, against `mlir-opt`'s nested pipeline", CLEAN, NESTED),
    Work("none", "mlir", "MLIR with no pass, against `mlir-opt`", (), mlir_opt()),
    *map(mlir_pass, SINGLE),
    Work(
        "forward-memory", "mlir", "MLIR `--forward-memory`, against `--cse`", ("--forward-memory",), mlir_opt("--cse")
    ),
    Work("O", "mlir", "MLIR `-O`, against `mlir-opt`'s nested canonicalize and CSE", ("-O",), NESTED),
    Work(
        "main",
        "stablehlo",
        "StableHLO `--inline --canonicalize --cse`, against jaxlib",
        ("--inline", *CLEAN),
        library("jax", JAXLIB),
    ),
    Work("none", "ll", "LLVM IR with no pass, against `opt -S`", (), tool("opt", "-S")),
    Work("passes", "ll", "LLVM IR with six passes, against `opt -S` with their like", LLVM_PASSES, OPT),
    Work("main", "ll", "LLVM IR `-O`, against `opt -S` with the same six", ("-O",), OPT),
    Work("main", "json", "PIR `-O`, against Paddle's load, CSE, DCE and save", ("-O",), library("paddle", PADDLE)),
]


def works_for(file: Path, names: list[str] | None) -> list[Work]:
    """`mlir-opt` cannot read StableHLO in custom form."""
    kind = file.suffix[1:].lower()
    if kind == "mlir" and re.search(rb"= stablehlo\.", file.read_bytes()):
        kind = "stablehlo"
    return [work for work in WORKS if work.kind == kind and {work.name, "all"} & set(names or ["main"])]
