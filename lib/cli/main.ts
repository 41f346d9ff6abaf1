import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { takeGraphqlJsFrom } from "../graphql/package.ts";
import { databaseEngines, PROJECT_FILE, signIns, targets, transports } from "../project/choices.ts";
import type { CheckOptions } from "./check.ts";
import { describeError, Failure, hasCode } from "./failure.ts";
import type { GenerateOptions } from "./generate.ts";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

function parsePath(text: string): string {
  // A variable that is not set would otherwise mean the working directory.
  if (text) return text;
  throw new InvalidArgumentError("Name a folder or a .zip.");
}

const addName = (name: string, earlier: string[] = []): string[] => [...earlier, name];

function addFilters(text: string, earlier: string[] = []): string[] {
  const filters = text.split(",").filter((filter) => filter.trim());
  if (filters.length > 0) return [...earlier, ...filters];
  throw new InvalidArgumentError("Name a tag, a method, a tool or a path.");
}

function examples(...rows: [purpose: string, line: string][]): string {
  const lines = rows.map(([purpose, line]) => `  # ${purpose}\n  ${manifest.name} ${line}`);
  return `\nExamples:\n${lines.join("\n\n")}`;
}

const program = new Command(manifest.name)
  .description(manifest.description)
  .version(manifest.version)
  .configureOutput({ outputError: (text, write) => write(`${text.trim().replace("\n", " ")}\n`) })
  .addHelpText(
    "after",
    examples(
      ["Design a server in the browser", "serve"],
      ["Write its code", `generate ${PROJECT_FILE} --out orders-mcp-server`],
      ["List what is wrong with a design", `check ${PROJECT_FILE}`],
    ),
  );

/** A command that works on what input.ts reads. */
function commandWithInput(name: string, argument = "<file>"): Command {
  return program
    .command(name)
    .argument(
      argument,
      `${PROJECT_FILE}, an OpenAPI or Swagger file or a .zip of several, GraphQL operations or a schema, a SQL schema or queries, a Postman collection, an MCP tool list, or a file with a cURL command; or the address of a description`,
    )
    .addOption(new Option("-t, --target <target>", "replaces the file's target").choices(targets))
    .addOption(new Option("--transport <transport>", "replaces its transport").choices(transports))
    .addOption(
      new Option("--sign-in <kind>", "replaces how HTTP callers sign in").choices([
        ...signIns,
        "none",
      ]),
    )
    .option("--share-account", "let every HTTP caller use your account at the API")
    .option("--search", "list a few tools that search and call the rest, for a large API")
    .option("--files", "add a setting that names a folder for an API's uploads and downloads")
    .optionsGroup("Options for an API description:")
    .option("--name <name>", "the server's name, which gives the prefix of tools and settings")
    .option("--base-url <url>", "the API's base URL, in place of the description's")
    .option(
      "--schema <file>",
      "the schema of the operations or queries, or a newer one for a project",
    )
    .addOption(
      new Option("--database <engine>", "what SQL is for, where it does not say").choices(
        databaseEngines,
      ),
    )
    .option("--all", "also import operations that delete or are deprecated, and SQL that writes")
    .option(
      "--include <filter>",
      "only these tags, methods, names or paths; * is any text",
      addFilters,
    )
    .option(
      "--exclude <filter>",
      "none of these; both may be repeated, or list several with commas",
      addFilters,
    )
    .option("--output-schemas", "list the schema of each reply too")
    .option(
      "--keep-mine <conflict>",
      "keep your side of a conflict, of a tool's, or of all",
      addName,
    )
    .option(
      "--take-api <conflict>",
      "take the newer description's side; both may be repeated",
      addName,
    )
    .optionsGroup("Options:");
}

program
  .command("serve")
  .description("Serve the page on this machine only.")
  .option("-p, --port <number>", "the port, or 0 for any free one", parsePort, 3210)
  .addHelpText("after", examples(["Use another port", "serve --port 8080"]))
  .action(async ({ port }: { port: number }) => {
    const { serve } = await import("./serve.ts");
    // This file runs from dist/.
    const server = await serve(fileURLToPath(new URL("../out", import.meta.url)), port);
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    console.log(`MCP Server Generator is at ${url} (Ctrl+C stops it)`);
  });

commandWithInput("generate", "[file]")
  .description("Write a server's code, or update it and keep what was edited by hand.")
  .requiredOption("-o, --out <folder or .zip>", "where to write", parsePath)
  .option("--refetch", "in place of <file>, the address that the project was imported from")
  .option("--allow-partial", "leave out what has errors, instead of failing")
  .option("--replace-design", "use the file's design even where the folder's is newer")
  .option("--dry-run", "show what would change, and write nothing")
  .option("--check", "write nothing, and fail if the files are out of date")
  .addHelpText(
    "after",
    examples(
      ["A new project", `generate ${PROJECT_FILE} --out orders-mcp-server`],
      ["From an API description", "generate openapi.yaml --include pets --out pets-mcp-server"],
      [
        "From GraphQL",
        "generate operations.graphql --schema schema.graphql --base-url https://api.example.com/graphql --out tracker",
      ],
      [
        "Served over HTTP, with one account at the API for all callers",
        "generate openapi.yaml --transport http --sign-in token --share-account --out pets",
      ],
      ["From a database's tables", "generate schema.sql --out shop-mcp-server"],
      ["From named queries", "generate queries.sql --schema schema.sql --out shop-mcp-server"],
      ["After the API has changed", "generate openapi.yaml --out pets-mcp-server"],
      ["From an address", "generate https://api.example.com/openapi.json --out pets-mcp-server"],
      ["From that address again", "generate --refetch --out pets-mcp-server"],
      ["The .zip that the page downloads", `generate ${PROJECT_FILE} --out orders.zip`],
      ["In a project, after changing its design", `generate ${PROJECT_FILE} --out .`],
      ["Preview a change of SDK", `generate ${PROJECT_FILE} --out . --target sdk-2 --dry-run`],
      ["In CI", `generate ${PROJECT_FILE} --out . --check`],
    ),
  )
  .action(async (given: string | undefined, options: GenerateOptions & { refetch?: true }) => {
    if ((given === undefined) === (options.refetch === undefined))
      throw new Failure("Give a file, an address or --refetch, and only one of them.");
    const { generate } = await import("./generate.ts");
    if (!(await generate(given, options))) process.exitCode = 1;
  });

commandWithInput("check")
  .description("List a project's problems, and fail if one is an error.")
  .option("--json", "print them as JSON")
  .addHelpText("after", examples(["For a script", `check ${PROJECT_FILE} --json`]))
  .action(async (file: string, options: CheckOptions) => {
    const { check } = await import("./check.ts");
    if (!(await check(file, options))) process.exitCode = 1;
  });

takeGraphqlJsFrom(() => createRequire(import.meta.url)("./graphql.cjs"));

process.stdout.on("error", (error) => {
  // A reader such as `head` may stop listening, which is no fault.
  if (hasCode(error, "EPIPE")) return;
  console.error(`error: Cannot print: ${describeError(error)}`);
  process.exit(1);
});

program.parseAsync().catch((error: unknown) => {
  console.error(`error: ${describeError(error)}`);
  process.exitCode = 1;
});
