# make install, make uninstall

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib

# The man page and the completions are made from the command's own tables.

all: $(addprefix $(BUILD)/,muster.1 muster.bash muster.zsh)

$(BUILD)/man-page: $(call objects,tools/man_page.c)
$(BUILD)/completions: $(call objects,tools/completions.c)
$(BUILD)/man-page $(BUILD)/completions: \
		$(call objects,$(filter-out cli/main.c,$(COMMAND_SOURCES)) $(LIBRARY_SOURCES) $(BUILD)/report_assets.c)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(call package_libs,$(COMMAND_PACKAGES)) -o $@

# Writes the template $<, with what the command prints in the place of its line @GENERATED@.
define fill_template
@echo "GEN $@"
@$(1) > $@.part
@sed -e 's/@VERSION@/$(VERSION)/' -e '/@GENERATED@/{r $@.part' -e 'd;}' $< > $@.new
@rm $@.part && mv $@.new $@
endef

$(BUILD)/muster.1: packaging/muster.1.in $(BUILD)/man-page
	$(call fill_template,$(BUILD)/man-page)

$(BUILD)/muster.bash $(BUILD)/muster.zsh: $(BUILD)/muster.%: packaging/muster.%.in $(BUILD)/completions
	$(call fill_template,$(BUILD)/completions $*)

# What goes where is written once. $(1) is `install` or `uninstall`, and picks what is done with it.

TO_PREFIX = $(DESTDIR)$(PREFIX)
TO_LIBDIR = $(DESTDIR)$(LIBDIR)
ZSH_FUNCTIONS = share/zsh/site-functions

define installation
$(foreach name,PREFIX LIBDIR,$(if $(filter /%,$(firstword $($(name)))),,$(error $(name) must start with /)))
@$(call $(1)_file,$(BUILD)/muster,$(TO_PREFIX)/bin/muster,755)
@$(call $(1)_file,$(BUILD)/muster.1,$(TO_PREFIX)/share/man/man1/muster.1,644)
@$(call $(1)_file,$(BUILD)/muster.bash,$(TO_PREFIX)/share/bash-completion/completions/muster,644)
@$(call $(1)_file,$(BUILD)/muster.zsh,$(TO_PREFIX)/$(ZSH_FUNCTIONS)/_muster,644)
@$(call $(1)_folder,include/muster,$(TO_PREFIX)/include/muster)
@$(call $(1)_folder,grammars,$(TO_PREFIX)/share/muster)
@$(call $(1)_folder,docs,$(TO_PREFIX)/share/doc/muster/docs)
@$(call $(1)_folder,examples,$(TO_PREFIX)/share/doc/muster/examples)
@$(call $(1)_file,README.md,$(TO_PREFIX)/share/doc/muster/README.md,644)
@$(call $(1)_file,CHANGELOG.md,$(TO_PREFIX)/share/doc/muster/CHANGELOG.md,644)
@$(call $(1)_file,LICENSE,$(TO_PREFIX)/share/doc/muster/LICENSE,644)
@$(call $(1)_library,muster,Checks and compiles the configs of game AI and runs them)
@$(call $(1)_library,muster-runtime,Runs compiled configs of game AI inside a game)
endef

install_file = install -D -m $(3) $(1) '$(2)'
uninstall_file = rm -f '$(2)'

install_folder = cd $(1) && find . -type f -exec install -D -m 644 {} '$(call from_root,$(2))/{}' \;
uninstall_folder = cd $(1) && find . -type f -exec rm -f '$(call from_root,$(2))/{}' \; && \
	$(call remove_if_empty,$(call from_root,$(2)))

from_root = $(if $(filter /%,$(firstword $(1))),,$(CURDIR)/)$(1)
remove_if_empty = { [ ! -d '$(1)' ] || find '$(1)' -type d -empty -delete; }

# pkg-config wants a backslash before a space, and can move a LIBDIR that is under its prefix.
for_pkg_config = $$(printf %s '$(1)' | sed 's/ /\\ /g; s/[\\&|]/\\&/g')
PC_LIBDIR = $(subst @$(PREFIX)/,$${prefix}/,@$(LIBDIR))

install_library = \
	$(call install_file,$(BUILD)/lib$(1).a,$(TO_LIBDIR)/lib$(1).a,644) && \
	$(call install_file,$(BUILD)/lib$(1).so.$(ABI),$(TO_LIBDIR)/lib$(1).so.$(ABI),644) && \
	ln -sf lib$(1).so.$(ABI) '$(TO_LIBDIR)/lib$(1).so' && \
	sed -e "s|@PREFIX@|$(call for_pkg_config,$(PREFIX))|" \
		-e "s|@LIBDIR@|$(call for_pkg_config,$(PC_LIBDIR))|; s|^libdir=@|libdir=|" \
		-e 's|@NAME@|$(1)|; s|@SUMMARY@|$(2)|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(strip $($(1)_LIBS))|' \
		packaging/muster.pc.in | $(call install_file,/dev/stdin,$(TO_LIBDIR)/pkgconfig/$(1).pc,644)
uninstall_library = rm -f '$(TO_LIBDIR)/pkgconfig/$(1).pc' \
	$(foreach suffix,a so so.$(ABI),'$(TO_LIBDIR)/lib$(1).$(suffix)')

.PHONY: install uninstall
install: all
	$(call installation,install)
	@echo "Installed muster $(VERSION) in $(TO_PREFIX)."

uninstall:
	$(call installation,uninstall)
	@$(call remove_if_empty,$(TO_PREFIX)/share/doc/muster)
	@echo "Removed muster from $(TO_PREFIX)."
