"""Word files, PDFs and workbooks, each through its library."""
