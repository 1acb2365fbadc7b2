"""Benchmarks of speed, memory and accuracy. Run one with `python -m benches.<name>`."""
