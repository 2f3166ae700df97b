"""How much vqviz takes in. Past a limit comes a refusal, before the memory is taken."""

MAX_FILE_BYTES = 100 * 2**20
MAX_PRINTED_BYTES = 10 * 2**20  # of an array in brackets
MAX_PIXELS = 64_000_000
MAX_VECTORS = 5_000_000
MAX_DIMENSION = 256
MAX_CELLS = 52_000_000  # of one table
MAX_CODEWORDS = 4096
MAX_MINUTES = 30  # of one recording
MAX_RATE = 384_000  # Hz
MAX_FULL_LENGTH_RATE = 96_000  # above it, a recording must be shorter in proportion
