"""Termloom: documents in, a reviewed termbase out. The Python API is `termloom.workspace`."""

__version__ = "0.1.0"
