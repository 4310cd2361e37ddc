// The ways in which files come to the page. Listing them reads none of their content.

import { breathe, byId, counted } from "./dom";
import { Cancelled, causeOf } from "./errors";
import { topOf } from "./paths";
import { hideProgress, showProgress } from "./progress";

const AT_ONCE = 200;

/** A file or a folder that the user gave. */
export interface Source {
    readonly name: string;
    readonly isFolder: boolean;
    /** Picked files cannot be read again once they have changed: the user must pick them anew. */
    readonly origin: "dropped" | "picked" | "example";
    /** For saving in place. */
    handle?: FileSystemHandle;
    list(listing: Listing): void | Promise<void>;
}

export class Listing {
    readonly files = new Map<string, File>();
    /** The cause, for each file or folder that could not be listed. */
    readonly unreadable = new Map<string, string>();
    private isCancelled = false;

    static async of(sources: readonly Source[]): Promise<Listing> {
        const listing = new Listing();
        try {
            for (const source of sources) await source.list(listing);
            return listing;
        } finally {
            hideProgress();
        }
    }

    /** Between batches. */
    async pause(): Promise<void> {
        const label = `Listing: ${counted(this.files.size, "file")} so far`;
        showProgress(label, () => (this.isCancelled = true));
        await breathe();
        if (this.isCancelled) throw new Cancelled();
    }
}

/** A file or a folder, in either of the browsers' two interfaces. */
interface Item {
    readonly name: string;
    open(): Promise<File | Item[]>;
}

function entryItem(entry: FileSystemEntry): Item {
    const children = async (): Promise<Item[]> => {
        const reader = (entry as FileSystemDirectoryEntry).createReader();
        const items: Item[] = [];
        for (;;) {
            const some = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
            if (some.length === 0) return items;
            for (const each of some) items.push(entryItem(each));
        }
    };
    const file = (): Promise<File> => new Promise((entry as FileSystemFileEntry).file.bind(entry));
    return { name: entry.name, open: entry.isDirectory ? children : file };
}

function handleItem(handle: FileSystemHandle): Item {
    const open = async (): Promise<File | Item[]> => {
        if (handle.kind === "file") return (handle as FileSystemFileHandle).getFile();
        const items: Item[] = [];
        for await (const each of (handle as FileSystemDirectoryHandle).values())
            items.push(handleItem(each));
        return items;
    };
    return { name: handle.name, open };
}

async function walk(top: Item, listing: Listing): Promise<void> {
    const waiting: [string, Item][] = [[top.name, top]];
    const visit = async ([path, item]: [string, Item]): Promise<void> => {
        try {
            const content = await item.open();
            if (content instanceof File) listing.files.set(path, content);
            else for (const each of content) waiting.push([`${path}/${each.name}`, each]);
        } catch (error) {
            listing.unreadable.set(path, causeOf(error));
        }
    };
    while (waiting.length > 0) {
        await Promise.all(waiting.splice(-AT_ONCE).map(visit));
        await listing.pause();
    }
}

/** Groups files by the first part of their paths. */
export function fixedSources(files: readonly [string, File][], origin: Source["origin"]): Source[] {
    const groups = new Map<string, [string, File][]>();
    for (const file of files) {
        const group = groups.get(topOf(file[0])) ?? [];
        group.push(file);
        groups.set(topOf(file[0]), group);
    }
    return Array.from(groups, ([name, group]) => ({
        name,
        origin,
        isFolder: group[0]?.[0] !== name,
        list: (listing) => {
            for (const [path, file] of group) listing.files.set(path, file);
        },
    }));
}

// Entries come first, because handles leave out folders and names that the browser thinks unsafe.
// But Chromium may refuse entries to a page that was opened from disk.
async function droppedSource(dropped: DataTransferItem): Promise<Source[]> {
    const file = dropped.getAsFile();
    const entry = dropped.webkitGetAsEntry();
    const handle = (await dropped.getAsFileSystemHandle?.().catch(() => null)) ?? undefined;
    if (!entry) return file ? fixedSources([[file.name, file]], "picked") : [];
    const byEntry = entryItem(entry);
    const top = {
        name: entry.name,
        open: () =>
            handle ? byEntry.open().catch(() => handleItem(handle).open()) : byEntry.open(),
    };
    const list = (listing: Listing): Promise<void> => walk(top, listing);
    return [{ name: entry.name, isFolder: entry.isDirectory, origin: "dropped", handle, list }];
}

/** Must be called during the event. */
export async function droppedSources({ items }: DataTransfer): Promise<Source[]> {
    const files = Array.from(items).filter(({ kind }) => kind === "file");
    return (await Promise.all(files.map(droppedSource))).flat();
}

/** Undefined if the user picked nothing. Some browsers say the same of an empty folder. */
export function pick(what: "folder" | "files"): Promise<Source[] | undefined> {
    const input = byId(`${what}-input`) as HTMLInputElement;
    return new Promise((resolve) => {
        input.oncancel = () => {
            resolve(undefined);
        };
        input.onchange = () => {
            const files = Array.from(input.files ?? [], (file): [string, File] => [
                file.webkitRelativePath || file.name,
                file,
            ]);
            input.value = "";
            resolve(fixedSources(files, "picked"));
        };
        input.click();
    });
}
