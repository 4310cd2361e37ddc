# make dist, make deb, make release

# Every file in a package is dated by the last commit. An unpacked tarball has that date on its files.
SOURCE_DATE_EPOCH ?= $(shell if [ -e .git ]; then git log -1 --format=%ct; else date -r Makefile +%s; fi)
DEB_MAINTAINER ?= The muster authors

list_sources = if [ -e .git ]; then git ls-files -z; else \
	find . \( -path ./build -o -path './$(BUILD)' \) -prune -o ! -type d -printf '%P\0'; fi

.PHONY: dist deb
dist: TARBALL = $(BUILD)/muster-$(VERSION).tar
dist:
	@mkdir -p $(BUILD)
	@$(list_sources) | LC_ALL=C sort -z | tar --create --file $(TARBALL) --null --files-from - \
		--format=ustar --transform 's|^|muster-$(VERSION)/|S' --mtime=@$(SOURCE_DATE_EPOCH) \
		--owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX
	@gzip --force --no-name $(TARBALL)
	@echo "Wrote $(TARBALL).gz."

deb: all
	@rm -rf $(BUILD)/deb
	@$(MAKE) install DESTDIR=$(BUILD)/deb/root PREFIX=/usr ZSH_FUNCTIONS=share/zsh/vendor-completions \
		LIBDIR=/usr/lib/$$(dpkg-architecture --query DEB_HOST_MULTIARCH) > /dev/null
	@SOURCE_DATE_EPOCH=$(SOURCE_DATE_EPOCH) packaging/make-deb $(BUILD) $(VERSION) $(ABI) '$(DEB_MAINTAINER)'
	@rm -rf $(BUILD)/deb

# One at a time, since several of them build the same files.
.PHONY: release
release: FOLDER = build/release
release:
	@for target in dist deb windows web vscode; do $(MAKE) $$target BUILD=build || exit; done
	@rm -rf $(FOLDER) && mkdir $(FOLDER)
	@cd build && cp muster-$(VERSION).tar.gz muster_$(VERSION)*.deb muster-$(VERSION)-windows.zip \
		muster-ai-$(VERSION).tgz muster.html muster-$(VERSION).vsix release
	@cd $(FOLDER) && sha256sum muster* > SHA256SUMS
	@echo "Wrote $(FOLDER)/:" $$(ls $(FOLDER))
