"""Measurements of speed and quality. `python -m benchmarks` runs them all; docs/performance.md has the figures."""

import os

# As on the workers, and before NumPy loads: a baseline whose threads fight over the cores would flatter MADIS.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(variable, "1")
