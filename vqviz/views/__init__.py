"""A run as something to see: player frames, sentences, charts and exports. No Streamlit."""
