/**
 * Draws a body's Mermaid blocks. Mermaid measures text with inline styles, which the pages' policy forbids, so it works
 * in a frame with a policy of its own. Only an image comes back, which can run nothing and fetch nothing.
 */
import { at, element, find } from "./dom.ts";

interface Mermaid {
  initialize(config: object): void;
  render(id: string, source: string): Promise<{ svg: string }>;
}

const dark = matchMedia("screen and (prefers-color-scheme: dark)");
const figures = [...document.querySelectorAll("mermaid-diagram")].map((root) => ({ root, source: find("pre", root) }));

const loading = new Promise<(Window & typeof window & { mermaid?: Mermaid }) | null>((resolve) => {
  const frame = Object.assign(document.createElement("iframe"), { className: "workbench", inert: true });
  Object.assign(frame, { src: at.page("assets/mermaid/frame.html"), title: "Diagrams", ariaHidden: "true" });
  frame.addEventListener("load", () => resolve(frame.contentWindow as never));
  document.body.append(frame);
});

async function draw(source: string): Promise<HTMLImageElement> {
  const frame = await loading;
  if (!frame?.mermaid) throw new Error("Mermaid could not be loaded.");
  const theme = dark.matches ? "dark" : "neutral";
  frame.mermaid.initialize({ theme, fontFamily: "sans-serif", htmlLabels: false, suppressErrorRendering: true });
  const { svg: html } = await frame.mermaid.render("diagram", source);
  // Mermaid writes HTML, and an image must be XML.
  const svg = find<SVGSVGElement>("svg", new frame.DOMParser().parseFromString(html, "text/html"));
  const image = new Image(svg.viewBox.baseVal.width);
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  image.alt = svg.querySelector(":scope > title")?.textContent ?? "A diagram, whose source follows";
  await image.decode();
  return image;
}

async function drawAll(): Promise<void> {
  for (const { root, source } of figures) {
    try {
      const picture = await draw(source.textContent ?? "");
      const details = element("details", "");
      details.append(element("summary", "Source of the diagram"), source);
      root.replaceChildren(picture, details);
    } catch (error) {
      const { name, message } = error as Error;
      const reason = name === "UnknownDiagramError" ? "This site doesn't know its kind." : message.split("\n")[0];
      root.replaceChildren(
        element("p", `This diagram could not be drawn, so here is its source. ${reason}`, "muted"),
        source,
      );
    }
  }
}

let drawing = drawAll();
dark.addEventListener("change", () => {
  drawing = drawing.then(drawAll);
});
