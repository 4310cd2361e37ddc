// Questions, and messages at the top of the page.

import { button, byId, type Child, element, notice } from "./dom";

/** Resolves to the answer that was chosen, or to undefined. The first answer is the main one. */
export function ask<Answer extends string>(
    title: string,
    body: readonly Child[],
    answers: readonly Answer[] = [],
    refusal = answers.length > 0 ? "Cancel" : "Close",
): Promise<Answer | undefined> {
    const dialog = element("dialog", { "aria-label": title });
    return new Promise((resolve) => {
        const finish = (answer?: Answer): void => {
            dialog.close();
            dialog.remove();
            resolve(answer);
        };
        const refuse = button(refusal, finish);
        refuse.autofocus = true;
        const buttons = answers.map((answer, i) =>
            button(answer, finish.bind(null, answer), i === 0 ? "primary" : undefined),
        );
        dialog.append(
            element("h2", {}, title),
            element("div", { class: "stack" }, ...body),
            element("div", { class: "row" }, ...buttons, refuse),
        );
        dialog.onclose = finish.bind(null, undefined);
        document.body.append(dialog);
        dialog.showModal();
    });
}

export function clearMessage(): void {
    byId("messages").replaceChildren();
}

export function say(tone: "good" | "bad" | "warn", text: string): void {
    byId("messages").replaceChildren(
        notice(tone, element("p", {}, text), button("Dismiss", clearMessage, "link")),
    );
}
