# Benchmarks: `make bench B=NAME` builds bench/NAME/*.c and runs it. docs/performance.md has the method.

BENCHMARKS = crowd vm config json patrols route terrain areas lsp server run
BENCH_FLAGS = $(OS_FLAGS) $(call package_flags,muparser luajit libcjson)

# Rows of "context<TAB>expression"; those of the context "ambient" are used.
EXPRESSIONS ?= $(firstword $(wildcard ../shared/corpus/expressions/real.tsv) bench/vm/expressions.tsv)

# A checkout of CBA, for `lsp`, and for when ARMAKE names a binary.
CBA ?= ../shared/corpus/arma/cba

# Where OpenArena's .pk3 files are.
BASEOA ?= /usr/share/games/openarena/baseoa

# Another build of muster, such as the last release, for `run` to be timed beside.
OTHER_MUSTER ?=

crowd_LIBS = -lDetourCrowd -lDetour -lstdc++
vm_LIBS = $(call package_libs,muparser luajit) -ldl
vm_ARGUMENTS = $(EXPRESSIONS)
lsp_LIBS = $(call package_libs,libcjson)
lsp_ARGUMENTS = $(BUILD)/muster $(firstword $(wildcard $(CBA)) examples/two-addons)
json_LIBS = $(call package_libs,libcjson)
server_LIBS = $(call package_libs,libcjson)
server_ARGUMENTS = $(BUILD)/muster
config_ARGUMENTS = $(BUILD)/muster $(CBA)
terrain_ARGUMENTS = $(BUILD)/muster examples/heath/config.cpp
run_LIBS = $(call package_libs,libcjson)
run_ARGUMENTS = $(BUILD)/muster examples/all.scenario $(OTHER_MUSTER)
route_ARGUMENTS = $(BUILD)/muster $(BASEOA)
areas_ARGUMENTS = $(BUILD)/muster $(BASEOA)

.PHONY: bench bench-setup
bench-setup: | $(AFTER_SETUP)
	@tools/install-packages bench $(if $(filter route areas,$(B)),maps) >&2

$(BUILD)/obj/bench/%.o: OWN_FLAGS = $(BENCH_FLAGS)
$(call objects,$(wildcard bench/*.c bench/*/*.c)): | bench-setup

$(BUILD)/bench-crowd: $(BUILD)/obj/bench/crowd/detour.o
$(BUILD)/obj/bench/crowd/detour.o: bench/crowd/detour.cpp bench/crowd/detour.h | bench-setup
	@mkdir -p $(@D)
	@$(CXX) -std=c++17 -I. -Iinclude -Wall -Wextra $(CFLAGS) -c $< -o $@

.SECONDEXPANSION:
$(addprefix $(BUILD)/bench-,$(BENCHMARKS)): $(BUILD)/bench-%: \
		$$(call objects,$$(wildcard bench/*.c bench/$$*/*.c) $(LIBRARY_SOURCES))
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $($*_LIBS) $(call package_libs,$(LIBRARY_PACKAGES)) -o $@

# The build's chatter goes to standard error, so that standard output is only the rows.
bench:
ifeq ($(B),ports)
	@$(MAKE) $(BUILD)/muster web >&2
	@$(ESBUILD) bench/ports/engine.ts --platform=node --outfile=$(BUILD)/bench/engine.js
	@taskset --cpu-list 0 node $(BUILD)/bench/engine.js $(BUILD)/muster build/web/muster.wasm \
		$(firstword $(wildcard $(CBA)) examples/two-addons)
	@node bench/ports/keystroke.mjs
else
	$(if $(filter $(B),$(BENCHMARKS)),,$(error name a benchmark with B=: $(BENCHMARKS) ports))
	@$(MAKE) $(BUILD)/muster $(BUILD)/bench-$(B) >&2
	@mkdir -p $(BUILD)/bench
	@$(BUILD)/bench-$(B) $(BUILD)/bench $($(B)_ARGUMENTS)
endif
