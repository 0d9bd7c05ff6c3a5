name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python tasks.py demo
      # It comes first, so that it runs with only its own packages.
      - run: python tasks.py quick
      - run: python tasks.py test
      - if: runner.os == 'Linux' && matrix.python == '3.11'
        run: python tasks.py lint && python tasks.py bounds
