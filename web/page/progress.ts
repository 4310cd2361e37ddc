// The bar that shows long work, with its Cancel button. Its style hides it for the first moment.

import { byId } from "./dom";

export function showProgress(label: string, cancel: () => void, share?: number): void {
    const bar = byId("progress").querySelector("progress");
    if (share === undefined) bar?.removeAttribute("value");
    else bar?.setAttribute("value", String(share));
    if (byId("progress-label").textContent !== label) byId("progress-label").textContent = label;
    byId("cancel").onclick = cancel;
    byId("progress").hidden = false;
}

export function hideProgress(): void {
    byId("progress").hidden = true;
}
