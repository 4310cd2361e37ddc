# What tools/check-highlighting needs from npm, and the lint of its scripts.

HIGHLIGHTING_PACKAGES = vscode-textmate@9.2.0 vscode-oniguruma@2.0.1 @types/node@18.11.18

# tsconfig.json names this folder, so it does not follow BUILD.
build/highlighting/installed: tools/check-highlighting.mk
	@tools/install-packages editors
	@mkdir -p $(@D)
	@npm install --prefix $(@D) --silent --no-save --no-package-lock --ignore-scripts --no-audit \
		$(HIGHLIGHTING_PACKAGES)
	@touch $@

.PHONY: lint-highlighting
lint: lint-highlighting
lint-highlighting: | lint-setup
	@$(MAKE) -s build/highlighting/installed
	@tsc --project tests/grammars/highlighting
	@$(ESLINT) --env node tests/grammars/highlighting
