"""The one glossary. Pages, the player and the published site all explain terms from it."""

import html
import re

# A term, as a pattern that covers its forms, and what it means.
TERMS = {
    "nearest-neighbour condition": "Each vector goes to its nearest codeword.",
    "centroid condition": "Each codeword is the mean of its cell.",
    "product quantisation": "Cutting a long vector into pieces, each with its own codebook.",
    "Shannon's bound": "The best quality that any coder can reach at a rate.",
    "spectral distortion": "The RMS gap between two spectral envelopes, in dB.",
    "entropy": "The fewest bits that an index could take, if common ones had shorter codes.",
    "pre-emphasis": "A filter that lifts a sound's high frequencies.",
    "rate": "The bits spent on each sample.",
    "correlation": "How closely one component follows another, from −1 to 1.",
    "residuals?": "The error that a first codebook leaves.",
    "palette": "A codebook of colours.",
    "squared error": "The sum of squared differences between a vector and its codeword.",
    "vectors?": "A list of numbers: a point, a block of pixels or a frame of sound.",
    "codewords?": "A stand-in for all the vectors nearest to it. A file stores only its number.",
    "codebooks?": "The list of all the codewords.",
    "(?:Voronoi )?cells?": "The region nearest to one codeword, and the vectors in it.",
    "centroids?": "The mean of a cell's vectors: the best place for its codeword.",
    "partition": "Giving every vector to its nearest codeword.",
    "distortion": "The squared distance from a vector to its codeword, averaged over the vectors.",
    "distances?": "A sum of squared differences. It costs one multiplication for each component.",
    "components?": "One of the numbers in a vector.",
    "dimensions?": "How many numbers a vector has.",
    "index|indices": "A codeword's number. It is stored in place of the vector.",
    "iterations?": "One round of training: a partition, then each codeword moves to its centroid.",
    "pass(?:es)?": "One search for the nearest codeword of every vector.",
    "splits?|splitting": "Replacing a codeword by two that lie a small step δ either side of it.",
    "LBG": "Linde, Buzo and Gray's way to train a codebook: split, then iterate.",
    "Lloyd(?:'s)?|k-means(?!\\+)": "Another name for LBG's partition and centroids by turns.",
    "k-means\\+\\+": "A random start that favours vectors far from one another.",
    "full search": "Measuring the distance from every vector to every codeword.",
    "pruning": "Skipping work that cannot change which codeword is nearest.",
    "TIE": "Triangle-inequality elimination: a codeword that is over twice as far from the"
    " vector's own codeword as the vector is cannot be nearest, so it is skipped.",
    "PDE": "Partial distortion elimination: a distance is abandoned once its running sum passes"
    " the best so far.",
    "fixed": "A codeword that did not move in the last update. If it lost then, and the vector's"
    " own codeword is no farther now, it loses again and can be skipped.",
    "changing": "A codeword that moved in the last update.",
    "Kim–Kang": "The fixed-codeword rule as Kim and Kang published it. It skips more, and can"
    " change the result.",
    "table": "The distances between all pairs of codewords, which TIE needs anew in each pass.",
    "spacings?": "The squared distance between two codewords.",
    "running sums?": "A distance so far, after some of its components.",
    "multiplications?": "How work is counted here: one for each squared difference.",
    "overhead": "Work that a rule needs before it can save any, such as TIE's table.",
    "tolerance": "Training stops once an iteration lowers the distortion by less than this.",
    "re-seeded": "Moved onto a vector, because its cell was empty.",
    "local optimum": "A codebook that no iteration improves, though a better one exists.",
    "escape": "Leaving a local optimum, by moving the least useful codewords to the worst cells.",
    "lockstep": "Two runs side by side, pass for pass.",
    "blocks?": "A small tile of pixels, taken as one vector.",
    "reconstruction": "The image with each block replaced by its codeword.",
    "bit/pixel|bits? per pixel": "The size of the coded image. An uncoded grey one takes 8.",
    "MSE": "Mean squared error: the squared difference from the original, for one pixel.",
    "PSNR": "Peak signal-to-noise ratio: an image's quality in dB. Higher is better.",
    "SNR": "Signal-to-noise ratio: the signal's power over the error's, in dB. Higher is better.",
    "dB": "Decibels. A gain of 3 dB halves the squared error.",
    "frames?": "20 ms of sound, taken as one vector of 13 cepstra.",
    "cepstra": "13 numbers that describe a frame's spectral envelope.",
    "(?:spectral )?envelopes?": "The outline of a sound's spectrum, as the mouth shapes it.",
    "spectrogram": "Loudness by time and frequency. Darker is louder.",
    "LPC": "Linear prediction: the envelope, found by predicting a sample from earlier ones.",
    "projection": "A flat view of vectors with more than two components. It shortens distances.",
    "scalar quantisers?": "It rounds each component by itself, so its cells form a grid.",
    "tree-structured": "Searched by a chain of two-way choices, which can miss the nearest.",
    "two-stage": "A coarse codebook, and a second one for the error that the first leaves.",
}
MEANINGS = list(TERMS.values())
# Group k + 1 is term k. The player runs the same pattern.
PATTERN = r"\b(?:" + "|".join(f"({term})" for term in TERMS) + r")(?![\w-])"
NOT_TERMS = ("tie", "Tie", "Table")  # a draw, and a paper's table
_LEFT_ALONE = r"\$\$.*?\$\$|\$[^$\n]+\$|```.*?```|`[^`]*`|\]\([^)<]*\)|https?://[^\s<]+|\\."


def explained(markdown: str) -> str:
    """Markdown in which each term explains itself where it first appears.

    Render it with HTML allowed: any HTML that it held before has become text.
    """
    seen: set[int] = set()

    def mark(match: re.Match[str]) -> str:
        if match[0] == "<":
            return "&lt;"
        if not match.lastindex or match.lastindex in seen or match[0] in NOT_TERMS:
            return match[0]
        seen.add(match.lastindex)
        meaning = html.escape(MEANINGS[match.lastindex - 1])
        return f'<dfn tabindex="0" data-meaning="{meaning}">{match[0]}</dfn>'

    return re.sub(f"{_LEFT_ALONE}|<|{PATTERN}", mark, markdown, flags=re.DOTALL | re.IGNORECASE)
