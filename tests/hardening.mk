# What tests/hardening needs of the build, and `make tsan`.

# sweep.c stands between these and their callers, so that each request can be refused.
SWEPT = arena_zeroed arena_copy arena_string arena_format arena_vformat vec_grow \
	memory_resize memory_zeroed os_run_parallel
$(BUILD)/tests: override LDFLAGS += $(foreach name,$(SWEPT),-Wl,--wrap=$(name))

# The sweeps run the command thousands of times, which is quick only within one process.
$(BUILD)/tests: $(BUILD)/obj/cli/main-renamed.o
$(BUILD)/obj/cli/main-renamed.o: $(BUILD)/obj/cli/main.o
	@$(OBJCOPY) --redefine-sym main=command_main $< $@

.PHONY: tsan
tsan:
	@$(MAKE) $(BUILD)/tsan/muster BUILD=$(BUILD)/tsan CFLAGS='-O1 -g -fsanitize=thread'
	@tools/check-threads $(BUILD)/tsan/muster
