import { pathVariablesOf } from "../../project/http.ts";
import type { Parameter, Tool } from "../../project/types.ts";
import { shapeOf } from "./match.ts";
import { mergeItem, type Merged } from "./three-way.ts";

/** A path's variable is never sent by name, so its input need not change when it is renamed. */
export function withPathInputsOf(own: Tool, fresh: Tool): Tool {
  const [was, { request }] = [own.request, fresh];
  if (!was || !request || shapeOf(was.path) !== shapeOf(request.path)) return fresh;
  const inPath = (parameters: Parameter[], name?: string): string | undefined =>
    parameters.find((parameter) => parameter.in === "path" && parameter.name === name)?.id;
  const taken = new Set([...request.parameters, ...fresh.input.fields].map(({ id }) => id));
  const ids = new Map<string, string>();
  pathVariablesOf(request.path).forEach((name, index) => {
    const from = inPath(request.parameters, name);
    const to = inPath(was.parameters, pathVariablesOf(was.path)[index]);
    if (from && to && !taken.has(to)) ids.set(from, to);
  });
  if (ids.size === 0) return fresh;
  const fields = fresh.input.fields.map((field) => {
    const id = ids.get(field.id);
    return id ? { ...field, id, name: id } : field;
  });
  const parameters = request.parameters.map((parameter) => {
    const id = ids.get(parameter.id);
    return id ? { ...parameter, id, input: parameter.input && id } : parameter;
  });
  return { ...fresh, input: { ...fresh.input, fields }, request: { ...request, parameters } };
}

/** An input and the parameter that sends it stay or go together. */
export function mergeTool(marks: string, own: Tool, fresh: Tool): Merged<Tool> {
  const { item, clashes } = mergeItem(marks, own, fresh);
  if (item === own || !item.request) return { item, clashes };
  const sentBy = (parameters: Parameter[]): Set<string | undefined> =>
    new Set(parameters.flatMap(({ input, fileNameInput }) => [input, fileNameInput]));
  const sent = sentBy(item.request.parameters);
  const kept = new Set(item.input.fields.map(({ id }) => id));
  const fields = [
    ...item.input.fields,
    ...own.input.fields.filter(({ id }) => sent.has(id) && !kept.has(id)),
  ];
  const known = new Set(fields.map(({ id }) => id));
  const parameters = [
    ...item.request.parameters.filter(({ input }) => input === undefined || known.has(input)),
    ...(own.request?.parameters ?? []).filter(
      ({ input }) => input !== undefined && kept.has(input) && !sent.has(input),
    ),
  ];
  const request = { ...item.request, parameters };
  return { item: { ...item, input: { ...item.input, fields }, request }, clashes };
}
