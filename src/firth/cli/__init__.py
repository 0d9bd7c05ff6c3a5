"""The command line: parse, call the library, render.

Commands import the library inside their bodies, so that `--help` loads none of it.
"""
