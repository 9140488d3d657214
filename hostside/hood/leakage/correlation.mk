.PHONY: correlation leakage
leakage: correlation

# One BLAS thread a process, since the study has a process for each core.
correlation: setup ## Regenerate docs/correlation.md alone
	OMP_NUM_THREADS=1 $(PYTHON) -m hood.leakage.correlation_study
