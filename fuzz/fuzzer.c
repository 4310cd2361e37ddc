// libFuzzer's way in: fuzzer --target=NAME [libFuzzer's options] [FOLDER or FILE...]
#include "fuzz/fuzz.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const FuzzTarget *target;

// libFuzzer passes over an option that starts with two dashes.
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
