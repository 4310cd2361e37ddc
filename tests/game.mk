# make game         build/game, the example on SDL2, and build/heath.mcb for it; see docs/game.md
# make test-game    plays it from a script, without a screen

GAME_SOURCES = $(wildcard examples/game/*.c)
# As a system's headers, SDL's are spared our warnings.
GAME_FLAGS = $(patsubst -I%,-isystem %,$(call package_flags,sdl2))

.PHONY: game game-setup test-game
game: $(BUILD)/game $(BUILD)/muster
	$(BUILD)/muster compile examples/all.scenario -o $(BUILD)/heath.mcb

game-setup: | $(AFTER_SETUP)
	@$(PKG_CONFIG) --exists sdl2 || tools/install-packages game

$(call objects,$(GAME_SOURCES)): | game-setup
$(BUILD)/obj/examples/game/%.o $(BUILD)/tidy/examples/game/%.ok: OWN_FLAGS = $(GAME_FLAGS)

$(BUILD)/game: $(call objects,$(GAME_SOURCES)) $(BUILD)/libmuster-runtime.a
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell $(PKG_CONFIG) --libs sdl2) -lm -o $@

test-game: $(BUILD)/game $(BUILD)/muster
	@tools/check-game $(BUILD)
