PYTHON ?= python3
CORES ?= all
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: all setup setup-slurm test test-oldest lint bench gallery pin

all: setup
	$(BIN)/snakemake --cores $(CORES)

setup: .venv/.ready

.venv/.ready: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("riddlewalk needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(INSTALL) -e '.[dev]'
	$(BIN)/python -m compileall -q workflow
	touch $@

setup-slurm: setup
	$(INSTALL) -e '.[slurm]'

test: setup
	$(BIN)/pytest -n 2 --dist worksteal

# In a second environment, with each direct dependency at the lowest version that pyproject.toml allows.
test-oldest: setup
	$(BIN)/python -m venv .venv/oldest
	.venv/oldest/bin/python -m pip install --quiet --disable-pip-version-check -e . pytest hypothesis \
		$$(sed -nE '/^dependencies/,/^]/s/^ *"([a-z0-9-]+)>=([0-9.]+).*/\1==\2/p' pyproject.toml)
	.venv/oldest/bin/pytest tests/oldest.py tests/chance/test_intervals.py

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/snakefmt --check Snakefile workflow/rules

# monaco gets an environment of its own, since it needs an older psutil than constraints.txt has.
.venv/monaco/.ready: | setup
	$(BIN)/python -m venv .venv/monaco
	.venv/monaco/bin/python -m pip install --quiet --disable-pip-version-check monaco==0.23.0
	touch $@

bench: setup .venv/monaco/.ready
	$(INSTALL) -e '.[bench]'
	$(BIN)/python -m benchmarks $(ONLY)

# Redraws the pictures in docs/figures from the default config and the examples, and
# writes docs/columns.md.
gallery: setup
	$(BIN)/python docs/gallery.py
	$(BIN)/python docs/graph.py
	$(BIN)/python docs/columns.py

# Moves every pinned version to the newest that works with Python 3.11. Needs uv.
pin:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --upgrade \
		--no-header --no-annotate --quiet -o constraints.txt
