"""Toy sets, tables, images and speech: to vectors and back."""
