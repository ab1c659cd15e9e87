name: Try the newest libraries, and build the PDF

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Drop the pins, keeping only the bounds in pyproject.toml
        run: |
          echo '-e .[book]' > requirements.txt
          sed -i 's/==.*//' tests/requirements.txt
      - run: make book test

  # With the pins, as a reader builds it.
  pdf:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Install LaTeX
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends latexmk texlive-luatex \
            texlive-latex-extra texlive-fonts-recommended fonts-texgyre fonts-dejavu
      - run: make pdf
      - uses: actions/upload-artifact@v4
        with:
          name: book
          path: _build/latex/book.pdf
          if-no-files-found: error
