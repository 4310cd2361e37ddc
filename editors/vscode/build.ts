// Completes the extension's folder: its code, its package.json and the notices of what is bundled.
// vscode.mk runs it from the top of the repository, with that folder and the version.

import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";

import { Kinds, LANGUAGE_OF, type Role } from "./src/kinds";

const SOURCE = "editors/vscode";
const SCHEMA = ".schema.json";

interface Language {
    title: string;
    grammar: string;
    configuration: string;
    /** The kinds whose names, or extensions, no other program uses. The rest need evidence. */
    namesOf?: Role;
    extensionsOf?: Role;
}

const LANGUAGES: Record<NonNullable<(typeof LANGUAGE_OF)[Role]>, Language> = {
    "muster-config": {
        title: "Class config",
        grammar: "class-config",
        configuration: "language",
        namesOf: "mission",
        extensionsOf: "asset",
    },
    "muster-json": {
        title: "Expansion AI settings",
        grammar: "json",
        configuration: "language",
        namesOf: "json",
    },
    "muster-map": { title: "Quake 3 map", grammar: "quake", configuration: "language" },
    "muster-shaders": { title: "Quake 3 shaders", grammar: "quake", configuration: "language" },
    "muster-scenario": {
        title: "muster scenario",
        grammar: "settings",
        configuration: "settings",
        extensionsOf: "scenario",
    },
    "muster-settings": {
        title: "muster settings",
        grammar: "settings",
        configuration: "settings",
        namesOf: "settings",
    },
};

function readJson(path: string): Record<string, unknown> {
    return JSON.parse(readFileSync(path, "utf8")) as Record<string, unknown>;
}

function contributions(folder: string): object {
    const kinds = new Kinds(folder);
    const unknown = kinds.rows.find(({ role }) => !(role in LANGUAGE_OF));
    if (unknown) throw new Error(`src/kinds.ts has no language for ${JSON.stringify(unknown)}`);

    const rowsOf = (role?: Role) => (role ? kinds.withRoles(role) : []);
    const grammarOf = (name: string) => {
        const path = `./grammars/${name}.tmLanguage.json`;
        return { path, scopeName: readJson(join(folder, path)).scopeName };
    };
    const languages = Object.entries(LANGUAGES);
    return {
        languages: languages.map(([id, language]) => ({
            id,
            aliases: [language.title],
            filenames: rowsOf(language.namesOf).flatMap((kind) => kind.names),
            extensions: rowsOf(language.extensionsOf).flatMap((kind) => kind.extensions),
            configuration: `./grammars/${language.configuration}-configuration.json`,
        })),
        grammars: [
            ...languages.map(([language, { grammar }]) => ({ language, ...grammarOf(grammar) })),
            grammarOf("expression"),
        ],
        // These apply only once the user has made the language JSON, and so turned the server off.
        jsonValidation: readdirSync(join(folder, "grammars"))
            .filter((name) => name.endsWith(SCHEMA))
            .map((name) => ({
                fileMatch: readJson(join(folder, "grammars", name)).fileMatch,
                url: `./grammars/${name}`,
            })),
    };
}

function writeManifest(folder: string, version: string): void {
    const manifest = readJson(join(SOURCE, "manifest.json"));
    const contributes = { ...(manifest.contributes as object), ...contributions(folder) };
    writeFileSync(
        join(folder, "package.json"),
        JSON.stringify({ ...manifest, version, contributes }, null, 2),
    );
}

/** Returns the folders of the npm packages that went into it. */
function bundle(folder: string): Set<string> {
    const { metafile } = buildSync({
        entryPoints: [join(SOURCE, "src/extension.ts")],
        outfile: join(folder, "extension.js"),
        bundle: true,
        minify: true,
        metafile: true,
        platform: "node",
        target: "node18",
        external: ["vscode"],
    });
    const packageOf = (input: string) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [];
    return new Set(Object.keys(metafile.inputs).flatMap(packageOf).sort());
}

function noticeOf(folder: string): string {
    const { name, version } = readJson(join(folder, "package.json"));
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${folder} has no licence file`);
    return `\n\n======== ${String(name)} ${String(version)}\n\n${readFileSync(join(folder, licence), "utf8")}`;
}

const [folder, version] = process.argv.slice(2);
if (!folder || !version) throw new Error("usage: build FOLDER VERSION");
writeManifest(folder, version);
const notices = join(folder, "THIRD-PARTY-NPM.txt");
writeFileSync(
    notices,
    "extension.js contains the npm packages below, each under its own licence.\n",
);
for (const each of bundle(folder)) appendFileSync(notices, noticeOf(each));
// vsce asks for this file, even if there is nothing to leave out.
writeFileSync(join(folder, ".vscodeignore"), "");
