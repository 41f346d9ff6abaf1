import { split } from "shlex";

/** The words of commands written for bash, Windows cmd or PowerShell. Throws on an open quote. */
export function wordsOfCommands(source: string): string[] {
  const text = source
    .replace(/\r\n?/g, "\n")
    // Copied from a web page, a command may be indented with no-break spaces.
    .replaceAll("\u00a0", " ")
    .replace(/^[ \t]*(?:#(?: .*|!.*)?|```.*)$/gm, "")
    .replace(/([\\^`])[ \t]+$/gm, "$1");
  return split(asPosix(text).trimEnd().replace(/\s\\$/, ""));
}

function asPosix(text: string): string {
  const isBash = /\s\\\n/.test(text) || /^[^"']*'/.test(text);
  // Browsers put a caret before every character that cmd would act on, and before a line's end.
  if (!isBash && /\s\^"|\^\\\^"/.test(text)) {
    return text.replace(/(?<=\S)\^\n\n|\^([^])/g, (_, next?: string) =>
      next === "\n" ? "" : (next ?? "\n"),
    );
  }
  const joined = text.replace(/\s[\^`]\n/g, " ");
  return isBash ? joined : joined.replaceAll('`"', '\\"');
}
