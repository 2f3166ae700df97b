"""The course as a static site. See docs/publishing.md."""
