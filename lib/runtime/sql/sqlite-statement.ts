/** Literals, quoted names and comments. */
export const NOT_CODE = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--.*|\/\*[^]*?\*\//g;

/** The outermost code, each part in its place. A comment is spaces, and what is quoted or in brackets is ~~~. */
export function outline(text: string): string {
  let depth = 0;
  return text
    .replace(NOT_CODE, (part) => (/^[-/]/.test(part) ? " " : "~").repeat(part.length))
    .replace(/[()]|[^()]+/g, (part) => {
      if (part === "(" || part === ")") depth += part === "(" ? 1 : -1;
      return depth > 0 || part === ")" ? "~".repeat(part.length) : part;
    });
}

const TRIGGER = /^\s*CREATE\s+(TEMP\w*\s+)?TRIGGER\b[^]*?;\s*END\b/i;

/** Given several statements, SQLite would run the first and drop the rest without a word. */
export function onlyStatement(text: string): string {
  const code = text.replace(NOT_CODE, " ").replace(TRIGGER, "");
  const [, ...others] = code.split(";");
  if (others.some((other) => other.trim()))
    throw new Error("A call runs one statement, and this has several. Nothing was run.");
  return text;
}
