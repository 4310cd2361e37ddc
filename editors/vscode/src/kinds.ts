// The table of project/kinds.c, as tools/editor_kinds.c prints it, and the languages for its rows.

import { readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";

export const LANGUAGE_OF = {
    addon: "muster-config",
    mission: "muster-config",
    asset: "muster-config",
    config: "muster-config",
    json: "muster-json",
    map: "muster-map",
    shaders: "muster-shaders",
    scenario: "muster-scenario",
    settings: "muster-settings",
    strings: undefined, // they keep the language XML or CSV, and reach the server by name
} as const;

export const LANGUAGES: readonly string[] = [...new Set(Object.values(LANGUAGE_OF))].filter(
    (language) => language !== undefined,
);

export type Role = keyof typeof LANGUAGE_OF;

export interface Kind {
    role: Role;
    names: string[];
    extensions: string[];
    /** Globs that start with two stars. */
    patterns: string[];
}

function matches(glob: string, path: string): boolean {
    const end = glob.slice("**".length).replaceAll(".", "\\.").replaceAll("*", "[^/]*");
    return new RegExp(`${end}$`, "i").test(path.replaceAll("\\", "/"));
}

export class Kinds {
    readonly rows: readonly Kind[];

    constructor(folder: string) {
        this.rows = JSON.parse(readFileSync(join(folder, "kinds.json"), "utf8")) as Kind[];
    }

    withRoles(...roles: Role[]): Kind[] {
        return this.rows.filter((kind) => roles.includes(kind.role));
    }

    /** By its whole name, or the folder that it is in. */
    byName(path: string): Kind | undefined {
        const name = basename(path).toLowerCase();
        return this.rows.find(
            ({ names, patterns }) =>
                names.some((each) => each.toLowerCase() === name) ||
                patterns.some((glob) => matches(glob, path)),
        );
    }

    /** A whole name decides, and then the extension. */
    of(path: string): Kind | undefined {
        const extension = extname(path).toLowerCase();
        return this.byName(path) ?? this.rows.find((kind) => kind.extensions.includes(extension));
    }
}
