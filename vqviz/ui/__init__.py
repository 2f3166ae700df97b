"""The Streamlit pages. They lay things out; nothing is worked out here."""
