PYTHON ?= python3
BIN := .venv/bin
FLOOR := tools/browser-floor

# The tests start hundreds of processes, and each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run lan test lint format reference pictures bench soak app test-platforms

run: .venv/.installed
	$(BIN)/warptable serve $(ARGS)

lan: .venv/.installed
	$(BIN)/warptable serve --lan $(ARGS)

test: .venv/.installed-dev
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

lint: .venv/.installed-dev $(FLOOR)/node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node --test --test-reporter=dot $(FLOOR)/problems.test.js
	node $(FLOOR)/check.js src examples

format: .venv/.installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

reference: .venv/.installed-dev
	$(BIN)/python -m tools.reference

pictures: .venv/.installed-dev
	$(BIN)/pytest tests/browser/pictures.py

bench: .venv/.installed-dev
	for part in engine lab server start growth maps clubs transfers; do $(BIN)/python -m benchmarks.$$part || exit; done

soak: .venv/.installed-dev
	$(BIN)/python -m benchmarks.soak $(ARGS)

# An environment of its own keeps the development tools out of the download.
app:
	$(PYTHON) -m venv build/app-venv
	build/app-venv/bin/pip install --quiet '.[app]'
	build/app-venv/bin/python packaging/build.py

test-platforms: .venv/.installed-dev app
	$(BIN)/pip install --quiet --editable '.[platforms]'
	tests/platforms/install.sh
	tests/platforms/run.sh $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Warptable needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	touch $@ .venv/.installed

$(FLOOR)/node_modules/.installed: $(FLOOR)/package.json
	@command -v npm >/dev/null || { echo "make lint needs Node 20 or later, with npm."; exit 1; }
	cd $(FLOOR) && npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error
	touch $@
