// libFuzzer's way in: fuzzer --target=NAME [libFuzzer's options] [FOLDER or FILE...]
#include <math.h>

#include "base/random.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const FuzzTarget *target;

// libFuzzer skips an option that starts with two dashes.
int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    const Str option = STR("--target=");
    const Str first = str_from(*argc > 1 ? (*argv)[1] : "");
    target = fuzz_target_named(str_starts_with(first, option) ? first.start + option.length : "");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_run(target, (Str){(const char *)data, size});
    return 0;
}

// Chance seldom turns a number into one at the edge of a type or a limit, where most faults are.

#define PICK(random, list) ((list)[random_bits(random) % COUNT_OF(list)])

// Replaces the first number from `at` on. Returns the new size, or 0 if that cannot be done.
static size_t put_edge_as_text(char *text, size_t size, size_t room, size_t at, Random *random)
{
    static const char *const edges[] = {
        "0",      "-0",      "-1",        "1e-45",      "1e-7",       "0.001",       "255",
        "256",    "9999",    "19999",     "65536",      "999999",     "1e9",         "-1e9",
        "3e38",   "-3e38",   "1e308",     "1e999",      "nan",        "999999999",   "2147483647",
        "1e-320", "1000000", "100000000", "4294967296", "2147483648", "-2147483648", "9.3e18"};
    const Str edge = str_from(PICK(random, edges));
    while (at < size && !is_digit(text[at])) at++;
    size_t end = at;
    while (at > 0 && (is_digit(text[at - 1]) || text[at - 1] == '.' || text[at - 1] == '-')) at--;
    while (end < size && (is_digit(text[end]) || text[end] == '.')) end++;
    if (at == end || size - (end - at) + edge.length > room) return 0;
    memmove(text + at + edge.length, text + end, size - end);
    memcpy(text + at, edge.start, edge.length);
    return size - (end - at) + edge.length;
}

static size_t put_edge_as_float(uint8_t *data, size_t size, size_t at, Random *random)
{
    static const float edges[] = {0, -1, 1e-45F, 1e-7F, 1e6F, 1e9F, -1e9F, 3e38F, -3e38F, NAN};
    if (random_bits(random) % 2 == 0) at -= at % sizeof(float);
    if (at + sizeof(float) > size) return 0;
    memcpy(data + at, &PICK(random, edges), sizeof(float));
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    Random random = {seed};
    size_t changed = 0;
    if (size > 0 && random_bits(&random) % 3 == 0) {
        const size_t at = random_bits(&random) % size;
        changed = memchr(data, '\0', size)
                      ? put_edge_as_float(data, size, at, &random)
                      : put_edge_as_text((char *)data, size, room, at, &random);
    }
    return changed > 0 ? changed : LLVMFuzzerMutate(data, size, room);
}
