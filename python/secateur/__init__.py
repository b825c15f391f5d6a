"""A fast optimiser for MLIR, LLVM IR and Paddle's PIR. Every function releases the GIL while it works."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Literal

from . import _native
from ._native import __version__

__all__ = ["Comparison", "Error", "Format", "__version__", "check", "optimize", "optimize_file"]

Format = Literal["mlir", "llvm", "ll", "pir", "json"]


class Error(Exception):
    """A program was refused, or a file could not be used. It prints as the command's diagnostic does."""

    def __init__(self, text: str, cause: str, file: str | None, line: int | None, column: int | None) -> None:
        super().__init__(text, cause, file, line, column)
        self.cause, self.file, self.line, self.column = cause, file, line, column

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True)
class Comparison:
    """What `check` found. It is true only if some function was run and none differed."""

    functions: int
    inputs: int
    skipped: list[tuple[str, str]]
    """Each function that could not be run, with the reason."""
    differences: list[str]
    """For each function that differs: the cause, the input and both outcomes."""

    def __bool__(self) -> bool:
        return self.functions > 0 and not self.differences


def optimize(text: str, passes: str | Sequence[str] = "-O", format: Format = "mlir") -> str:
    """Runs passes on a program's text.

    `passes` are flags (`"--canonicalize --cse"`) or a pipeline (`"func.func(cse)"`), and a mistake in them is a
    `ValueError`. Bad input raises `Error`.
    """
    return _native.optimize(text, _flags(passes), format)


def optimize_file(
    input: str | PathLike[str],
    output: str | PathLike[str],
    passes: str | Sequence[str] = "-O",
    format: Format | None = None,
) -> None:
    """The same for a file, whose extension gives its format. `output` may be `input`, and changes only on success."""
    _native.optimize_file(input, output, _flags(passes), format)


def check(before: str, after: str, format: Format = "mlir", seed: int = 0) -> Comparison:
    """Runs the public functions of two programs on the same inputs, to see whether `after` does what `before` does."""
    return Comparison(*_native.check(before, after, format, seed))


def _flags(passes: str | Sequence[str]) -> str:
    if isinstance(passes, str):
        return passes
    pairs = (flag.lstrip("-").partition("=") for flag in passes)
    return " ".join(f"--{name}={{{options}}}" for name, _, options in pairs)
