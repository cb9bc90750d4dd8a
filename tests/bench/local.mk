# Each benchmark is a folder with a run.sh, which builds it with the product as it is installed.
BENCHMARKS = launch steady scale parallel schedule check cores vector cube high-level pipes lint reuse \
	torch

EXTRA_DIST += \
	tests/bench/common.sh \
	tests/bench/measure.c \
	tests/bench/measure.h \
	$(BENCHMARKS:%=tests/bench/%)

.PHONY: bench
bench: stage.stamp
	@$(AM_TESTS_ENVIRONMENT) BENCHMARKS='$(BENCHMARKS)' \
	    bash $(srcdir)/tests/bench/run.sh $(BENCH)
EXTRA_DIST += tests/bench/run.sh
