# Shortcuts for tasks.py, which works without make.
PYTHON ?= python3

.PHONY: demo test lint bounds

demo test lint bounds:
	$(PYTHON) tasks.py $@
