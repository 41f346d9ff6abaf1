// A tool's input, output and hints follow from its operation.
import type { GraphQLSchema } from "graphql";
import { connectionOf } from "../../graphql/connection.ts";
import { inputOf } from "../../graphql/input.ts";
import type { Operation } from "../../graphql/operation.ts";
import { outputOf as shapeOfData } from "../../graphql/output.ts";
import { guessedScalars, withSampledFields } from "../../graphql/samples.ts";
import { usableSchema } from "../../graphql/schema.ts";
import { selectedIn } from "../../graphql/selected.ts";
import { bytesOf, listedBytes } from "../../graphql/types.ts";
import { needsUpload } from "../../graphql/uploads.ts";
import { type Value, variablesOf } from "../../graphql/variables.ts";
import { annotationsFor } from "../../project/effects.ts";
import type { Api, Tool } from "../../project/types.ts";
import { MAX_SCHEMA_BYTES } from "../../runtime/schema/host-safe.ts";
import { defined } from "../../schema/json.ts";
import type { Field, ObjectSchema } from "../../schema/types.ts";
import { outputOf } from "../output.ts";
import { readingOf } from "./reading.ts";
import { suppliedVariables } from "./request.ts";
import { ownInputsOf } from "./stored.ts";

/** A listing's keys, its hints and a title, and the inputs with which a caller follows pages. */
const FRAME_BYTES = 280;
const PAGING_BYTES = 200;
/** An input may leave no less than this for the output. */
const LEAST_OUTPUT_BYTES = 500;
/** An edit of the description should not take the listing over the limit. */
const LEAST_PROSE_BYTES = 400;

/** The variables that a caller gives. */
export function askedVariables(tool: Tool, operation: Operation, schema?: GraphQLSchema): Value[] {
  const supplied = tool.request && suppliedVariables(tool.request);
  return variablesOf(operation, schema).filter(
    ({ name, type }) => !supplied?.has(name) && !needsUpload(type),
  );
}

/** Unchanged while its operation has a fault. The whole listing fits in what hosts allow a schema. */
export function withDerived(tool: Tool, api: Api | undefined): Tool {
  const operation = tool.graphql && readingOf(tool, api).operation;
  if (!operation) return tool;
  const schema = usableSchema(api?.graphql?.schema);
  const variables = askedVariables(tool, operation, schema);
  const scalars = [
    ...(api?.graphql?.scalars ?? []),
    ...(schema ? [] : guessedScalars(variables, tool.sample)),
  ];
  const room =
    MAX_SCHEMA_BYTES -
    FRAME_BYTES -
    (connectionOf(operation, schema) ? PAGING_BYTES : 0) -
    Math.max(LEAST_PROSE_BYTES, bytesOf(tool.description));

  const listed = tool.graphql?.listed;
  const asked = inputOf(variables, { scalars, listed, room: room - LEAST_OUTPUT_BYTES });
  const typed = schema ? asked.fields : withSampledFields(asked.fields, tool.sample);
  const fields = withOwnRules(typed, tool, operation);
  const others = ownInputsOf(tool).filter(
    ({ id, name }) => !variables.some((variable) => variable.name === name || variable.name === id),
  );
  const input: ObjectSchema = { type: "object", fields: [...fields, ...others] };

  const left = Math.max(LEAST_OUTPUT_BYTES, room - listedBytes(input, "input"));
  const fits = (output: ObjectSchema): boolean =>
    listedBytes(outputOf({ ...tool, output }) ?? output, "output") <= left;
  const hasOutput = schema && !tool.graphql?.noOutput;
  const output = hasOutput ? shapeOfData(operation, schema, scalars, fits) : undefined;
  return defined({ ...tool, annotations: hintsOf(tool, operation), input, output });
}

/** An input that was made by hand gives the variable of its name its description, and its rules if they fit. */
function withOwnRules(fields: Field[], { graphql }: Tool, operation: Operation): Field[] {
  const handMade = graphql?.handMade?.input.fields;
  if (!handMade) return fields;
  const comments = new Map(variablesOf(operation).map(({ name, about }) => [name, about]));
  return fields.map((field) => {
    const own = handMade.find(({ name }) => name === field.name)?.schema;
    if (!own) return field;
    const { type, nullable, description: stated } = field.schema;
    const isText = own.type === "enum" && own.values.every((value) => typeof value === "string");
    const fits = (isText ? "string" : own.type) === type && /^(string|integer|number)$/.test(type);
    const description = comments.get(field.name) || own.description || stated;
    const schema = { ...(fits ? own : field.schema), nullable, description };
    return { ...field, schema: defined(schema) };
  });
}

export function hintsFor(operation: Operation): Tool["annotations"] {
  if (operation.isQuery) return annotationsFor("GET");
  const destructive = selectedIn([operation.definition.selectionSet], operation).some(
    ({ name }) => annotationsFor("POST", { name }).destructive,
  );
  return { ...annotationsFor("POST"), destructive };
}

/** The owner's hints stay, unless they are those of the other kind of operation, or of none yet. */
function hintsOf({ annotations }: Tool, operation: Operation): Tool["annotations"] {
  const areStale = operation.isQuery !== annotations.readOnly;
  return areStale ? { ...hintsFor(operation), openWorld: annotations.openWorld } : annotations;
}
