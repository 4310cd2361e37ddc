// What TypeScript's "dom" library lacks. The optional ones are Chromium's alone.

type Bytes = Uint8Array<ArrayBuffer>;

declare class FileReaderSync {
    readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

interface Window {
    showDirectoryPicker?(options: { mode: "readwrite" }): Promise<FileSystemDirectoryHandle>;
}

interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}

interface FileSystemHandle {
    requestPermission?(options: { mode: "readwrite" }): Promise<PermissionState>;
}
