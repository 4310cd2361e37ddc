// The extensions of the files that a config names.
#include "tests/support/support.h"

SUITE(file_names);

static const char *findings_in(const char *config)
{
    write_file("config.cpp", text_of("class A { %s };", config));
    return shell("muster check --format gcc --select config/odd-extension config.cpp").out;
}

Test(file_names, an_extension_must_suit_its_key)
{
    expect_contains(findings_in("model = \"a\\b.paa\";"), "does not load a '.paa' file");
    expect_contains(findings_in("sound[] = {\"a\\b.mp3\", 1, 1};"), "it takes: wss ogg wav");
    expect_text(findings_in("model = \"a\\b.P3D\"; sound[] = {\"a\\b\", 1, 1};"), "");
}

Test(file_names, a_single_sound_is_not_one_that_the_game_loads)
{
    expect_text(findings_in("sound = \"a\\b.b64\";"), "");
}
