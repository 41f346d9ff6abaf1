const STRING_OR_BLANK = /"(?:[^"\\]|\\.)*"|\{\{[^{}]+\}\}/g;
const BLANK = /\{\{([^{}]+)\}\}/g;

/** A GraphQL query with a value for each {{name}}. A value never becomes more than one literal. */
export function fillQuery(query: string, values: Record<string, unknown>): string {
  return query.replace(STRING_OR_BLANK, (token) =>
    token.replace(BLANK, (blank, name: string) => {
      if (!Object.hasOwn(values, name)) return blank;
      const text = String(values[name] as string | number | boolean);
      const quoted = JSON.stringify(text);
      if (token.startsWith('"')) return quoted.slice(1, -1);
      return /^(-?\d+(\.\d+)?|[A-Za-z_]\w*)$/.test(text) ? text : quoted;
    }),
  );
}
