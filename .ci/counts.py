"""Guards speed with instruction counts, which a busy machine does not change. Needs Valgrind.

Each shape runs on one thread at two sizes. Its cost for each further unit must stay within its budget, and must not
grow with the size.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scripts/benchmark"))
from generate import model

Lines = Iterator[str]
FACTOR = 4
"""The second size is this many times the first."""
SLACK = 1.35
"""How much dearer a unit may be at the second size."""


@dataclass(frozen=True)
class Shape:
    text: Callable[[int], Lines]
    suffix: str
    flags: str
    size: int
    budget: int
    """Instructions for each unit: about 15% above what it takes."""


def one_function(layers: int) -> Lines:
    return model(1, layers)


def many_functions(functions: int) -> Lines:
    return model(functions, 1)


def huge_switch(cases: int) -> Lines:
    """Every case feeds one PHI."""
    yield "define i32 @f(i32 %k) {\nentry:\n  switch i32 %k, label %out ["
    yield from (f"    i32 {case}, label %c{case}" for case in range(cases))
    yield "  ]"
    yield from (f"c{case}:\n  br label %out" for case in range(cases))
    entries = "".join(f", [ {3 * case}, %c{case} ]" for case in range(cases))
    yield f"out:\n  %r = phi i32 [ -1, %entry ]{entries}\n  ret i32 %r\n}}"


def many_phis(count: int) -> Lines:
    """A loop that passes a value along its PHIs."""
    yield "define i32 @f(i32 %p0, i1 %again) {\nentry:\n  br label %loop\nloop:"
    yield from (f"  %p{at + 1} = phi i32 [ 0, %entry ], [ %p{at}, %loop ]" for at in range(count))
    yield f"  br i1 %again, label %loop, label %out\nout:\n  ret i32 %p{count}\n}}"


def stack_slots(count: int) -> Lines:
    """Each slot is written in one arm of its own diamond."""
    yield "declare i1 @ask(i32)\ndefine void @f() {\nentry:"
    yield from (f"  %s{at} = alloca i32\n  store i32 0, ptr %s{at}" for at in range(count))
    yield "  %c0 = call i1 @ask(i32 0)"
    for at in range(count):
        yield f"  br i1 %c{at}, label %a{at}, label %j{at}\na{at}:\n  store i32 {at}, ptr %s{at}\n  br label %j{at}"
        yield f"j{at}:\n  %v{at} = load i32, ptr %s{at}\n  %c{at + 1} = call i1 @ask(i32 %v{at})"
    yield "  ret void\n}"


def metadata_chain(length: int) -> Lines:
    yield "define void @f() {\n  ret void, !note !0\n}"
    yield from (f"!{at} = distinct !{{!{at + 1}, i32 {at}}}" for at in range(length))
    yield f"!{length} = !{{!0}}"


def deep_constant(depth: int) -> Lines:
    expression = "getelementptr (i8, ptr " * depth + "@g" + ", i64 1)" * depth
    yield f"@g = global i8 0\ndefine ptr @f() {{\n  ret ptr {expression}\n}}"


def pir(steps: int, step: Callable[[int], list[tuple[str, int]]]) -> Lines:
    """`step` gives, for the number of its first result, the name and the operand of each op."""
    tensor = {"#": "0.t_dtensor", "D": [{"#": "0.t_f32"}, [4], "NCHW", [], 0]}
    ops = [{"#": "1.data", "A": [], "I": [], "O": [{"%": 1, "TT": tensor}]}]
    for _ in range(steps):
        for name, operand in step(len(ops) + 1):
            ops.append({"#": f"1.{name}", "A": [], "I": [{"%": operand}], "O": [{"%": len(ops) + 1, "TT": tensor}]})
    region = {"#": "region_0", "blocks": [{"#": "block_0", "args": [], "ops": ops}]}
    header = {"magic": "pir", "trainable": False, "version": 4}
    yield json.dumps({"base_code": header, "program": {"regions": [region]}})


def many_writes(steps: int) -> Lines:
    """The same read of one buffer, before each write to it."""
    return pir(steps, lambda at: [("sin", 1), ("fetch", at), ("relu_", 1)])


def alias_chain(steps: int) -> Lines:
    """Each alias is of the one before, and is read twice and written."""
    return pir(steps, lambda at: [("share_data", at - 1), ("sin", at), ("sin", at), ("fetch", at + 2), ("relu_", at)])


CLEAN = "--canonicalize --cse"
SHAPES = [
    Shape(one_function, "mlir", "", 100, 945_000),
    Shape(one_function, "mlir", CLEAN, 100, 1_240_000),
    Shape(many_functions, "mlir", CLEAN, 100, 1_410_000),
    Shape(many_functions, "mlir", "-O", 100, 2_020_000),
    Shape(huge_switch, "ll", "-O", 4000, 29_000),
    Shape(many_phis, "ll", "-O", 4000, 7_100),
    Shape(stack_slots, "ll", "-O", 2000, 98_000),
    Shape(metadata_chain, "ll", "-O", 10000, 3_300),
    Shape(deep_constant, "ll", "-O", 2000, 13_500),
    Shape(many_writes, "json", "-O", 2000, 54_000),
    Shape(alias_chain, "json", "-O", 2000, 84_000),
]


def instructions(binary: str, shape: Shape, size: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / f"input.{shape.suffix}"
        file.write_text("".join(f"{line}\n" for line in shape.text(size)))
        valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={folder}/out"]
        command = [*valgrind, binary, str(file), *shape.flags.split(), "-j1", "-o", f"{folder}/result"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    found = re.search(r"I\s+refs:\s+([\d,]+)", done.stderr)
    if done.returncode != 0 or not found:
        sys.exit(f"{shape.text.__name__} failed:\n{done.stderr[-2000:]}")
    return int(found[1].replace(",", ""))


def holds(binary: str, shape: Shape) -> bool:
    fixed, first, second = (instructions(binary, shape, size) for size in (1, shape.size, FACTOR * shape.size))
    small, large = (first - fixed) // shape.size, (second - fixed) // (FACTOR * shape.size)
    good = large <= shape.budget and large <= SLACK * small
    name = f"{shape.text.__name__}.{shape.suffix} {shape.flags}"
    print(f"{name:42} {small:8,} {large:8,}  budget {shape.budget:8,}{'' if good else '  FAILED'}", flush=True)
    return good


def main(binary: str) -> int:
    with ThreadPoolExecutor(2) as pool:
        verdicts = list(pool.map(lambda shape: holds(binary, shape), SHAPES))
    print(f"counts: {sum(verdicts)} passed, {verdicts.count(False)} failed")
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
