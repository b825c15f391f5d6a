"""Runs every `sh` and `python` block of the README and the manual, in a scratch folder that has the examples.

Blocks marked `text` are for show. Rust blocks are tested by `cargo test`.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RUNNERS = {"sh": ["bash", "-euo", "pipefail", "-c"], "python": [sys.executable, "-c"]}


def main() -> int:
    environment = {**os.environ, "PATH": f"{ROOT / 'target/release'}:{os.environ['PATH']}"}
    passed = failed = 0
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        text = page.read_text()
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
            if not (page.parent / target).exists():
                print(f"{page.name}: the link to {target} is broken")
                failed += 1
        with tempfile.TemporaryDirectory() as scratch:
            (Path(scratch) / "examples").symlink_to(ROOT / "examples")
            for language, code in re.findall(r"^```(sh|python)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
                folder = ROOT if code.startswith("cargo") else scratch
                command = [*RUNNERS[language], code]
                done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
                passed, failed = passed + (done.returncode == 0), failed + (done.returncode != 0)
                if done.returncode != 0:
                    print(f"{page.name}:\n{code}{done.stderr}")
    print(f"docs: {passed} passed, {failed} failed")
    return int(failed > 0 or passed == 0)


if __name__ == "__main__":
    sys.exit(main())
