import { camelCase, pascalCase } from "change-case";
import { isDeviceName, isIdentifier, isPackageName } from "../project/names.ts";
import { uniqueNames } from "../unique.ts";

/** A legal identifier. Only this module makes one, so a user's text cannot get into code as it is. */
export type Name = string & { readonly isName: true };

const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends
  false finally for function if implements import in instanceof interface let new null package private protected
  public return static super switch this throw true try typeof undefined var void while with yield
  context Array Boolean Error Infinity NaN Number Object Promise Record RegExp String`.split(/\s+/),
);

const MAX_LENGTH = 80;

function ascii(text: string): string {
  return text
    .slice(0, 4 * MAX_LENGTH)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[^\w-]+/g, "_");
}

function legal(identifier: string, fallback: string): Name {
  const name = identifier.slice(0, MAX_LENGTH) || fallback;
  return (/^\d/.test(name) ? `_${name}` : RESERVED.has(name) ? `${name}_` : name) as Name;
}

const options = { locale: false, mergeAmbiguousCharacters: true } as const;

export function camelName(text: string, fallback: string): Name {
  return legal(camelCase(ascii(text), options), fallback);
}

export function pascalName(text: string, fallback: string): Name {
  return legal(pascalCase(ascii(text), options), fallback);
}

/** The variable for a key that is destructured: the key itself where it can be one. */
export function variableName(key: string): Name {
  return isIdentifier(key) && !RESERVED.has(key) ? (key as Name) : camelName(key, "value");
}

/** A file's name without its extension, safe on Windows. It has no dots, since "a.d.ts" is not a module. */
export function fileStem(text: string, fallback: string): string {
  const stem = ascii(text).slice(0, MAX_LENGTH);
  if (!/[A-Za-z0-9]/.test(stem)) return fallback;
  return isDeviceName(stem) ? `${stem}_` : stem;
}

export function packageNameOf(serverName: string): string {
  if (isPackageName(serverName) && serverName !== "node_modules") return serverName;
  return (
    ascii(serverName)
      .toLowerCase()
      .replace(/[_-]+/g, "-")
      .slice(0, MAX_LENGTH)
      .replace(/^-|-$/g, "") || "mcp-server"
  );
}

/** Variables for keys that are destructured side by side. */
export function variableNames(keys: readonly string[]): ReadonlyMap<string, Name> {
  const unique = uniqueNames();
  return new Map(keys.map((key) => [key, unique(variableName(key))]));
}
