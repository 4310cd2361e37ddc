# Our libraries, built for the ports from the distribution's source packages.
#
# To add one, put its source package's name in PORTED, and say:
#   NAME_PREPARE  commands, run once in its unpacked folder, that put its headers in ../include
#   NAME_FILES    its files to compile, as patterns; NAME_EXCEPT leaves some out
#   NAME_FLAGS    what they are compiled with

PORTED = libconfig pcre2 cjson libmd zlib libpng1.6 libzip utf8proc expat

# Both ports share it, so it does not follow BUILD.
SOURCES_FOLDER = build/sources

# For the libraries and for all that includes their headers.
PORTED_FLAGS = -isystem $(SOURCES_FOLDER)/include \
	-DPCRE2_STATIC -DLIBCONFIG_STATIC -DCJSON_HIDE_SYMBOLS -DUTF8PROC_STATIC -DXML_STATIC

libconfig_PREPARE = cp lib/libconfig.h ../include
libconfig_FILES = $(patsubst %,lib/%.c,libconfig scanner grammar scanctx strbuf)
libconfig_FLAGS = -DYY_NO_UNISTD_H -include unistd.h

pcre2_PREPARE = cd src && cp config.h.generic config.h && cp pcre2_chartables.c.dist pcre2_chartables.c && \
	cp pcre2.h.generic pcre2.h && cp pcre2.h ../../include
pcre2_FILES = src/pcre2_*.c
pcre2_EXCEPT = %_dftables.c %_fuzzsupport.c %_jit_match.c %_jit_misc.c %_jit_test.c \
	%_printint.c %_ucptables.c %_dfa_match.c
pcre2_FLAGS = -DHAVE_CONFIG_H -DPCRE2_CODE_UNIT_WIDTH=8 -DSUPPORT_PCRE2_8 -DSUPPORT_UNICODE -DHAVE_MEMMOVE

cjson_PREPARE = install -D -m 644 cJSON.h ../include/cjson/cJSON.h
cjson_FILES = cJSON.c

libmd_PREPARE = cp include/md4.h include/sha1.h ../include && touch src/config.h
libmd_FILES = src/md4.c src/sha1.c src/sha1hl.c
libmd_FLAGS = -I$(SOURCES_FOLDER)/libmd/src -DHAVE_UNISTD_H

zlib_PREPARE = cp zlib.h zconf.h ../include
zlib_FILES = adler32.c crc32.c deflate.c inflate.c inffast.c inftrees.c trees.c zutil.c

libpng1.6_PREPARE = cp scripts/pnglibconf.h.prebuilt pnglibconf.h && cp png.h pngconf.h pnglibconf.h ../include
libpng1.6_FILES = png*.c
libpng1.6_EXCEPT = %/pngtest.c

# Its CMake files would write these three. Only stored and deflated members can be read, as in Quake.
libzip_PREPARE = touch lib/config.h && cp lib/zip.h ../include && \
	sed -E -e 's/\$$\{ZIP_(U?INT[0-9]+_T)\}/\L\1/; s/\$$\{libzip_VERSION[A-Z_]*\}/0/; s/cmakedefine/define/' \
		-e 's/^\$$\{LIBZIP_TYPES.*/\#include <stdint.h>/; s/^\$$\{ZIP_NULL.*/\#define _Nullable\n\#define _Nonnull/' \
		cmake-zipconf.h.in > ../include/zipconf.h && \
	{ echo '\#include "zipint.h"' && echo 'const char *const _zip_err_str[] = {' && \
		sed -nE 's|^\#define ZIP_ER_.*/\* . (.*) \*/|"\1",|p' lib/zip.h && \
		echo '}; enum { N = ZIP_ET_NONE, S = ZIP_ET_SYS, Z = ZIP_ET_ZLIB }; const int _zip_err_type[] = {' && \
		sed -nE 's|^\#define ZIP_ER_.*/\* (.) .*|\1,|p' lib/zip.h && \
		echo '}; const int _zip_nerr_str = sizeof _zip_err_type / sizeof(int);'; } > lib/zip_err_str.c
libzip_FILES = lib/*.c
libzip_EXCEPT = %_bzip2.c %_xz.c %crypto.c %_gnutls.c %_mbedtls.c %_openssl.c %_crypto_win.c %_aes.c \
	%_aes_decode.c %_aes_encode.c %_uwp.c $(libzip_EXCEPT_$(SYSTEM))
libzip_EXCEPT_windows = %_unix.c %_mkstempm.c %_stdio_named.c
libzip_EXCEPT_web = %_win32.c %_win32_ansi.c %_win32_named.c %_win32_utf16.c %_win32_utf8.c
libzip_FLAGS = -DHAVE_FSEEKO -DHAVE_FTELLO -DHAVE_STDBOOL_H -DHAVE_STRCASECMP -DHAVE_STRDUP -include strings.h -include unistd.h \
	-DSIZEOF_OFF_T=8 -D_FILE_OFFSET_BITS=64 -DSIZEOF_SIZE_T=__SIZEOF_SIZE_T__

utf8proc_PREPARE = cp utf8proc.h ../include
utf8proc_FILES = utf8proc.c

expat_PREPARE = cp expat/lib/expat.h expat/lib/expat_external.h ../include && touch expat/lib/expat_config.h
expat_FILES = $(patsubst %,expat/lib/%.c,xmlparse xmlrole xmltok)
expat_FLAGS = -I$(SOURCES_FOLDER)/expat/expat/lib -DBYTEORDER=1234 -DXML_GE=0 -DXML_POOR_ENTROPY

.PHONY: sources-setup
sources-setup:
	@tools/install-packages sources

# One at a time, since they share apt's lists.
$(SOURCES_FOLDER)/%.notice: | sources-setup
	@mkdir -p $(@D)
	@flock $(@D) packaging/ports/fetch-source $(@D) $*

$(SOURCES_FOLDER)/THIRD-PARTY.txt: $(PORTED:%=$(SOURCES_FOLDER)/%.notice) packaging/ports/libraries.mk packaging/ports/notices.txt
	@mkdir -p $(@D)/include
	@$(foreach name,$(PORTED),(cd $(@D)/$(name) && $($(name)_PREPARE)) &&) true
	@cat packaging/ports/notices.txt $(PORTED:%=$(@D)/%.notice) $(@D)/libconfig/COPYING.LIB > $@

ifneq ($(SYSTEM),posix)
package_flags = $(PORTED_FLAGS)
package_libs =

ported_files = $(filter-out $($(1)_EXCEPT),$(wildcard $(addprefix $(SOURCES_FOLDER)/$(1)/,$($(1)_FILES))))
PORTED_OBJECTS = $(patsubst $(SOURCES_FOLDER)/%.c,$(BUILD)/ported/%.o,$(foreach name,$(PORTED),$(call ported_files,$(name))))

# Their warnings are not ours to fix.
$(BUILD)/ported/%.o: $(SOURCES_FOLDER)/%.c packaging/ports/libraries.mk
	@mkdir -p $(@D)
	@$(CC) -w $(CFLAGS) $(PORTED_FLAGS) $($(firstword $(subst /, ,$*))_FLAGS) -c $< -o $@

$(BUILD)/ported/all.lib: $(PORTED_OBJECTS)
	@echo "AR $@"
	@rm -f $@ && $(AR) rcs $@ $^
endif
