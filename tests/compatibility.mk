# The program that was written for version 1, against today's headers and shared library.

test: $(BUILD)/program-v1

$(BUILD)/program-v1: $(wildcard tests/compatibility/v1/*.c include/muster/*.h) $(BUILD)/libmuster.so.$(ABI)
	@echo "LD $@"
	@$(CC) -std=c11 $(WARNINGS) -Iinclude $(CFLAGS) $(LDFLAGS) $(filter-out %.h,$^) -lm -Wl,-rpath,'$$ORIGIN' -o $@
