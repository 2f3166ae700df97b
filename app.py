"""Start with `streamlit run app.py`."""

from vqviz.ui.app import main

main()
