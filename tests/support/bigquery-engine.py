"""Starts bqemulator without the two DuckDB extensions that it would download. No test has geography or Avro."""
from bqemulator.cli import main
from bqemulator.storage.engine import DuckDBEngine

for loader in ("_load_spatial", "_load_format_extensions"):
    assert hasattr(DuckDBEngine, loader)
    setattr(DuckDBEngine, loader, lambda self: None)
main()
