# make coverage: the share of the source's lines that the tests run. Too small a share fails it.

LEAST_COVERAGE = 90
COVERAGE_BUILD = $(BUILD)/coverage

# The sweeps of allocations are slow and add few lines. The tests of a full disk would cut short the
# files that hold the counts.
COVERED_TESTS = !(memory_*|outputs)/*

.PHONY: coverage
coverage:
	@mkdir -p $(COVERAGE_BUILD) && find $(COVERAGE_BUILD) -name '*.gcda' -delete
	@$(MAKE) test BUILD=$(COVERAGE_BUILD) CFLAGS=--coverage COUNTS_LINES=yes T='$(COVERED_TESTS)'
	@tools/coverage-report $(LEAST_COVERAGE) $(COVERAGE_BUILD)/missed.txt \
		$(patsubst %.c,$(COVERAGE_BUILD)/obj/%.o,$(LIBRARY_SOURCES) $(COMMAND_SOURCES))

# Only where the property tests spend their time does optimising pay. Tests count no lines.
ifdef COUNTS_LINES
$(BUILD)/obj/runtime/%.o $(BUILD)/obj/base/%.o: override CFLAGS += -O1
$(BUILD)/obj/compile/maps/navigation/nav_landmarks.o: override CFLAGS += -O2
$(BUILD)/obj/tests/%.o: override CFLAGS = -O0
endif
