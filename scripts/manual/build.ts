// Makes the manual from docs/: plain HTML and one stylesheet, which share no code with the page.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { tokenColours } from "../../components/code/palette.ts";
import { framed } from "./frame.ts";
import { builtName, CONTENTS, readChapters, readPage } from "./markdown.ts";

const readDoc = (file: string): string => readFileSync(join("docs", file), "utf8");

/** The HTML of each page, by its file's name. */
export function manualPages(): Map<string, string> {
  const chapters = readChapters(readDoc(CONTENTS));
  const files = readdirSync("docs").filter((file) => file.endsWith(".md"));
  return new Map(
    files.map((file) => [builtName(file), framed(readPage(file, readDoc(file)), chapters)]),
  );
}

/** Those that a page shows. */
export function manualPictures(): string[] {
  const html = [...manualPages().values()].join("");
  return readdirSync("docs").filter((file) => html.includes(`<img src="${file}"`));
}

function styles(): string {
  const tokens = Object.entries(tokenColours).map(
    ([token, { light, dark }]) => `--token-${token}: light-dark(${light}, ${dark});`,
  );
  return [
    // Tailwind's theme is a block of variables, but for the line that drops Tailwind's own colours.
    readFileSync("app/theme.css", "utf8")
      .replace("@theme static", ":root")
      .replace("--color-*: initial;", ""),
    `:root { ${tokens.join(" ")} }`,
    readFileSync("app/manual.css", "utf8"),
  ].join("\n");
}

export async function buildManual(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  for (const [file, html] of manualPages()) writeFileSync(join(folder, file), html);
  for (const file of manualPictures()) copyFileSync(join("docs", file), join(folder, file));
  await build({
    stdin: { contents: styles(), loader: "css", resolveDir: "app" },
    bundle: true,
    minify: true,
    loader: { ".woff2": "file" },
    outfile: join(folder, "manual.css"),
  });
}
