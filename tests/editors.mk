# make test-neovim    the language server, through Neovim with the set-up of docs/editors.md

.PHONY: test-neovim
test-neovim: $(BUILD)/muster
	@tools/install-packages editors
	@tests/editors/neovim $(BUILD)
