# make setup    install what is missing (Debian, Ubuntu)
# make          build/muster and the two libraries, static and shared
# make install, make uninstall, make dist, make deb    see docs/installing.md
# make windows, make web, make vscode, make release    the same page; they need more tools
# make demo     check, compile and run the example, and write its report
# make game     a small game on SDL2, which nothing else needs; `make test-game` plays it
# make test     the tests; `make sanitize` runs them under ASan and UBSan
# make lint     formatting, clang-tidy, strict warnings and the include rules
# make bench B=NAME    a benchmark beside its peers; docs/performance.md lists them
# make format, make docs    rewrite the sources' layout; docs/rules.md and the JSON Schemas
# make pictures    draw docs/images/ from the examples

VERSION := $(shell sed -n 's/.*define MUSTER_VERSION "\(.*\)"/\1/p' include/muster/runtime.h)
# The number in the sonames. Raise it in a release that changes the layout of a public struct.
ABI = 2

BUILD ?= build
# The folder of base/os/ to build with. packaging/ports/ sets it for Windows and WebAssembly.
SYSTEM = posix
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy
CHROMIUM ?= chromium
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(JOBS) --no-print-directory
endif

# Fused multiply-adds would make results differ from one machine to the next.
LANGUAGE = -std=c17 -ffp-contract=off -fno-math-errno -I. -Iinclude
WARNINGS = -Wall -Wextra
# One set of objects serves the command and both kinds of library.
LINKAGE = -fPIC -fvisibility=hidden -fno-semantic-interposition
OS_FLAGS = -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64

# Expanded only when used, so that `make setup` can install them first.
LIBRARY_PACKAGES = libconfig libpcre2-8 libmd libzip libpng libutf8proc expat
COMMAND_PACKAGES = $(LIBRARY_PACKAGES) libcjson
package_flags = $(shell $(PKG_CONFIG) --cflags $(1))
package_libs = $(shell $(PKG_CONFIG) --libs $(1)) -lm -pthread

LIBRARIES = muster muster-runtime
muster_LIBS = $(call package_libs,$(LIBRARY_PACKAGES))
muster-runtime_LIBS = -lm

sources_in = $(wildcard $(addsuffix /*.c,$(1)) $(addsuffix /*/*.c,$(1)) $(addsuffix /*/*/*.c,$(1)))
# No public function of the runtime reaches the scenario player.
RUNTIME_SOURCES = $(filter-out runtime/scenarios/%,$(call sources_in,runtime)) \
	$(wildcard eval/vm_*.c) eval/bytecode.c \
	$(addprefix base/,arena.c buffer.c bytes.c class_path.c map.c maths.c memory.c str.c vec.c)
OS_SOURCES = $(wildcard base/os/*.c base/os/$(SYSTEM)/*.c)
LIBRARY_SOURCES = $(wildcard base/*.c) $(OS_SOURCES) $(call sources_in,parser eval runtime compile validate project)
COMMAND_SOURCES = $(call sources_in,analysis output lsp cli)
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

# With `make setup test`, nothing may be built before the packages are there.
AFTER_SETUP = $(filter setup,$(MAKECMDGOALS))

.PHONY: all setup demo docs pictures clean
all: $(BUILD)/muster $(foreach name,$(LIBRARIES),$(BUILD)/lib$(name).a $(BUILD)/lib$(name).so.$(ABI))

setup:
	@tools/install-packages build test

$(BUILD)/obj/%.o: %.c Makefile | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(LINKAGE) $(call package_flags,$(COMMAND_PACKAGES)) \
		$(OWN_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/base/os/%.o: OWN_FLAGS = $(OS_FLAGS)

$(BUILD)/muster: $(call objects,$(COMMAND_SOURCES) $(LIBRARY_SOURCES))
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(call package_libs,$(COMMAND_PACKAGES)) -o $@

$(BUILD)/libmuster.a $(BUILD)/libmuster.so.$(ABI): $(call objects,$(LIBRARY_SOURCES))
$(BUILD)/libmuster-runtime.a $(BUILD)/libmuster-runtime.so.$(ABI): $(call objects,$(RUNTIME_SOURCES))

# libmuster holds a runtime of its own, and must call that one even if the other is loaded too.
$(BUILD)/lib%.so.$(ABI): packaging/exports.map
	@echo "LD $@"
	@$(CC) -shared -Wl,-soname,$(@F),--version-script=$<,-Bsymbolic-functions,--as-needed \
		$(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $($*_LIBS) -o $@

# An archive is one object in which only muster_* is global, so no name of ours meets a game's.
$(BUILD)/%.a:
	@echo "AR $@"
	@$(LD) -r $^ -o $(BUILD)/obj/$*.o
	@$(OBJCOPY) --localize-hidden $(BUILD)/obj/$*.o
	@rm -f $@ && $(AR) rcs $@ $(BUILD)/obj/$*.o

$(BUILD)/embed: $(BUILD)/obj/examples/embed.o $(BUILD)/libmuster-runtime.a
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ -lm -o $@

$(BUILD)/check_and_run: $(BUILD)/obj/examples/check_and_run.o $(BUILD)/libmuster.a
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(muster_LIBS) -o $@

# The tests of the manual run it.
test: $(BUILD)/check_and_run

demo: all
	$(BUILD)/muster check examples/all.scenario
	$(BUILD)/muster compile examples/all.scenario -o $(BUILD)/heath.mcb
	$(BUILD)/muster run examples/all.scenario --report $(BUILD)/report.html
	@echo "Open $(BUILD)/report.html in a browser to watch this run."

$(BUILD)/json-schema: $(call objects,tools/json_schema.c $(LIBRARY_SOURCES))
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(call package_libs,$(COMMAND_PACKAGES)) -o $@

docs: $(BUILD)/muster $(BUILD)/json-schema
	$(BUILD)/muster explain --format markdown > docs/rules.md
	for name in $$($(BUILD)/json-schema); do \
		$(BUILD)/json-schema $$name > grammars/$$name.schema.json || exit; done

# Chromium's sandbox cannot start as root, nor in most containers; the page is our own.
pictures: $(BUILD)/muster
	rm -f docs/images/halls.svg
	$(BUILD)/muster plot examples/halls.map -o docs/images/halls.svg
	$(BUILD)/muster run examples/all.scenario --report $(BUILD)/report.html >/dev/null
	$(CHROMIUM) --headless --no-sandbox --disable-gpu --disable-background-networking --log-level=3 \
		--host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=$(BUILD)/chromium --hide-scrollbars \
		--window-size=1360,912 --screenshot=docs/images/report.jpg $(abspath $(BUILD))/report.html

clean:
	rm -rf $(BUILD)

-include web/web.mk $(wildcard tests/*.mk tools/*.mk bench/*.mk packaging/*.mk fuzz/*.mk) packaging/ports/ports.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
