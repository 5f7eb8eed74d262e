"""PDF, DOCX, Markdown and text, each read into one Document."""
