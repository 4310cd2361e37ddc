# make windows, make web. Each calls this Makefile again, with another SYSTEM and compiler.

include packaging/ports/libraries.mk

MINGW = x86_64-w64-mingw32-
PORT_OBJECTS = $(call objects,$(COMMAND_SOURCES) $(LIBRARY_SOURCES) $(BUILD)/report_assets.c) $(BUILD)/ported/all.lib

.PHONY: windows windows-binaries wasm

# Windows

# gcc cannot align the stack for AVX on Windows, so no move may count on that. MinGW's isnan sets
# off the warning about conversions.
windows-binaries: $(SOURCES_FOLDER)/THIRD-PARTY.txt
	@tools/install-packages windows
	@$(MAKE) build/windows/muster.exe build/windows/muster-runtime.dll BUILD=build/windows SYSTEM=windows \
		CC=$(MINGW)gcc AR=$(MINGW)ar LINKAGE= OS_FLAGS= \
		WARNINGS='$(STRICT_WARNINGS) -Wno-float-conversion' CFLAGS='-O2 -Wa,-muse-unaligned-vector-move'

# Without a time stamp, the same source gives the same bytes.
MINGW_LINK = $(CC) -s -static -Wl,--no-insert-timestamp,--dynamicbase,--nxcompat

$(BUILD)/muster.exe: $(PORT_OBJECTS)
	@echo "LD $@"
	@$(MINGW_LINK) -Wl,--stack,8388608 $^ -o $@

$(BUILD)/muster-runtime.dll: $(call objects,$(RUNTIME_SOURCES))
	@echo "LD $@"
	@{ echo 'LIBRARY $(@F)' && echo EXPORTS && \
		$(MINGW)nm --defined-only $^ | awk '$$2 == "T" && $$3 ~ /^muster_/ { print $$3 }' | sort; } > $(@:.dll=.def)
	@$(MINGW_LINK) -shared $(@:.dll=.def) $^ -Wl,--out-implib,$(@:.dll=.lib) -o $@

windows: FOLDER = muster-$(VERSION)-windows
windows: windows-binaries
	@cd build/windows && rm -rf $(FOLDER) ../$(FOLDER).zip && mkdir -p $(FOLDER)/runtime && \
		cp muster.exe ../sources/THIRD-PARTY.txt $(FOLDER) && \
		cp -r muster-runtime.dll muster-runtime.lib muster-runtime.def ../../include $(FOLDER)/runtime && \
		rm $(FOLDER)/runtime/include/muster/muster.h && \
		cp -r $(addprefix ../../,README.md CHANGELOG.md LICENSE docs examples grammars) $(FOLDER) && \
		find $(FOLDER) -exec touch -d @$(SOURCE_DATE_EPOCH) {} + && \
		find $(FOLDER) -type f | LC_ALL=C sort | TZ=UTC zip -q -X -@ ../$(FOLDER).zip
	@echo "Wrote build/$(FOLDER).zip."

# WebAssembly

# Only Debian's own node looks for Debian's modules, which emcc needs, by itself.
MAKE_FOR_WEB = NODE_PATH=/usr/share/nodejs $(MAKE) BUILD=build/web SYSTEM=web CC=emcc AR=emar LINKAGE= \
	WARNINGS='$(STRICT_WARNINGS)' CFLAGS='-O2 -msimd128'

wasm: $(SOURCES_FOLDER)/THIRD-PARTY.txt
	@tools/install-packages web
	+@$(MAKE_FOR_WEB) build/web/muster.wasm

$(BUILD)/obj/web/%.o: OWN_FLAGS = $(OS_FLAGS)

# The module stands alone: web/engine/ takes the place of Emscripten's own JavaScript.
$(BUILD)/muster.wasm: $(call objects,web/engine/exports.c base/os/posix/conversion.c) $(PORT_OBJECTS)
	@echo "LD $@"
	@$(CC) $(CFLAGS) --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sERROR_ON_UNDEFINED_SYMBOLS=0 \
		-sWARN_ON_UNDEFINED_SYMBOLS=0 -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=4GB \
		-sTOTAL_STACK=8MB $^ -o $@

# make test-ports

WINDOWS_NODE ?= build/windows-node/node.exe

build/windows-node/node.exe:
	@micromamba create --quiet --yes --prefix $(abspath $(@D)) --platform win-64 --channel conda-forge nodejs=22 > /dev/null

# The command saves no snapshots, so a game of its own shows that WebAssembly gives Linux's bytes.
PLAY_INPUTS = tests/compatibility/snapshots-1/play.c $(call objects,$(RUNTIME_SOURCES))
PLAY_BUNDLES = $(abspath $(addprefix tests/compatibility/v1/,island.mcb rooms.mcb))

$(BUILD)/play.cjs: PLAY_FLAGS = -sNODERAWFS -sSINGLE_FILE -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH --oformat=js
$(BUILD)/play $(BUILD)/play.cjs: $(PLAY_INPUTS)
	@echo "LD $@"
	@$(CC) -std=c17 -ffp-contract=off -Iinclude $(CFLAGS) $(LDFLAGS) $(PLAY_FLAGS) $^ -lm -o $@

.PHONY: test-web-snapshots
test-web-snapshots: $(BUILD)/play
	@tools/install-packages web
	+@$(MAKE_FOR_WEB) build/web/play.cjs
	@rm -rf $(BUILD)/saved && mkdir -p $(BUILD)/saved/linux $(BUILD)/saved/web
	@cd $(BUILD)/saved/linux && ../../play $(PLAY_BUNDLES)
	@cd $(BUILD)/saved/web && node $(abspath build/web/play.cjs) $(PLAY_BUNDLES)
	@diff -r $(BUILD)/saved/linux $(BUILD)/saved/web

# Both use one Wine, so they take turns.
.PHONY: test-ports
test-ports: $(BUILD)/muster $(BUILD)/embed windows npm-package $(WINDOWS_NODE)
	@tools/install-packages wine
	@$(MAKE) test-web-snapshots
	@CORPUS=$(wildcard ../shared/corpus) BASEOA=$(wildcard $(BASEOA)) node --test-reporter=spec tests/ports/same_bytes.mjs
	@WINDOWS_NODE=$(WINDOWS_NODE) node --test-reporter=spec tests/ports/windows.mjs
