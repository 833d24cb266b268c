PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --constraint constraints.txt --progress-bar off --quiet

.PHONY: run test check web constraints

run: .venv/.run
	$(BIN)/dianji serve $(ARGS)

# Model downloads run at a low priority, and would starve beside tests at the usual one.
test: .venv/.dev
	nice -n 10 $(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

check: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Needs Node 20.19 or newer. The result is committed, so running Dianji does not.
web: .venv/.run web/node_modules/.package-lock.json
	cd web && npm run api && npm run check && npm run build

# Pins the newest versions that pyproject.toml allows, for every system.
constraints: .venv/.dev
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --upgrade \
		--no-header --no-annotate --quiet --output-file constraints.txt

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Dianji needs Python 3.11 or newer. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.run: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	@echo "Installing into .venv. This takes a minute or two, once."
	$(INSTALL) --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	@echo "Installing into .venv, with the test tools. This takes a minute or two, once."
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.run

web/node_modules/.package-lock.json: web/package-lock.json
	cd web && npm ci
