# The page of `run --report`: its files become C arrays, and `make lint` checks its script.

REPORT_STYLES = $(addprefix web/report/,page.css deck.css controls.css chart.css keys.css tables.css)
REPORT_SCRIPTS = $(filter-out %/main.js,$(sort $(wildcard web/report/*.js))) web/report/main.js

# A name, and the files that it stands for.
embed_as = echo 'const unsigned char $(1)[] = {'; od -An -v -tu1 $(2) | sed 's/[0-9][0-9]*/&,/g'; echo '0};'

$(BUILD)/report_assets.c: web/report/body.html $(REPORT_STYLES) $(REPORT_SCRIPTS) web/web.mk
	@mkdir -p $(@D)
	@echo "GEN $@"
	@{ echo '#include "output/report/parts.h"'; $(call embed_as,report_html,$<); \
		$(call embed_as,report_css,$(REPORT_STYLES)); $(call embed_as,report_js,$(REPORT_SCRIPTS)); } > $@.new
	@mv $@.new $@

$(BUILD)/muster $(BUILD)/tests: $(call objects,$(BUILD)/report_assets.c)

# The tools from npm, as package-lock.json has them.
NPM_TOOLS = node_modules/.package-lock.json
NPM_BIN = node_modules/.bin

$(NPM_TOOLS): package-lock.json
	@tools/install-packages node
	@npm ci --loglevel=error > /dev/null
	@touch $@

ESBUILD = $(NPM_BIN)/esbuild --bundle --log-level=warning
SCRIPTS = $(shell find web editors bench tests/ports -name '*.ts' -o -name '*.mjs' | grep -v ^web/report/)

.PHONY: lint-scripts format-scripts
lint: lint-scripts
lint-scripts: $(NPM_TOOLS)
	@$(NPM_BIN)/prettier --log-level=warn --check $(SCRIPTS)
	@for project in . web/report tests/grammars/highlighting; do $(NPM_BIN)/tsc --project $$project || exit; done
	@$(NPM_BIN)/eslint

format: format-scripts
format-scripts: $(NPM_TOOLS)
	@$(NPM_BIN)/prettier --log-level=warn --write $(SCRIPTS)

# make web: the npm package and the page

.PHONY: web npm-package node-command
web: npm-package

# build/web/muster.js runs beside muster.wasm, in the npm package and in the extension.
node-command: wasm $(NPM_TOOLS)
	@$(ESBUILD) web/node/muster.ts --platform=node --target=node18 --outfile=build/web/muster.js

npm-package: node-command
	@rm -rf build/npm && mkdir build/npm
	@cp -r build/web/muster.js build/web/muster.wasm build/sources/THIRD-PARTY.txt README.md CHANGELOG.md LICENSE \
		docs examples build/npm
	@sed 's/@VERSION@/$(VERSION)/' packaging/npm/package.json.in > build/npm/package.json
	@echo "Wrote build/$$(cd build && npm pack --silent ./npm)."

-include web/page/page.mk editors/vscode/vscode.mk
