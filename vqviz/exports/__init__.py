"""A run as files: CSV, pictures and web pages."""
