// Failures, in words for the user.

export class Cancelled extends Error {
    constructor() {
        super("you cancelled it");
    }
}

const BROWSER_ERRORS: Record<string, string> = {
    NotReadableError: "it has changed on disk since it was opened, or it is locked",
    NotFoundError: "it has been moved or deleted since it was opened",
    NotAllowedError: "the browser did not give permission",
    NoModificationAllowedError: "it is read-only, or another program is using it",
    QuotaExceededError: "the disk is full",
};

/** Fit to follow "cannot read 'x': ". */
export function causeOf(error: unknown): string {
    if (!(error instanceof Error)) return String(error);
    return BROWSER_ERRORS[error.name] ?? error.message;
}
