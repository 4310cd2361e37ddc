// What is open: the files, and the user's edits on top of them.

import { nameOf, plain, topOf } from "./paths";
import { Listing, type Source } from "./sources";
import { areEqual } from "./text";

export interface Edit {
    /** What was on disk. */
    readonly original: Bytes;
    readonly bytes: Bytes;
    isDownloaded?: boolean;
}

/** The option through which muster gets a source that is not itself checked. */
export type Role = "--base" | "--include";

export async function bytesOf(file: Blob): Promise<Bytes> {
    return new Uint8Array(await file.arrayBuffer());
}

export class Workspace {
    readonly sources = new Map<string, Source>();
    readonly roles = new Map<string, Role>();
    /** Replaced, and never changed. */
    files: ReadonlyMap<string, File> = new Map();
    unreadable: ReadonlyMap<string, string> = new Map();
    readonly edits = new Map<string, Edit>();
    /** Files within folders that muster reads only if they are named. */
    named: readonly string[] = [];
    includesPbos = false;
    /** Goes up with every change of what muster would read. */
    revision = 0;

    constructor(private readonly onEdit: () => void) {}

    get unsaved(): string[] {
        return [...this.edits].filter(([, edit]) => !edit.isDownloaded).map(([path]) => path);
    }

    /** A source takes the place of an earlier one of its name. Edits stay. */
    async add(sources: readonly Source[], role?: Role): Promise<void> {
        const names = new Set(sources.map(({ name }) => name));
        if (names.size < sources.length)
            throw new Error("two of these have the same name; open the folder that holds both");
        const listing = await Listing.of(sources);
        const isKept = ([path]: [string, unknown]): boolean => !names.has(topOf(path));
        this.files = new Map([...[...this.files].filter(isKept), ...listing.files]);
        this.unreadable = new Map([...[...this.unreadable].filter(isKept), ...listing.unreadable]);
        for (const source of sources) {
            if (role && !this.sources.has(source.name)) this.roles.set(source.name, role);
            this.sources.set(source.name, source);
        }
        for (const [path, edit] of this.edits) {
            const file = listing.files.get(path);
            const now = file && (await bytesOf(file).catch(() => undefined));
            // A downloaded edit is safe, so the disk wins once it has moved on.
            const isOvertaken = now && edit.isDownloaded && !areEqual(now, edit.original);
            if (now && (isOvertaken || areEqual(now, edit.bytes))) this.edits.delete(path);
        }
        this.revision++;
    }

    /** For a source that another of its name is to replace. */
    forget(name: string): void {
        this.sources.delete(name);
        this.roles.delete(name);
        for (const path of this.edits.keys()) if (topOf(path) === name) this.edits.delete(path);
    }

    /** With its edits. */
    blob(path: string): Blob {
        const edit = this.edits.get(path);
        const blob = edit ? new Blob([edit.bytes]) : this.files.get(path);
        if (!blob) throw new Error("it is not among the open files");
        return blob;
    }

    /** `before` is what the file held until now. */
    edit(path: string, before: Bytes, bytes: Bytes): void {
        const original = this.edits.get(path)?.original ?? before;
        if (areEqual(original, bytes)) this.edits.delete(path);
        else this.edits.set(path, { original, bytes });
        this.revision++;
        this.onEdit();
    }

    /** Takes the files that a command has written as edits. */
    async editAll(written: ReadonlyMap<string, Bytes>): Promise<void> {
        for (const [path, bytes] of written)
            this.edit(plain(path), await bytesOf(this.blob(plain(path))), bytes);
    }

    /** The browser's File is of no use once its file has been written. */
    markSaved(path: string, { bytes }: Edit): void {
        this.files = new Map(this.files).set(path, new File([bytes], nameOf(path)));
        const latest = this.edits.get(path)?.bytes ?? bytes;
        this.edits.delete(path);
        this.edit(path, bytes, latest);
    }
}
