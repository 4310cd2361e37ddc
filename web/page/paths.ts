// The page knows a file by its path from what was opened: "server/serverDZ.cfg". To muster, those
// paths start in its current folder.

export const INPUTS = "/files";
export const OUTPUTS = "/results";

export function absolute(path: string): string {
    const parts: string[] = [];
    for (const part of (path.startsWith("/") ? path : `${INPUTS}/${path}`).split("/")) {
        if (part === "..") parts.pop();
        else if (part !== "" && part !== ".") parts.push(part);
    }
    return `/${parts.join("/")}`;
}

/** The page's form of a path that muster gave. */
export function plain(path: string): string {
    const whole = absolute(path);
    return whole.startsWith(`${INPUTS}/`) ? whole.slice(INPUTS.length + 1) : whole;
}

/** A name may look like an option. */
export const operand = (path: string): string => (path.startsWith("-") ? `./${path}` : path);
export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
export const topOf = (path: string): string => path.split("/", 1)[0] ?? path;

export const toUri = (path: string): string =>
    `file://${absolute(path).split("/").map(encodeURIComponent).join("/")}`;
export const fromUri = (uri: string): string =>
    plain(decodeURIComponent(uri.slice("file://".length)));

// Kinds of file, as project/kinds.c has them.
export const HEADER = /\.(hpp|h|inc)$/i;
export const CONFIG = /\.(cpp|ext|sqm|cfg|rvmat|bin)$/i;
export const MAP = /\.(map|bsp|aas|pk3)$/i;
export const EDITABLE =
    /\.(cpp|hpp|h|inc|ext|sqm|cfg|rvmat|json|map|shader|scenario)$|(^|\/)muster\.conf$/i;
