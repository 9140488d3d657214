# Set-up on a fresh machine: system packages, then a Python environment. SETUP=no skips both.

VENV   ?= .venv
SETUP  ?= yes
PYTHON := $(VENV)/bin/python
export PYTHONPATH := $(CURDIR)/hostside

.PHONY: setup setup-demo
setup: ## Install all that the tests need
	@test '$(SETUP)' = no || sh hostside/setup.sh test '$(VENV)'

setup-demo:
	@test '$(SETUP)' = no || sh hostside/setup.sh demo '$(VENV)'
