// SDK 1 has no middleware and takes only Zod schemas. All that this takes of its insides is here.
import {
  McpServer as SdkServer,
  type RegisteredTool,
} from "@modelcontextprotocol/sdk/server/mcp.js";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import {
  LoggingLevelSchema,
  type ServerNotification,
  type ServerRequest,
  SetLevelRequestSchema,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import type { jsonSchemaValidator as Validator } from "@modelcontextprotocol/sdk/validation";
import * as z from "zod";
import { $ZodObject } from "zod/v4/core";
import type { Call, McpRequest, Result, Step } from "../core/call.ts";
import type { Caller, Context } from "../core/context.ts";
import { CALLS, logged } from "../core/diagnostics.ts";
import { type listPlain, standardOf } from "../schema/schemas.ts";

export type { RegisteredTool, Tool };
export type { JSONRPCRequest } from "@modelcontextprotocol/sdk/types.js";
export { UriTemplate } from "@modelcontextprotocol/sdk/shared/uriTemplate.js";

export type SdkContext = RequestHandlerExtra<ServerRequest, ServerNotification>;

type RequestHandler = (request: McpRequest, context: SdkContext) => Promise<Result>;
type Middleware = (
  request: McpRequest,
  context: SdkContext,
  proceed: () => Promise<Result>,
) => Promise<Result>;
type Interception = { methods: readonly string[]; step: Middleware };
type Adapted = { validator: z.ZodType; listed: () => object };

// Left to itself, each server builds a validator, which takes longer than answering a call.
let ajv: Validator | undefined;
const jsonSchemaValidator: Validator = {
  getValidator: (schema) => (ajv ??= new AjvJsonSchemaValidator()).getValidator(schema),
};

const stepsOf = new WeakMap<SdkServer, Interception[]>();
/** By a tool's own input schema, and by the validator that takes its place. */
const adapted = new WeakMap<object, Adapted>();

export class McpServer extends SdkServer {
  constructor(...[info, options]: ConstructorParameters<typeof SdkServer>) {
    // Capabilities come later, since they would install handlers before these can be wrapped.
    const { capabilities = {}, ...rest } = options ?? {};
    super(info, { ...rest, jsonSchemaValidator });
    runSteps(this, listAdapted(this));
    this.server.registerCapabilities(capabilities);
    if (capabilities.logging) obeyLogLevel(this);
    // The SDK installs its tool handlers with the first tool, and can do so only before it connects.
    this.registerTool("placeholder", {}, () => ({ content: [] })).remove();
    // Each first registration claims that its list can change, whatever the options said.
    const connect = this.connect.bind(this);
    this.connect = (transport) => {
      this.server.registerCapabilities(capabilities);
      return connect(transport);
    };
  }
}

/** Puts a step around the answer to each request with one of these methods. */
export function intercept(server: SdkServer, methods: readonly string[], step: Step): void {
  use(server, methods, (request, context, proceed) => step(request, callOf(context), proceed));
}

/** The same for a step that needs the SDK's own context. */
export function use(server: SdkServer, methods: readonly string[], step: Middleware): void {
  stepsOf.get(server)?.push({ methods, step });
}

/** A step needs a handler to stand around, and the SDK installs this one only with its first completer. */
export function interceptCompletion(server: SdkServer, step: Middleware): void {
  (server as unknown as { setCompletionRequestHandler(): void }).setCompletionRequestHandler();
  use(server, ["completion/complete"], step);
}

export function logCalls(server: SdkServer): void {
  use(server, CALLS, (request, context, proceed) => logged(request, channelOf(context), proceed));
}

/** Wraps each request handler that is installed from now on. */
function runSteps(server: SdkServer, last: Middleware): void {
  const steps: Interception[] = [];
  stepsOf.set(server, steps);
  const protocol = server.server as unknown as {
    setRequestHandler(schema: unknown, handler: RequestHandler): void;
  };
  const install = protocol.setRequestHandler.bind(protocol);
  protocol.setRequestHandler = (schema, handler) =>
    install(schema, (request, context) => {
      const around = steps.filter(({ methods }) => methods.includes(request.method));
      const run = [...around.map(({ step }) => step), last].reduceRight<() => Promise<Result>>(
        (proceed, step) => () => step(request, context, proceed),
        () => handler(request, context),
      );
      return run();
    });
}

/** Notes each tool by its name, and gives the step that lists the adapted ones as they should be. */
function listAdapted(server: SdkServer): Middleware {
  const tools = new Map<string, RegisteredTool>();
  const register = server.registerTool.bind(server);
  server.registerTool = (name, config, callback) => {
    const tool = register(name, config, callback);
    tools.set(name, tool);
    return tool;
  };
  return async ({ method }, _context, proceed) => {
    const result = await proceed();
    if (method !== "tools/list") return result;
    const listed = (result.tools as Tool[]).map((tool) => {
      const own = adapted.get(tools.get(tool.name)?.inputSchema ?? {});
      return own ? { ...tool, execution: undefined, ...own.listed() } : tool;
    });
    return { ...result, tools: listed };
  };
}

/** Makes a tool list its schemas as hosts take them, mend its arguments and refuse unknown ones. */
export function forHosts(tool: RegisteredTool, listSchema?: typeof listPlain): void {
  const input = standardOf(asFullZod(tool.inputSchema), "input", listSchema)?.["~standard"];
  const output = standardOf(asFullZod(tool.outputSchema), "output", listSchema)?.["~standard"];
  if (!input) return;
  const options = { target: "draft-2020-12" };
  const own = adapted.get(input) ?? {
    validator: z.transform(async (value: unknown, { issues }) => {
      const parsed = await input.validate(value ?? {});
      if (!parsed.issues) return parsed.value;
      for (const issue of parsed.issues)
        issues.push({ ...issue, input: value } as z.core.$ZodRawIssue);
      return z.NEVER;
    }),
    listed: () => ({
      inputSchema: input.jsonSchema.input(options),
      outputSchema: output?.jsonSchema.output(options),
    }),
  };
  adapted.set(input, own).set(own.validator, own);
  tool.inputSchema = own.validator;
  // The SDK can check a result only against a plain object. toolCallback has checked it already.
  if (output && !(tool.outputSchema instanceof $ZodObject)) tool.outputSchema = z.looseObject({});
}

/** Of a bare shape, such as `{ id: z.string() }`, the SDK makes an object of Zod Mini. */
function asFullZod(schema: unknown): unknown {
  const isMini = schema instanceof $ZodObject && !(schema instanceof z.ZodObject);
  return isMini ? new z.ZodObject(schema._zod.def) : schema;
}

/** The SDK applies the client's level only to logs that belong to no request. */
function obeyLogLevel({ server }: SdkServer): void {
  const levels: unknown[] = LoggingLevelSchema.options;
  let unwanted: unknown[] = [];
  server.setRequestHandler(SetLevelRequestSchema, ({ params }) => {
    unwanted = levels.slice(0, levels.indexOf(params.level));
    return {};
  });
  const send = server.notification.bind(server);
  server.notification = async (notification, options) => {
    const { level } = (notification.params ?? {}) as { level?: string };
    if (!unwanted.includes(level)) await send(notification, options);
  };
}

/** The parts of a handler's context that come from the SDK. */
export function channelOf(sdkContext: SdkContext): Omit<Context, "settings" | "announce"> {
  const { signal, _meta: { progressToken } = {}, sendNotification, authInfo } = sdkContext;
  return {
    signal,
    caller: authInfo?.extra?.caller as Caller | undefined,
    log: (level, data) =>
      sendNotification({ method: "notifications/message", params: { level, data } }),
    async progress(progress, total, message) {
      if (progressToken === undefined) return;
      const params = { progressToken, progress, total, message };
      await sendNotification({ method: "notifications/progress", params });
    },
  };
}

export function callOf(sdkContext: SdkContext): Call {
  const { requestInfo } = sdkContext;
  const header = (name: string): string | undefined =>
    requestInfo?.headers[name.toLowerCase()]?.toString();
  const { signal, caller } = channelOf(sdkContext);
  return { signal, http: requestInfo && { header, caller } };
}
