// The messages between the page and a worker.

export type Request =
    | { kind: "module"; module: WebAssembly.Module }
    /** Forgets all files. */
    | { kind: "clear" }
    | { kind: "files"; files: [string, File][] }
    | { kind: "edits"; edits: Map<string, Bytes> }
    | { kind: "run"; words: readonly string[] }
    | { kind: "serve"; words: readonly string[] }
    | { kind: "rpc"; message: object };

export interface Result {
    readonly status: number;
    readonly output: string;
    /** What it said on standard error, without "muster: " and progress bars. */
    readonly remarks: string;
    /** By absolute path. The next command does not see them. */
    readonly written: ReadonlyMap<string, Bytes>;
    /** The cause, for each file that could not be read. */
    readonly unreadable: ReadonlyMap<string, string>;
}

export type Reply =
    | { kind: "progress"; done: number; total: number }
    | { kind: "result"; result: Result }
    | { kind: "rpc"; message: unknown }
    | { kind: "failure"; cause: string };
