"""Check my LBG: a program is judged by the definition of LBG, whatever its recipe."""
