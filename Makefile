PYTHON ?= python3
BIN := .venv/bin
PEERS := benchmarks/peers

.PHONY: run test test-slow test-postgres test-long lint bench lock

run: .venv/ready
	@$(BIN)/lawspeaker serve

test: .venv/ready-dev
	$(BIN)/pytest -n 2 -m "not slow"

test-slow: .venv/ready-dev
	$(BIN)/pytest -n 2 -m slow

test-postgres: .venv/ready-dev
	.ci/with-postgres $(BIN)/pytest -n 2 tests/service tests/web/api tests/postgres tests/web/test_every_route.py

test-long: .venv/ready-dev
	LAWSPEAKER_KILLS=200 $(BIN)/pytest tests/service/test_durability.py
	LAWSPEAKER_KILLS=200 .ci/with-postgres $(BIN)/pytest tests/service/test_durability.py
	LAWSPEAKER_TWINS=20 $(BIN)/pytest -n 2 tests/secrecy
	for game in castle nomic nomopoly risk unicycle; do $(BIN)/lawspeaker simulate $$game --chaos --games 1000 || exit; done

lint: .venv/ready-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	LAWSPEAKER_HOME=.mypy_cache/home $(BIN)/mypy
	$(BIN)/lint-imports

# ROWS="bots idle" measures only those.
bench: .venv/ready-dev $(PEERS)/.venv/ready
	@$(BIN)/python -m compileall -q src
	@.ci/with-postgres $(BIN)/python benchmarks/targets.py $(ROWS)

$(PEERS)/.venv/ready: $(PEERS)/package.json $(PEERS)/requirements.txt
	@echo "Installing the peers ..."
	@cd $(PEERS) && npm install --no-package-lock --no-audit --no-fund --silent
	@$(PYTHON) -m venv $(PEERS)/.venv
	@$(PEERS)/.venv/bin/pip install --quiet --disable-pip-version-check --requirement $(PEERS)/requirements.txt
	@touch $@

# Pins the newest versions that pyproject.toml allows.
lock:
	rm -rf .venv && $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip freeze --exclude-editable > requirements.lock

.venv/ready: pyproject.toml requirements.lock
	@echo "Setting up .venv ..."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.lock --editable .
	@touch $@

.venv/ready-dev: .venv/ready
	@$(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.lock --editable '.[dev]'
	@touch $@
