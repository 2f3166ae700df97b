"""What the browser gets in order to draw a run. The JavaScript is in web/."""
