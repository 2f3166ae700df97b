"""Figures as published. Operations are multiplications, additions and comparisons per vector.

Chen & Hsieh, "Fast algorithm for VQ codebook design", IEE Proceedings I 138, 357–362, 1991:
the 512×512 Lena image in 4×4 blocks.
Kim & Kang, "Fast LBG Algorithm to Reduce the Computational Complexity", 2005: private speech.
"""

TABLE_1 = {
    4: (33.9, 63.6, 4.1),
    8: (36.6, 66.1, 7.2),
    16: (44.6, 73.2, 16.1),
    32: (63.9, 90.5, 38.1),
    64: (101.8, 125.2, 85.8),
    128: (160.4, 182.5, 200.4),
    256: (251.1, 285.7, 720.6),
    512: (437.4, 547.6, 4391.3),
}
TABLE_2 = {1: 242.0, 2: 0.44, 3: 0.38, 4: 0.23, 5: 0.17}
TABLE_3_TIE = {
    1: (256.0, 496.0, 533.0),
    2: (248.9, 482.3, 544.4),
    3: (242.8, 470.5, 554.6),
    4: (239.2, 463.4, 563.8),
    5: (236.5, 458.2, 572.2),
}
TABLE_3_TIE_PDE = {
    1: (136.5, 168.4, 608.7),
    2: (140.7, 188.3, 610.4),
    3: (145.2, 207.6, 611.9),
    4: (150.3, 225.5, 614.6),
    5: (154.9, 240.8, 617.9),
}
TABLE_3_FULL = (4096, 7936, 255)
TABLE_4A = {
    64: (312.8, 480.6, 152.3),
    128: (473.2, 663.1, 352.7),
    256: (724.3, 948.8, 1073.3),
    512: (1161.8, 1496.3, 5464.6),
}
TABLE_4B = {
    64: (55.7, 66.5, 50.5),
    128: (81.6, 95.8, 129.4),
    256: (136.5, 168.4, 608.7),
    512: (274.0, 389.0, 4223.0),
}
TABLE_5 = {
    "Splitting": (724.3, 957.7, 1073.3),
    "LBG, 18 iterations": (2457.1, 3048.6, 10955.8),
    "Total": (3181.5, 4006.4, 12029.1),
}
TIE_CUTS_PERCENT = 94.9  # the mean of their Figure 3a, from Table 2
PDE_COMPONENTS = 8  # "about one half" of 16, in their account of Figure 2

KIM_KANG_SAVING_PERCENT = 43.77
KIM_KANG_FIRST_FIXED = (10, 15)
