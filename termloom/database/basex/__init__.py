"""The back end that keeps a copy of each corpus on a BaseX server, and queries it there."""
