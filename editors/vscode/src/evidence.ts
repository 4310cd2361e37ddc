// Tells muster's files from others with the same extension: C++, INI files, source maps.

import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";

import { type Kinds, LANGUAGE_OF } from "./kinds";

const SAMPLE_LENGTH = 64 << 10;

const MOD_MARK = /^(\$(pbo)?prefix\$(\.txt)?|\.hemtt|mpmissions)$/i;
const CPP_MARK =
    /^(CMakeLists\.txt|meson\.build|configure\.ac|compile_commands\.json|BUILD\.bazel|platformio\.ini|.*\.vcxproj)$/i;

// No entry of a config starts as one of these lines does.
const FOREIGN_LINES = [
    /^[ \t]*(using|namespace|typedef|struct|static|extern|const|constexpr|void|bool|int|return)[ \t]+[\w*&{"]/m,
    /^[ \t]*(template[ \t]*<|(public|private|protected):|\w+::|<\?php|\[[\w .-]+\][ \t\r]*$)/m,
    /^[ \t]*#include[ \t]*<(\w+|(std\w+|windows|string|math)\.h)>/im,
];
const PATCHES = /^[ \t]*class\s+CfgPatches\b/im;
const CONFIG_LINE = /^[ \t]*(class\s+(Cfg|Rsc)[A-Z3]\w*\s*[{:]|\w+\[\]\s*\+?=\s*\{)/m;
const PATROL_KEY = /"(Patrols|ObjectPatrols|LoadBalancingCategories)"\s*:/;
const WORLDSPAWN = /"classname"\s+"worldspawn"/;
const SHADER_START = /^\s*\w[\w.-]*\/\S+\s*\{/;

function sampleOf(text: string): string {
    return text.slice(0, SAMPLE_LENGTH).replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, "");
}

function isForeign(sample: string): boolean {
    return FOREIGN_LINES.some((line) => line.test(sample));
}

export async function readOrEmpty(path: string): Promise<string> {
    return readFile(path, "utf8").catch(() => "");
}

async function marksMod(kinds: Kinds, folder: string, name: string): Promise<boolean> {
    const role = kinds.byName(name)?.role;
    if (role === "addon") return PATCHES.test(sampleOf(await readOrEmpty(join(folder, name))));
    return role === "mission" || role === "settings" || MOD_MARK.test(name);
}

/** By the nearest folder that tells, up to the top of the repository. */
async function surroundings(kinds: Kinds, path: string): Promise<"mod" | "c++" | undefined> {
    for (let folder = dirname(path); ; folder = dirname(folder)) {
        const names = await readdir(folder).catch((): string[] => []);
        for (const name of names) if (await marksMod(kinds, folder, name)) return "mod";
        if (names.some((name) => CPP_MARK.test(name))) return "c++";
        if (names.includes(".git") || dirname(folder) === folder) return undefined;
    }
}

async function isConfig(kinds: Kinds, path: string, sample: string): Promise<boolean> {
    if (PATCHES.test(sample)) return true;
    if (isForeign(sample)) return false;
    const around = await surroundings(kinds, path);
    return around ? around === "mod" : CONFIG_LINE.test(sample);
}

/** muster's search of a folder takes any config.cpp that it cannot tell from C++ by its text. */
export async function isInCppProject(kinds: Kinds, path: string): Promise<boolean> {
    const role = kinds.of(path)?.role;
    if (role !== "addon" && role !== "config") return false;
    return (
        (await surroundings(kinds, path)) === "c++" &&
        !PATCHES.test(sampleOf(await readOrEmpty(path)))
    );
}

/** The language of a file that is muster's. */
export async function languageFor(
    kinds: Kinds,
    path: string,
    text: string,
): Promise<string | undefined> {
    const kind = kinds.of(path);
    if (!kind) return undefined;
    const sample = sampleOf(text);
    const tests = {
        addon: () => isConfig(kinds, path, sample),
        asset: () => !kinds.byName(path) || isConfig(kinds, path, sample),
        config: () => isConfig(kinds, path, sample),
        json: () => !!kinds.byName(path) || (PATROL_KEY.test(text) && text.includes('"m_Version"')),
        map: () => sample.trimStart().startsWith("{") && WORLDSPAWN.test(sample),
        shaders: () => SHADER_START.test(sample),
        mission: () => true,
        scenario: () => true,
        settings: () => true,
        strings: () => false,
    };
    return (await tests[kind.role]()) ? LANGUAGE_OF[kind.role] : undefined;
}
