"""`python -m benchmarks [NAME ...]` runs the named benchmarks, or else the speed one."""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path

NAMES = sorted(
    path.stem
    for path in Path(__file__).parent.glob("*.py")
    if "\ndef main(" in path.read_text("utf-8")
    if path.stem != "__main__"
)

if __name__ == "__main__":
    chosen = NAMES if sys.argv[1:] == ["all"] else sys.argv[1:] or ["speed"]
    if unknown := [name for name in chosen if name not in NAMES]:
        sys.exit(f"There is no benchmark {unknown[0]}; choose from {', '.join(NAMES)} or all.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    del sys.argv[1:]
    for name in chosen:
        print(f"\n== {name} ==", flush=True)
        import_module(f"benchmarks.{name}").main()
