"""All that is there only for speed. The algorithm can be read without it."""
