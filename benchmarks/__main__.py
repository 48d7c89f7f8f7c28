"""Run every benchmark, each in a process of its own, and print their tables."""

import pkgutil
import subprocess
import sys

import benchmarks

failed = []
for module in pkgutil.iter_modules(benchmarks.__path__):
    if module.name not in ("__main__", "common"):
        print(f"## {module.name}\n", flush=True)
        if subprocess.call([sys.executable, "-m", f"benchmarks.{module.name}"]):
            failed.append(module.name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
