// Says what was not checked, and offers the way to check it.

import type { Outcome } from "./check";
import { appendInParts, button, type Child, counted, element, notice, sentence } from "./dom";
import { CONFIG, HEADER } from "./paths";
import type { Session } from "./session";

const MOST_NAMED = 200;

function gap(text: string, remedy?: Child): HTMLElement {
    return element("div", { class: "gap" }, element("p", {}, sentence(text)), remedy);
}

/** muster ends such a sentence with the option that supplies what is missing. */
function reportedGap(session: Session, text: string): HTMLElement {
    const [, what = text, option] = /^(.*); [^;]*?(--base|--shaders|-I)\b/.exec(text) ?? [];
    if (option === "--base")
        return gap(
            what,
            button("Add the game or a mod", () => session.addPicked("folder", option)),
        );
    if (option === "-I")
        return gap(
            what,
            button("Add the headers' folder", () => session.addPicked("folder", "--include")),
        );
    return gap(what, option && button("Add shader files", () => session.addPicked("files")));
}

function failureGap(session: Session, failure: string): HTMLElement {
    const { workspace, plan } = session;
    if (/memory/.test(failure))
        return gap(
            `${sentence(failure)} A browser gives muster 4 GB at most, so try fewer or smaller files`,
        );
    if (!failure.startsWith("there is nothing to check")) return gap(failure);

    const text = `none of the ${counted(plan.paths.length, "file")} is one that muster looks for. It looks for patrol settings, a mod's config.cpp or PBOs, missions, materials, Quake 3 maps and scenarios`;
    const configs = plan.paths.filter((path) => CONFIG.test(path) || HEADER.test(path));
    const checkAnyway = (): Promise<void> => {
        workspace.named = configs;
        return session.replan();
    };
    const isOffered = configs.length > 0 && configs.length <= MOST_NAMED;
    return gap(
        text,
        isOffered && button(`Check ${counted(configs.length, "possible config")}`, checkAnyway),
    );
}

/** Undefined if all was checked. */
export function coverageView(session: Session, outcome: Outcome): HTMLElement | undefined {
    const { workspace, plan } = session;
    const togglePbos = (): Promise<void> => {
        workspace.includesPbos = !workspace.includesPbos;
        return session.replan();
    };
    const gaps = [
        ...outcome.failures.map((failure) => failureGap(session, failure)),
        ...outcome.notChecked.map((text) => reportedGap(session, text)),
        ...plan.loneHeaders.map((path) =>
            gap(
                `how '${path}' fits its config. It is a header, and was checked alone`,
                button("Add its mod's folder", () => session.addPicked("folder")),
            ),
        ),
        ...plan.ignored.map((path) =>
            gap(`'${path}', which is not a kind of file that muster checks`),
        ),
    ];
    if (plan.pbosLeftOut > 0) {
        const text = `${counted(plan.pbosLeftOut, "PBO")} in the server's folder. Packed mods can be very large, so they were left out`;
        gaps.unshift(gap(text, button("Check the PBOs too", togglePbos)));
    } else if (workspace.includesPbos && outcome.failures.length > 0) {
        gaps.push(gap("the server's PBOs were included", button("Leave the PBOs out", togglePbos)));
    }
    if (gaps.length === 0) return undefined;
    const view = notice(
        outcome.failures.length > 0 ? "bad" : "plain",
        element("h3", {}, outcome.files > 0 ? "Not checked" : "Why"),
    );
    view.id = "not-checked";
    appendInParts(view, gaps, 8, (each) => each);
    return view;
}
