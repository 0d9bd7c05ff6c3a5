# Shortcuts for tasks.py, which works without make.
PYTHON ?= python3

.PHONY: demo quick test lint bounds generate docs

demo quick test lint bounds generate docs:
	$(PYTHON) tasks.py $@
