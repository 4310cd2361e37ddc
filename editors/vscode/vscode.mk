# make vscode         build/muster-VERSION.vsix, the extension for VS Code on every platform
# make test-vscode    installs it in code-server, and drives that with Chromium

VSIX = build/muster-$(VERSION).vsix
CODE_SERVER ?= build/code-server

$(BUILD)/editor-kinds: $(call objects,tools/editor_kinds.c $(LIBRARY_SOURCES))
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(muster_LIBS) -o $@

.PHONY: vscode test-vscode
vscode: node-command $(BUILD)/editor-kinds $(NPM_TOOLS)
	@rm -rf build/vscode && mkdir -p build/vscode/grammars
	@cp build/web/muster.js build/web/muster.wasm build/sources/THIRD-PARTY.txt CHANGELOG.md \
		editors/vscode/README.md build/vscode
	@cp LICENSE build/vscode/LICENSE.txt
	@cp grammars/*.schema.json grammars/vscode/*.tmLanguage.json grammars/vscode/language-configuration.json \
		editors/vscode/grammars/*.json build/vscode/grammars
	@$(BUILD)/editor-kinds > build/vscode/kinds.json
	@$(ESBUILD) editors/vscode/build.ts --platform=node --packages=external --outfile=build/vscode-build.cjs
	@node build/vscode-build.cjs build/vscode $(VERSION)
	@cd build/vscode && $(abspath $(NPM_BIN))/vsce package --no-dependencies --allow-missing-repository \
		--no-rewrite-relative-links --out $(abspath $(VSIX)) > ../vsce.log
	@echo "Wrote $(VSIX)."

$(CODE_SERVER)/share/code-server:
	micromamba create -y -p $(abspath $(CODE_SERVER)) -c conda-forge code-server=4.114.0

test-vscode: vscode $(BUILD)/muster | $(CODE_SERVER)/share/code-server
	@VSIX=$(VSIX) CODE_SERVER=$(CODE_SERVER) MUSTER=$(BUILD)/muster CHROMIUM=$(CHROMIUM) \
		node --test tests/ports/extension.mjs
