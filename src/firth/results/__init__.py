"""What questions return: rows, named tables, and their forms as text, HTML, JSON and CSV."""
