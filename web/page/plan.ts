// Turns what is open into the words of a command line.

import { CONFIG, EDITABLE, folderOf, HEADER, MAP, operand, topOf } from "./paths";
import type { Workspace } from "./workspace";

const SERVER = /(^|\/)(serverDZ\.cfg$|mpmissions\/)/i;
const OTHER_INPUT = /\.(pbo|mcb)$/i;
const SUPPORT = /(^|\/)(muster\.conf|serverDZ\.cfg)$/i;

export interface Plan {
    /** The files of the sources that are checked. */
    readonly paths: readonly string[];
    readonly operands: readonly string[];
    /** For every command that reads configs. */
    readonly configOptions: readonly string[];
    /** For every command that reads maps. */
    readonly mapOptions: readonly string[];
    readonly pbosLeftOut: number;
    /** Files that were given singly, and are not of a kind that is checked. */
    readonly ignored: readonly string[];
    readonly loneHeaders: readonly string[];
}

/** For muster's regular expressions. */
const literal = (text: string): string => text.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&");

export function planOf(workspace: Workspace): Plan {
    const { roles } = workspace;
    const paths = [...workspace.files.keys()].filter((path) => !roles.has(topOf(path))).sort();
    const sources = [...workspace.sources.values()].filter(({ name }) => !roles.has(name));
    const folders = sources.filter(({ isFolder }) => isFolder).map(({ name }) => name);
    const loose = paths.filter((path) => !path.includes("/"));

    const isInput = (path: string): boolean =>
        [EDITABLE, CONFIG, MAP, OTHER_INPUT].some((kind) => kind.test(path));
    const named = [
        ...loose.filter(isInput),
        ...workspace.named.filter((path) => workspace.files.has(path)),
    ];
    // A header is checked through the config that includes it.
    const hasConfig = named.some((path) => CONFIG.test(path) && !SUPPORT.test(path));
    const chosen = [...folders, ...named.filter((path) => !(hasConfig && HEADER.test(path)))];

    const servers = new Set(paths.filter((path) => SERVER.test(path)).map(topOf));
    // What is in a server's folder may be dropped without the folder.
    const isAllServer = [...servers].some((name) => SERVER.test(name) || SERVER.test(`${name}/`));
    const pbos = paths.filter(
        (path) => /\/.*\.pbo$/i.test(path) && (isAllServer || servers.has(topOf(path))),
    );
    const leftOut = workspace.includesPbos ? [] : pbos;
    const exclusions = [...new Set(leftOut.map(topOf))].map(
        (server) => `--exclude=(^|/)${literal(server)}/.*\\.(?i:pbo)$`,
    );

    const shaders = paths.filter((path) => /\.shader$/i.test(path));
    return {
        paths,
        // With nothing to choose, muster's own refusal says the most.
        operands: chosen.length > 0 ? chosen : loose.slice(0, 1),
        configOptions: [
            ...exclusions,
            ...[...roles].flatMap(([name, role]) => [role, operand(name)]),
        ],
        mapOptions: [...new Set(shaders.map((path) => folderOf(path) || path))].flatMap((path) => [
            "--shaders",
            operand(path),
        ]),
        pbosLeftOut: leftOut.length,
        ignored: chosen.length > 0 ? loose.filter((path) => !isInput(path)) : [],
        loneHeaders: chosen.filter((path) => named.includes(path) && HEADER.test(path)),
    };
}

export function checkWords(plan: Plan, ...options: string[]): string[] {
    return [
        "check",
        ...options,
        ...plan.configOptions,
        ...plan.mapOptions,
        ...plan.operands.map(operand),
    ];
}
