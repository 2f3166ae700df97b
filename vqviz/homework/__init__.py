"""Sheets, checking and marking."""
