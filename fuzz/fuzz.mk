# make fuzz [F='NAME...'] [SECONDS=N]    libFuzzer on each target in turn; see docs/maintaining.md

FUZZ_SOURCES = $(call sources_in,fuzz)
FUZZ_TARGETS = $(sort $(basename $(notdir $(wildcard fuzz/targets/*.c))))
FUZZ_FLAGS = -DFUZZ_TARGETS='$(patsubst %,X(%),$(FUZZ_TARGETS))'
FUZZ_OBJECTS = $(call objects,$(filter-out fuzz/fuzzer.c fuzz/replay.c cli/main.c, \
	$(FUZZ_SOURCES) $(COMMAND_SOURCES) $(LIBRARY_SOURCES) $(BUILD)/report_assets.c))
FUZZ_LIBS = $(call package_libs,$(COMMAND_PACKAGES)) \
	$(shell sed -n 's/^WRAP(\(.*\));/-Wl,--wrap=os_\1/p' fuzz/disk.c)

$(BUILD)/obj/fuzz/%.o: OWN_FLAGS = $(FUZZ_FLAGS)
$(BUILD)/obj/fuzz/fuzz.o: fuzz/targets

$(BUILD)/replay: $(BUILD)/obj/fuzz/replay.o $(FUZZ_OBJECTS)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(FUZZ_LIBS) -o $@

$(BUILD)/fuzzer: $(BUILD)/obj/fuzz/fuzzer.o $(FUZZ_OBJECTS)
	@echo "LD $@"
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(FUZZ_LIBS) -o $@

# Watching comparisons helps a fuzzer through a format. In geometry it only takes most of the time.
ifneq ($(findstring fuzzer,$(CFLAGS)),)
$(call objects,$(call sources_in,$(addprefix compile/,bundle maps))): \
	OWN_FLAGS = -fno-sanitize-coverage=trace-cmp
endif

test: $(BUILD)/replay

F ?= $(FUZZ_TARGETS)
SECONDS = 300

.PHONY: fuzz fuzzer
fuzzer:
	@tools/install-packages build fuzz
	@$(MAKE) $(BUILD)/fuzz/fuzzer $(BUILD)/fuzz/replay BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='-O1 -g -fno-omit-frame-pointer $(SANITIZERS) -fsanitize=fuzzer-no-link'

fuzz: fuzzer
	@fuzz/run $(BUILD)/fuzz $(SECONDS) $(F)
