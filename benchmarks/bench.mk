# The benchmark page. Results are cached under $(BUILD)/bench, by the hash of the code that ran.

.PHONY: bench bench-program
bench: setup ## Regenerate docs/benchmarks.md and benchmarks/results
	$(PYTHON) -m hood.bench

# A program with only what the symbols in ROOTS need, for its size.
bench-program: $(ARM_LIBRARY)
	@$(HARNESS_LINK) $(ALL_INCLUDES) -DDEGREE=$(DEGREE) benchmarks/cases/buffers.c $< \
	    -Wl,--gc-sections $(ROOTS:%=-Wl,--require-defined=%) -o '$(OUT)'
