"""The installed module. Run with `python -m unittest discover python/tests`."""

import multiprocessing
import pickle
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import secateur

EXAMPLES = Path(__file__).parents[2] / "examples"
ADD = "func.func @f(%x: i8) -> i8 {\n  %k = arith.constant 0 : i8\n  %y = arith.addi %x, %k : i8\n  return %y : i8\n}"


def command(*args):
    return subprocess.run([sys.executable, "-m", "secateur", *args], capture_output=True, text=True, check=False)


class Module(unittest.TestCase):
    def test_text_files_and_the_command_agree_in_every_format(self):
        samples = [path for path in EXAMPLES.iterdir() if path.suffix in (".mlir", ".ll", ".json")]
        self.assertEqual({path.suffix for path in samples}, {".mlir", ".ll", ".json"})
        for path in samples:
            with self.subTest(path.name), tempfile.TemporaryDirectory() as folder:
                wanted, output = command(path, "-O").stdout, Path(folder) / "é out"
                secateur.optimize_file(path, output)
                self.assertEqual(output.read_text(), wanted)
                self.assertEqual(secateur.optimize(path.read_text(), format=path.suffix[1:]), wanted)

    def test_passes_are_flags_lists_or_pipelines(self):
        self.assertIn("addi", secateur.optimize(ADD, ""))
        for passes in ("--cse --canonicalize", ["canonicalize=top-down=0 max-iterations=2"], "func.func(canonicalize)"):
            self.assertNotIn("addi", secateur.optimize(ADD, passes))
        with self.assertRaisesRegex(ValueError, "did you mean 'cse'"):
            secateur.optimize(ADD, "--csee")

    def test_errors_carry_their_place(self):
        with self.assertRaises(secateur.Error) as raised:
            secateur.optimize(ADD.replace("return %y", "return %z"))
        error = pickle.loads(pickle.dumps(raised.exception))
        self.assertEqual((error.line, error.column), (4, 10))
        self.assertIn("<text>:4:10: error: the value '%z'", str(error))
        self.assertEqual(command("absent.mlir").returncode, 1)

    def test_check_is_true_only_on_evidence(self):
        self.assertTrue(secateur.check(ADD, secateur.optimize(ADD)))
        self.assertIn("@f differs", secateur.check(ADD, ADD.replace("constant 0", "constant 1")).differences[0])
        self.assertFalse(secateur.check("", ""))

    def test_a_forked_child_can_optimise(self):
        large = "\n".join(ADD.replace("@f", f"@f{number}") for number in range(5000))
        wanted = secateur.optimize(large)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            self.assertEqual(pool.apply_async(secateur.optimize, [large]).get(timeout=60), wanted)
