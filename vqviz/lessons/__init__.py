"""Lesson text, questions, worksheets and marking. No Streamlit."""
