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

# Only Debian's own node looks for Debian's modules by itself.
ESLINT = NODE_PATH=/usr/share/nodejs eslint --no-eslintrc --config web/report/eslintrc.json --format unix

# The page's scripts share one scope, which only tsc sees whole.
.PHONY: lint-report
lint: lint-report
lint-report: | lint-setup
	@tsc --project web/report
	@$(ESLINT) --rule 'no-undef: off' --rule 'no-unused-vars: [error, {vars: local}]' $(REPORT_SCRIPTS)
	@$(ESLINT) --env node tools/report-driver
