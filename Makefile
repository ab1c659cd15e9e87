PYTHON ?= python3
BIN := .venv/bin
BUILD := $(BIN)/jupyter-book build . --warningiserror --nitpick --keep-going
SITE := _build/html/.complete
SOURCES := _config.yml _toc.yml $(shell find chapters exercises solutions scripts src \
	-type f -not -path '*/__pycache__/*' -not -path '*/.ipynb_checkpoints/*')
CHROMIUM := $(shell command -v chromium || command -v chromium-browser || command -v google-chrome)

# The work is many small matrices, and parallel kernels would fight over BLAS threads.
export OMP_NUM_THREADS := 1

.PHONY: book preview pdf notebooks test lint bench pins clean

# --all, because Sphinx notices neither a change in src/ nor an old broken reference.
book $(SITE): .venv/.book $(SOURCES)
	$(BUILD) --all
	touch $(SITE)

preview: .venv/.book
	$(BUILD)

pdf: .venv/.book
	$(BUILD) --all --builder pdflatex

notebooks: .venv/.test
	$(BIN)/python -m scripts.format_cells $(PAGES)
	$(BIN)/python -m scripts.notebooks $(PAGES)

# The browser tests read the built site, so it is built first where they can run.
test: .venv/.test $(if $(CHROMIUM),$(SITE))
	CHROMIUM=$(CHROMIUM) $(BIN)/pytest -n auto --dist loadscope --nbval \
		--nbval-current-env tests src chapters solutions exercises

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.test
	$(BIN)/pip install --quiet -r benchmarks/requirements.txt
	$(BIN)/python -m benchmarks $(JOBS)

pins:
	uv pip compile --quiet --upgrade --universal --python-version 3.11 --no-annotate \
		--fork-strategy fewest --prerelease disallow \
		--custom-compile-command 'make pins' --extra book pyproject.toml -o requirements.txt
	echo '-e .' >> requirements.txt

clean:
	rm -rf _build

.venv/.book: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/.test: .venv/.book tests/requirements.txt
	$(BIN)/pip install --quiet -r requirements.txt -r tests/requirements.txt
	touch $@
