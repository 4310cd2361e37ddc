// For a Quake 3 map: the plot.

import { button, type Child, download, element, field } from "../dom";
import { MAP, nameOf, operand, OUTPUTS } from "../paths";
import type { Session } from "../session";
import { card, fill, form, produce, remarksView } from "./parts";

const PLOT = `${OUTPUTS}/plot.svg`;

const stemOf = (path: string): string => path.replace(MAP, "");

/** A .map, a .bsp and an .aas of one name are one map. */
export function mapSubjects({ plan }: Session): string[] {
    const maps = plan.paths.filter((path) => MAP.test(path));
    return [...new Map(maps.map((path) => [stemOf(path), path])).values()];
}

async function plot(session: Session, subject: string, options: string[]): Promise<Child[]> {
    const { paths, mapOptions } = session.plan;
    const files = paths.filter((path) => MAP.test(path) && stemOf(path) === stemOf(subject));
    const words = ["plot", "-o", PLOT, ...options, ...mapOptions, ...files.map(operand)];
    const { bytes, remarks } = await produce(session, "Drawing the map", words, PLOT);

    const src = URL.createObjectURL(new Blob([bytes], { type: "image/svg+xml" }));
    const image = element("img", {
        src,
        alt: `${nameOf(subject)} from above. The Problems tab says the same in words.`,
    });
    image.onload = () => {
        URL.revokeObjectURL(src);
    };
    const frame = element("div", { class: "card plot", tabindex: 0 }, image);
    const zoom = button(
        "Zoom in",
        () => (zoom.textContent = frame.classList.toggle("zoomed") ? "Zoom out" : "Zoom in"),
    );
    const keep = button(
        "Download this picture",
        download.bind(null, `${nameOf(stemOf(subject))}.svg`, bytes),
    );
    return [frame, element("div", { class: "row" }, zoom, keep), remarksView(remarks)];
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
        return fill(place, () => plot(session, subject, options.filter(Boolean)));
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
