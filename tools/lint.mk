# make lint, make format

SOURCES = $(LIBRARY_SOURCES) $(COMMAND_SOURCES) $(call sources_in,fuzz) $(wildcard examples/*.c examples/*/*.c tools/*.c)
BENCH_SOURCES = $(wildcard bench/*.c bench/*/*.c)
ALL_SOURCES = $(SOURCES) $(TEST_SOURCES) $(BENCH_SOURCES)
PORT_SOURCES = $(wildcard base/os/windows/*.c base/os/web/*.c web/engine/*.c)
ALL_HEADERS = $(wildcard $(addsuffix *.h,$(sort $(dir $(ALL_SOURCES) $(PORT_SOURCES)) include/muster/)))

STRICT_WARNINGS = -Wall -Wextra -Wconversion -Wpedantic -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wdouble-promotion -Wformat=2 -Wvla -Wundef -Werror

.PHONY: lint lint-setup lint-ports lint-ports-setup format
lint-setup: | $(AFTER_SETUP)
	@tools/install-packages build test lint bench game

lint: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(ALL_SOURCES)) | lint-setup
	@clang-format --dry-run --Werror $(ALL_SOURCES) $(PORT_SOURCES) $(ALL_HEADERS)
	@tools/check-includes
	@$(MAKE) BUILD=$(BUILD)/strict WARNINGS='$(STRICT_WARNINGS)' \
		$(patsubst %.c,$(BUILD)/strict/obj/%.o,$(SOURCES) $(BENCH_SOURCES)) > /dev/null
	@echo "lint: clean"

# It needs the ports' compilers for their headers. `make windows web` has the strict warnings.
lint-ports: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(PORT_SOURCES))
$(patsubst %.c,$(BUILD)/tidy/%.ok,$(PORT_SOURCES)): | lint-ports-setup
lint-ports-setup: | lint-setup
	@tools/install-packages windows web

WEB_TARGET = --target=wasm32-unknown-emscripten --sysroot=/usr/share/emscripten/cache/sysroot
$(BUILD)/tidy/base/os/posix/%.ok: OWN_FLAGS = $(OS_FLAGS)
$(BUILD)/tidy/base/os/windows/%.ok: OWN_FLAGS = --target=x86_64-w64-mingw32 --sysroot=/usr/x86_64-w64-mingw32
$(BUILD)/tidy/base/os/web/%.ok $(BUILD)/tidy/web/%.ok: OWN_FLAGS = $(OS_FLAGS) $(WEB_TARGET) -idirafter /usr/include
$(BUILD)/tidy/tests/%.ok: OWN_FLAGS = $(TEST_FLAGS)
$(BUILD)/tidy/bench/%.ok: OWN_FLAGS = $(BENCH_FLAGS)
$(BUILD)/tidy/fuzz/%.ok: OWN_FLAGS = $(FUZZ_FLAGS)
$(BUILD)/tidy/%.ok: %.c .clang-tidy $(ALL_HEADERS) | lint-setup
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LANGUAGE) $(call package_flags,$(COMMAND_PACKAGES)) $(OWN_FLAGS) \
		> $@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

format:
	@clang-format -i $(ALL_SOURCES) $(PORT_SOURCES) $(ALL_HEADERS)
