// What muster's WebAssembly asks of the place that it runs in. Paths are as the command has them:
// relative or absolute, and usually with "/".
//
// A method that fails throws an Error, whose message is fit to follow "cannot read 'x': ".

/** As OsKind in base/os/os.h. */
export enum Kind {
    Missing,
    File,
    Folder,
    Other,
}

export enum Stream {
    Input,
    Output,
    Errors,
}

export interface Status {
    readonly kind: Kind;
    readonly size: number;
    /** Equal for two paths to the same file or folder. */
    readonly identity: readonly [bigint, bigint];
}

export interface Entry {
    readonly name: string;
    readonly kind: Kind;
}

/** A file being replaced. Until it is committed, the old content stays whole. */
export interface Output {
    /** The bytes are valid only during the call. */
    write(bytes: Uint8Array): void;
    commit(): void;
    /** Also called after a commit that failed. */
    discard(): void;
}

export interface Disk {
    readonly hasWindowsPaths: boolean;
    /** Follows links. Undefined if nothing is there. */
    status(path: string): Status | undefined;
    /** Fills `bytes` from `offset` on, or from the start, and returns how many there were. */
    read(path: string, bytes: Uint8Array, offset?: number): number;
    list(path: string): readonly Entry[];
    /** Absolute, without links and with "/". Undefined if nothing is there. */
    realPath(path: string): string | undefined;
    makeFolder(path: string): void;
    /** With `keepsLinks`, all the file's hard links must show the new content. */
    openOutput(path: string, keepsLinks: boolean): Output;
    leadsTo(path: string, stream: Stream): boolean;
}

export interface Terminal {
    /** Waits for some of standard input. Returns 0 at its end. */
    read(bytes: Uint8Array): number;
    /** The bytes are valid only during the call. It may throw an Exit. */
    write(stream: Stream, bytes: Uint8Array): void;
    isTerminal(stream: Stream): boolean;
    environment(name: string): string | undefined;
}

export interface Host {
    readonly disk: Disk;
    readonly terminal: Terminal;
}

/** Ends the command at once, and discards its outputs. */
export class Exit extends Error {
    constructor(readonly status: number) {
        super(`muster ended with status ${String(status)}`);
    }
}
