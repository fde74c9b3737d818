"""The code behind scripts/benchmark and scripts/sklearn_peers.py."""
