"""Each module here is one part of the benchmark, found by its name.

It has one function, `measure(bench: Bench) -> Iterable[Measurement]`.
"""
