# Shortcuts for tasks.py, which works without make.
PYTHON ?= python3

.PHONY: demo test lint bounds generate docs

demo test lint bounds generate docs:
	$(PYTHON) tasks.py $@
