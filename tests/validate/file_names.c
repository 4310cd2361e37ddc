// The extensions of the files that a config names.
#include "tests/support/configs.h"

SUITE(file_names);

static const char *messages_for(const char *config)
{
    write_file("config.cpp", text_of("class A { %s };", config));
    return checked(as_messages, .paths = STRINGS("config.cpp"),
                   .overrides.selected = STRINGS("config/odd-extension"));
}

Test(file_names, an_extension_must_suit_its_key)
{
    expect_contains(messages_for("model = \"a\\b.paa\";"), "does not load a '.paa' file");
    expect_contains(messages_for("sound[] = {\"a\\b.mp3\", 1, 1};"), "it takes: wss ogg wav");
    expect_text(messages_for("model = \"a\\b.P3D\"; sound[] = {\"a\\b\", 1, 1};"), "");
}

Test(file_names, a_single_sound_is_not_one_that_the_game_loads)
{
    expect_text(messages_for("sound = \"a\\b.b64\";"), "");
}
