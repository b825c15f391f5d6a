"""Programs shaped like lowered models: unrolled loop nests over buffers, with constants repeated in each."""

from collections.abc import Iterator
from pathlib import Path

UNROLL = 16


def layer(index: int, buffer: str, size: int) -> Iterator[str]:
    """`out[i, j] += in[i, k] * weights[k, j]`, with the innermost loop unrolled."""
    yield f"  %out{index} = memref.alloc() : {buffer}"
    for depth, variable in enumerate("ijk"):
        for name, value in (("lo", 0), ("hi", size), ("step", UNROLL if variable == "k" else 1)):
            yield f"  {'  ' * depth}%{name}_{variable}{index} = arith.constant {value} : index"
        bounds = f"%lo_{variable}{index} to %hi_{variable}{index} step %step_{variable}{index}"
        yield f"  {'  ' * depth}scf.for %{variable} = {bounds} {{"
    for step in range(UNROLL):
        first = 6 * step
        body = f"""%c{step} = arith.constant {step} : index
%{first} = arith.addi %k, %c{step} : index
%{first + 1} = memref.load %out{index - 1}[%i, %{first}] : {buffer}
%{first + 2} = memref.load %weights[%{first}, %j] : {buffer}
%{first + 3} = memref.load %out{index}[%i, %j] : {buffer}
%{first + 4} = arith.mulf %{first + 1}, %{first + 2} : f32
%{first + 5} = arith.addf %{first + 3}, %{first + 4} : f32
memref.store %{first + 5}, %out{index}[%i, %j] : {buffer}"""
        yield from (f"        {line}" for line in body.splitlines())
    yield from ("      }", "    }", "  }")


def model(functions: int, layers: int) -> Iterator[str]:
    for function in range(functions):
        size = 64 + UNROLL * (function % 32)
        buffer = f"memref<{size}x{size}xf32>"
        yield f"func.func @block{function}(%out0: {buffer}, %weights: {buffer}) -> {buffer} {{"
        for index in range(1, layers + 1):
            yield from layer(index, buffer, size)
        yield from (f"  return %out{layers} : {buffer}", "}")


TEN_LINES = """func.func @scale(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %a = arith.addi %x, %one : i32
  %b = arith.addi %a, %two : i32
  %c = arith.addi %one, %x : i32
  %d = arith.muli %b, %c : i32
  %dead = arith.muli %d, %d : i32
  return %d : i32
}"""


def generate(folder: Path) -> list[Path]:
    texts = {"ten_lines": TEN_LINES.splitlines(), "one_function": model(1, 2000), "many_functions": model(500, 4)}
    for name, lines in texts.items():
        (folder / f"{name}.mlir").write_text("".join(f"{line}\n" for line in lines))
    return [folder / f"{name}.mlir" for name in texts]
