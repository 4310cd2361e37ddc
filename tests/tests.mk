# The tests. `make test T='expr*/*'` runs those that match.

TEST_SOURCES = $(wildcard tests/*/*.c)
TEST_FLAGS = $(OS_FLAGS) -D_XOPEN_SOURCE=700 $(call package_flags,criterion) \
	-DSOURCE_FOLDER='"$(CURDIR)"' -DBUILD_FOLDER='"$(abspath $(BUILD))"'

$(BUILD)/obj/tests/%.o: OWN_FLAGS = $(TEST_FLAGS)

$(BUILD)/tests: $(call objects,$(TEST_SOURCES) $(filter-out cli/main.c,$(COMMAND_SOURCES)) $(LIBRARY_SOURCES))
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(call package_libs,criterion $(COMMAND_PACKAGES)) -o $@

.PHONY: test sanitize
test: all $(BUILD)/tests $(BUILD)/embed $(BUILD)/json-schema
	@$(BUILD)/tests $(if $(T),--filter '$(T)')

# By default Criterion lets a leak or undefined behaviour pass. Aborting is what fails the run.
SANITIZERS = -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
sanitize:
	@ASAN_OPTIONS=abort_on_error=1:detect_leaks=1 UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1 \
		$(MAKE) test BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g -fno-omit-frame-pointer $(SANITIZERS)'
