"""What to run: settings, links, data sets and saved runs."""
