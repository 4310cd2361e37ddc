# build/muster.html, its tests and its picture.

.PHONY: page test-page page-picture
web: page

page: wasm $(NPM_TOOLS)
	@node web/page/build.mjs $(VERSION) $(REPORT_SCRIPTS)

test-page: page node-command
	@node --test --test-concurrency=1 tests/ports/page/*.test.mjs

page-picture: page
	@node tests/ports/page/picture.mjs docs/images/page.png
