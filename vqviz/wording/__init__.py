"""Numbers, labels, narration and colours, each written once."""
