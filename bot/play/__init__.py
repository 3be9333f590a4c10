"""Run a round: probe, sweep, repeat, finish."""
