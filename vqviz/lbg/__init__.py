"""Vectors in, a recorded run out. Start reading at train.py, then search.py."""
