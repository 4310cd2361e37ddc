// The writers of a bundle's sections. Each appends the content alone, and is called only if its
// part of `contents` is there.
#ifndef COMPILE_BUNDLE_SECTIONS_H
#define COMPILE_BUNDLE_SECTIONS_H

#include "base/bytes.h"
#include "compile/bundle/bundle_writer.h"
#include "runtime/navigation/nav_map.h"

void put_expressions(Buffer *out, const BundleContents *contents);
void put_ambients(Buffer *out, const BundleContents *contents);
void put_spawner(Buffer *out, const BundleContents *contents);
void put_formations(Buffer *out, const BundleContents *contents);
void put_patrols(Buffer *out, const BundleContents *contents);
void put_passive(Buffer *out, const BundleContents *contents);
void put_terrain(Buffer *out, const BundleContents *contents);

uint32_t count_passive(const PatrolSet *set);

void put_map(Buffer *out, const NavMap *map);
void put_landmarks(Buffer *out, const NavGraph *graph, const NavGuide *guide);

#endif
