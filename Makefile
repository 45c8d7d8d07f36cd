# Every target builds the environment first if it is missing. tr lets the script have CRLF ends.
RUN := sh -c "$$(tr -d '\r' < scripts/env.sh)" scripts/env.sh

.PHONY: site slides preview lint check test bench publish

site:
	@$(RUN) gru-lecture render

slides:
	@$(RUN) gru-lecture render --slides

preview:
	@$(RUN) gru-lecture preview

lint:
	@$(RUN) ruff check .
	@$(RUN) ruff format --check .
	@$(RUN) python scripts/lint.py

# The types are checked while the tests run.
check: lint
	@$(RUN) sh -c 'mypy & pytest -q -m "not slow"; tests=$$?; wait $$! && exit $$tests'

test: lint
	@$(RUN) sh -c 'mypy & pytest -n 2 --dist loadfile; tests=$$?; wait $$! && exit $$tests'

bench:
	@$(RUN) python tests/benchmark.py

publish:
	@$(RUN) gru-lecture publish
