"""Lesson text, questions and the published site."""
