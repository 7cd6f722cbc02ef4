# make            build/flipbook           make test       the quick tests
# make setup      install what is missing  make test-full  and the long ones
# make demo       render into out/         make bench      time it beside its peers
# make install    under PREFIX             make lint       clang-format and clang-tidy
# make deb        a Debian package         make gallery    redraw the README's pictures

BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O3 -g
PYTHON ?= /usr/bin/python3
ifeq ($(origin CC),default)
CC := $(or $(shell tools/find-compiler),cc)
endif
JOBS := $(shell nproc)
MAKEFLAGS += --no-builtin-rules --no-print-directory

# Expanded late: `make setup` may be what installs them.
LIBRARIES := glib-2.0 jansson libpng libisal zlib
# Only the headers of these: src/base/library.h loads each when a run first needs it.
LAZY_LIBRARIES := libjpeg libwebpdemux freetype2 harfbuzz fribidi librsvg-2.0 pango libxml-2.0 \
                  fontconfig cairo
LIBRARY_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I $(LIBRARIES) $(LAZY_LIBRARIES)))
LIBRARY_LINK = $(shell pkg-config --libs $(LIBRARIES)) -ldl -lm

# Fusing a multiply and an add would make pixels depend on the processor.
WARNINGS := -Wall -Wextra -Wshadow -Wvla $(WERROR)
OUR_FLAGS = -std=gnu23 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -fno-trapping-math $(WARNINGS) \
            -Isrc -I$(BUILD) --embed-dir=. $(LIBRARY_FLAGS)

SOURCES := $(wildcard src/*/*.c)
SCENES := $(wildcard scenes/*.c)
# Each is a file of the tree, or NAME=FILE.
FONT ?= /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf
BOLD_FONT ?= $(dir $(FONT))DejaVuSans-Bold.ttf
FONT_LICENSE ?= /usr/share/doc/fonts-dejavu-core/copyright
EMBEDDED := flipbook.h=$(BUILD)/include/flipbook.h font.ttf=$(FONT) font-bold.ttf=$(BOLD_FONT) \
            font-license.txt=$(FONT_LICENSE) \
            $(wildcard scenes/* shaders/* src/cli/starters/* src/check/report/*)
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(SCENES:%.c=$(BUILD)/%.o)
ENGINE := $(filter-out $(BUILD)/src/cli/%,$(OBJECTS))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
C_FILES := $(shell find src scenes tests -name '*.[ch]')
FLIPBOOK := $(BUILD)/flipbook

.PHONY: all binary setup setup-full demo gallery units test test-full test-sanitized test-farm fuzz \
        bench bench-quick lint format install uninstall deb clean FORCE
.SECONDARY:

# These run a make of their own, so that the build uses every core but starts only after `setup`.
all:
	@$(MAKE) -s -j$(JOBS) binary
binary: $(FLIPBOOK)
units: $(FLIPBOOK) $(UNIT_TESTS)

# Users' scenes call the API in the binary itself, so it exports those names and no others.
$(FLIPBOOK): $(OBJECTS) src/exports.list
	@echo "link $@"
	$(CC) $(CFLAGS) $(LDFLAGS) -Wl,--dynamic-list=src/exports.list -o $@ $(OBJECTS) $(LIBRARY_LINK)

$(BUILD)/tests/unit/%: $(BUILD)/tests/unit/%.o $(BUILD)/tests/unit/support.o $(ENGINE)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LINK) -lcmocka

$(BUILD)/%.o: %.c Makefile $(BUILD)/compiler.h | $(BUILD)/sonames.h
	@mkdir -p $(@D)
	$(CC) $(OUR_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/src/base/embedded.o: $(BUILD)/embedded.list

# Scenes get the header as one file, with its chapters in place.
$(BUILD)/include/flipbook.h: src/flipbook.h $(wildcard src/flipbook/*.h)
	@mkdir -p $(@D)
	@awk -F'"' '/^#include "/ { while ((getline line <("src/" $$2)) > 0) print line; print ""; next } 1' $< >$@

KEEP_IF_SAME = cmp -s $@.new $@ && rm $@.new || mv $@.new $@

$(BUILD)/embedded.list: $(BUILD)/include/flipbook.h FORCE
	@tools/list-embedded $(EMBEDDED) >$@.new
	@$(KEEP_IF_SAME)

# The compiler that builds flipbook is also the one that it tries for users' scenes.
$(BUILD)/compiler.h: FORCE
	@mkdir -p $(@D)
	@tools/find-compiler '$(CC)' >/dev/null || \
	    { echo 'flipbook needs GCC 16 or clang 22, and $(CC) is neither: run make setup, or set CC' >&2; exit 2; }
	@echo '#define DEFAULT_COMPILER "$(CC)"' >$@.new
	@$(KEEP_IF_SAME)

$(BUILD)/sonames.h: $(BUILD)/compiler.h FORCE
	@CC='$(CC)' tools/find-sonames >$@.new
	@$(KEEP_IF_SAME)

-include $(OBJECTS:.o=.d) $(UNIT_TESTS:=.d)

setup:
	@tools/setup
setup-full:
	@tools/setup full

demo: all
	$(FLIPBOOK) render arcs --frames 120 --seed 7 --size 1920x1080 --out out/arcs --clean
	$(FLIPBOOK) sheet torus --out out/torus-sheet.png

gallery: all
	@tools/gallery $(FLIPBOOK) docs/images

PYTEST = FLIPBOOK_BUILD=$(BUILD) $(PYTHON) -m pytest

test:
	@$(MAKE) -s -j$(JOBS) units
	@$(PYTEST) -m 'not full and not farm'

test-full: setup-full test-sanitized
	@$(MAKE) -s -j$(JOBS) units
	@$(PYTEST) -m 'not farm'

test-farm:
	@tools/setup farm
	@$(MAKE) all
	@$(PYTEST) -m farm

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -Wno-pass-failed
# AddressSanitizer must find C++'s runtime at the start, for assimp's exceptions.
test-sanitized:
	@tools/setup ci
	@FLIPBOOK_SANITIZED=1 $(MAKE) test BUILD=build/sanitized CC=clang-22 \
	    CFLAGS='-O1 -g $(SANITIZERS)' LDFLAGS=-l:libstdc++.so.6

FUZZ_SECONDS ?= 30
fuzz:
	@tools/setup ci
	@$(MAKE) -s -j$(JOBS) build/fuzz/fuzzer BUILD=build/fuzz CC=clang-22 \
	    CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link'
	tests/fuzz/run build/fuzz $(FUZZ_SECONDS) $(ONLY)

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/fuzzer.o $(ENGINE)
	$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBRARY_LINK)

bench: setup-full all
	$(PYTHON) tests/bench/bench.py $(FLIPBOOK) $(ONLY)
bench-quick: setup-full all
	$(PYTHON) tests/bench/bench.py $(FLIPBOOK) --quick $(ONLY)

lint: $(BUILD)/embedded.list $(BUILD)/sonames.h
	@clang-format-22 --dry-run --Werror $(C_FILES)
	tools/check-layers
	@printf '%s\n' $(filter %.c,$(C_FILES)) | \
	    xargs -P $(JOBS) -n 1 sh -c 'clang-tidy-22 --quiet "$$@" -- $(OUR_FLAGS) 2>/dev/null' clang-tidy

format:
	@clang-format-22 -i $(C_FILES)

ROOT = $(DESTDIR)$(PREFIX)
ZSH_COMPLETIONS ?= share/zsh/site-functions
INSTALLED = bin/flipbook include/flipbook.h share/man/man1/flipbook.1 \
            share/bash-completion/completions/flipbook $(ZSH_COMPLETIONS)/_flipbook \
            share/fish/vendor_completions.d/flipbook.fish share/doc/flipbook/font-license.txt

install: all
	install -D -m 755 $(FLIPBOOK) "$(ROOT)/bin/flipbook"
	install -D -m 644 $(BUILD)/include/flipbook.h "$(ROOT)/include/flipbook.h"
	install -D -m 644 $(FONT_LICENSE) "$(ROOT)/share/doc/flipbook/font-license.txt"
	tools/man-page $(FLIPBOOK) >$(BUILD)/flipbook.1
	install -D -m 644 $(BUILD)/flipbook.1 "$(ROOT)/share/man/man1/flipbook.1"
	install -D -m 644 tools/completion/flipbook.bash "$(ROOT)/share/bash-completion/completions/flipbook"
	install -D -m 644 tools/completion/flipbook.zsh "$(ROOT)/$(ZSH_COMPLETIONS)/_flipbook"
	install -D -m 644 tools/completion/flipbook.fish "$(ROOT)/share/fish/vendor_completions.d/flipbook.fish"

uninstall:
	for file in $(INSTALLED); do rm -f "$(ROOT)/$$file"; done

deb:
	@tools/setup deb
	@$(MAKE) all
	tools/build-deb $(BUILD)

clean:
	rm -rf build
