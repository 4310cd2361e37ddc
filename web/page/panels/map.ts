// For a Quake 3 map: the plot.

import { type Child, element, field } from "../dom";
import { MAP, nameOf, operand } from "../paths";
import type { Session } from "../session";
import { card, fill, form, plot } from "./parts";

const stemOf = (path: string): string => path.replace(MAP, "");

/** A .map, a .bsp and an .aas of one name are one map. */
export function mapSubjects({ plan }: Session): string[] {
    const maps = plan.paths.filter((path) => MAP.test(path));
    return [...new Map(maps.map((path) => [stemOf(path), path])).values()];
}

function plotMap(session: Session, subject: string, options: string[]): Promise<Child[]> {
    const { paths, mapOptions } = session.plan;
    const files = paths.filter((path) => MAP.test(path) && stemOf(path) === stemOf(subject));
    const alt = `${nameOf(subject)} from above. The Problems tab says the same in words.`;
    return plot(
        session,
        [...options, ...mapOptions, ...files.map(operand)],
        nameOf(stemOf(subject)),
        alt,
    );
}

export function mapView(session: Session, subject: string): HTMLElement[] {
    const optional = (type: string): HTMLInputElement =>
        element("input", { type, placeholder: "all" });
    const [name, portal, low, high] = [
        optional("text"),
        optional("text"),
        optional("number"),
        optional("number"),
    ];
    const place = element("div", { class: "stack" });
    const draw = (): Promise<void> => {
        const options = [
            name.value && `--map=${name.value}`,
            portal.value && `--portal=${portal.value}`,
            (low.value || high.value) && `--heights=${low.value}:${high.value}`,
        ];
        return fill(place, () => plotMap(session, subject, options.filter(Boolean)));
    };
    void draw();
    const controls = form(
        "Draw",
        draw,
        /\.pk3$/i.test(subject) && field("Map's name", name),
        field("Portal's brush", portal),
        field("Lowest floor", low),
        field("Highest floor", high),
    );
    return [
        card(
            "The map as bots see it",
            "Each colour is a cluster. Portals have the numbers of their brushes.",
            controls,
        ),
        place,
    ];
}
