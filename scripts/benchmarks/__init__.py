"""The jobs of `benchmark.py`. Each works in the current folder and yields its report."""
