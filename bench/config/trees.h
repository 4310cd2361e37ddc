// Generated mods and servers. Each fills a folder with one whose size grows in step with `count`.
#ifndef BENCH_CONFIG_TREES_H
#define BENCH_CONFIG_TREES_H

// One config in which a comment silences a finding on each line.
void write_suppressions(const char *folder, int count);

// Patrols that each name a loadout which is not among as many others.
void write_missing_loadouts(const char *folder, int count);

// One addon that names textures which are not in its one large folder, and as many that are there
// in another letter case.
void write_missing_textures(const char *folder, int count);

// Addons that each include the next one's header by its prefix, and name a texture that is missing.
// Every second one also includes a header that is not at hand.
void write_prefixed_addons(const char *folder, int count);

#endif
