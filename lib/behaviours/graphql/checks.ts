import { error, type Problem, setTo, warning } from "../../check/problem.ts";
import type { RequestScope } from "../../check/server/apis.ts";
import { type Fault, withLine } from "../../graphql/faults.ts";
import type { Operation } from "../../graphql/operation.ts";
import { schemaOf, usableSchema } from "../../graphql/schema.ts";
import { needsUpload, NO_UPLOADS } from "../../graphql/uploads.ts";
import { variablesOf } from "../../graphql/variables.ts";
import type { Api, Resource, Tool } from "../../project/types.ts";
import type { JsonObject } from "../../schema/types.ts";
import { checkRequest } from "../http/checks.ts";
import { askedVariables, hintsFor, withDerived } from "./derive.ts";
import { apiOf, readingOf } from "./reading.ts";
import { withWholeRequest } from "./request.ts";

const TEXT = ["graphql", "operation"];
const MOST_FAULTS = 10;

const placed = (make: typeof error, code: string, faults: Fault[]): Problem[] =>
  faults.slice(0, MOST_FAULTS).map((fault) => ({
    ...make(code, TEXT, withLine(fault, " of the operation")),
    ...(fault.at && { at: fault.at }),
  }));

/** What is wrong with an operation's own text. */
export function checkOperationText(item: Tool | Resource, api: Api | undefined): Problem[] {
  if (!item.graphql?.operation.trim())
    return [error("graphql-missing", TEXT, `"${item.name}" has no query or mutation yet.`)];
  const schema = api?.graphql?.schema === undefined ? undefined : schemaOf(api.graphql.schema);
  if (schema?.ok === false) {
    const message = `The schema of "${api?.name}" cannot be read. ${schema.message}`;
    return [error("graphql-schema", TEXT, message)];
  }
  const { operation, faults, deprecations } = readingOf(item, api);
  const uploads = (operation ? variablesOf(operation, schema?.value) : [])
    .filter(({ type, isRequired }) => isRequired && needsUpload(type))
    .map(({ name }) => `$${name} takes a file. ${NO_UPLOADS} Send it from own code.`);
  return [
    ...placed(error, "graphql-invalid", faults),
    ...uploads.map((message) => error("graphql-upload", TEXT, message)),
    ...placed(warning, "graphql-deprecated", deprecations),
  ];
}

export function checkOperation(item: Tool | Resource, scope: RequestScope): Problem[] {
  const api = apiOf(item, scope.apis);
  const { operation } = readingOf(item, api);
  const ofText = checkOperationText(item, api);
  if (!operation) return ofText;
  const whole = withWholeRequest(item, api?.graphql?.schema);
  const unfit =
    "uri" in whole ? checkAsResource(whole, operation) : checkAsTool(item as Tool, operation, api);
  const ofRequest = checkRequest(whole, scope)
    .filter(({ code }) => !TOLD_ALREADY.includes(code))
    .flatMap((problem) => inOwnTerms(problem, item));
  return [...ofText, ...unfit, ...ofRequest];
}

/** The request's rules know nothing of variables, so their advice on these would mislead. */
const TOLD_ALREADY = ["input-unsent", "paging-unused"];

/** Of the body's rows that give no variable, those with an input wait for the HTTP behaviour. */
function inOwnTerms(problem: Problem, { request }: Tool | Resource): Problem | [] {
  const row = problem.code === "parameter-empty" && request?.parameters[Number(problem.path[2])];
  if (!row || row.in !== "body") return problem;
  if (row.input !== undefined) return [];
  const message = `"${row.name}" is not sent. Give it a variable's name, and a fixed value or a setting.`;
  return { ...problem, message };
}

function checkAsTool(tool: Tool, operation: Operation, api: Api | undefined): Problem[] {
  const problems: Problem[] = [];
  const variables = askedVariables(tool, operation, usableSchema(api?.graphql?.schema));
  const sent = withWholeRequest(tool).request?.parameters ?? [];
  const missing = variables.find(({ name }) => !tool.input.fields.some((it) => it.name === name));
  const unsent = tool.input.fields.find(({ id }) => !sent.some(({ input }) => input === id));
  if (missing ?? unsent) {
    const cause = missing
      ? `$${missing.name} has no input`
      : `"${unsent?.name}" is no variable of the operation`;
    const input = withDerived(tool, api).input as JsonObject;
    problems.push(
      (missing?.isRequired ? error : warning)(
        "graphql-input",
        TEXT,
        `${cause}. The input was changed apart from the operation.`,
        setTo("Make the input from the variables", ["input"], input),
      ),
    );
  }
  if (!operation.isQuery && tool.annotations.readOnly) {
    const message = "Hosts may run a read-only tool without asking, but a mutation changes data.";
    const fix = setTo("Mark it as a write", ["annotations"], hintsFor(operation), true);
    problems.push(warning("graphql-mutation", ["annotations", "readOnly"], message, fix));
  }
  return problems;
}

function checkAsResource({ request }: Resource, operation: Operation): Problem[] {
  if (!operation.isQuery) {
    const message = "Reading a resource must change nothing. Make a tool of this mutation.";
    return [error("graphql-mutation", TEXT, message)];
  }
  return variablesOf(operation)
    .filter(
      ({ name, isRequired }) => isRequired && !request?.parameters.some((it) => it.name === name),
    )
    .map(({ name }) =>
      error("graphql-input", TEXT, `Nothing gives $${name}. Put {${name}} in the URI.`),
    );
}
