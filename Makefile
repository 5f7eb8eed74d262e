PYTHON ?= python3
UV = .tools/bin/uv
BIN = .venv/bin
DEMO = STARPAGE_HOME=build/demo/home $(BIN)/starpage

export UV_PYTHON_DOWNLOADS = never
export AWS_EC2_METADATA_DISABLED = true

.PHONY: demo test lint lint-stack stack install install-dev

demo: install
	$(DEMO) library import examples/library --offline
	@# The example brief has planted errors, so the check must exit 1.
	$(DEMO) check examples/brief.md --offline --out build/demo; test $$? -eq 1

test: install-dev
	$(BIN)/pytest -n 2 --dist loadgroup

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-stack: install-dev
	$(BIN)/cfn-lint template.yaml
	for machine in statemachines/*.asl.json; do npx --yes asl-validator@4.0.0 --json-path $$machine || exit 1; done
	$(BIN)/python -m tools.packages check

stack: install-dev
	$(BIN)/python -m tools.stack

install: $(UV)
	$(UV) sync --locked --no-dev --inexact --quiet --python $(PYTHON)

install-dev: $(UV)
	$(UV) sync --locked --inexact --quiet --python $(PYTHON)

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv==0.14.0
