// What npm run login and npm run logout do.
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import open from "open";
import type { ApiDefinition } from "../../api/client.ts";
import { definitionOf } from "../../api/credentials.ts";
import { useProxy } from "../../api/send/proxy.ts";
import { readEnv } from "../../core/environment.ts";
import { toText } from "../../core/handler.ts";
import { exit, prepareProcess } from "../../core/process.ts";
import { beginInBrowser } from "../../login/browser.ts";
import { type Client, readValues } from "../../login/client.ts";
import { loginOnDevice } from "../../login/device.ts";
import type { PersonCredential } from "../../login/person.ts";
import { fileOf, forget, type Tokens } from "../../login/store.ts";

// Not masked, as the address to visit holds the client's id.
const write = process.stdout.write.bind(process.stdout);
const print = (line: string): void => void write(`${line}\n`);

const read = (name: string): string | undefined => readEnv(name) ?? definitionOf(name)?.default;

export async function loginCommand(apis: { definition: ApiDefinition<string> }[]): Promise<never> {
  prepareProcess(new URL("../.env", import.meta.url));
  try {
    useProxy();
    const flag = { type: "boolean" } as const;
    const { values } = parseArgs({ options: { logout: flag, device: flag, "no-browser": flag } });
    const clients = apis.flatMap(({ definition }) => clientsOf(definition));
    if (values.logout) {
      const had = await Promise.all(clients.map(forget));
      print(had.includes(true) ? "Signed out." : "Nobody was signed in.");
      return await exit();
    }
    const ready = clients.filter((client) => client.values.clientId);
    if (ready.length === 0) {
      const names = clients.map((client) => client.names.clientId).join(" or ");
      throw new Error(`Set ${names} in .env first. The README says what to register.`);
    }
    for (const client of ready) {
      const tokens = values.device
        ? await loginOnDevice(client, (url, code) =>
            print(`Open ${url}\nand enter the code ${code}`),
          )
        : await inBrowser(client, !values["no-browser"]);
      report(client, tokens);
    }
    // The browser's page is still on its way.
    await new Promise((resolve) => setImmediate(resolve));
    return await exit();
  } catch (error) {
    return exit(1, toText(error));
  }
}

function clientsOf({
  credentials = {},
  baseUrl,
  userAgent = "mcp-server",
}: ApiDefinition<string>): Client[] {
  return Object.values(credentials)
    .filter((credential): credential is PersonCredential => "names" in credential)
    .map(({ names, scopes }) => {
      const values = readValues(names, read);
      return { names, values, scopes, baseUrl: read(baseUrl), userAgent };
    });
}

async function inBrowser(client: Client, opens: boolean): Promise<Tokens> {
  const { url, receive, done } = await beginInBrowser(client);
  print(`To sign in, open this address:\n\n${url}\n`);
  print("If the browser ends on a page that does not load, paste that page's address here.");
  // The address has been printed for a machine that has no browser.
  if (opens) open(url).catch(() => {});
  const input = createInterface(process.stdin).on("line", (line) => {
    if (line.trim() && !receive(line)) print("That is not the address that this sign-in led to.");
  });
  return done.finally(() => input.close());
}

function report(client: Client, { refreshToken, renewAt }: Tokens): void {
  print(`Signed in. The tokens are in ${fileOf(client)}`);
  if (renewAt && !refreshToken) {
    print(
      `The provider gave no refresh token, so this lasts until ${new Date(renewAt).toLocaleString()}. Some need the scope offline_access, or a field such as access_type=offline.`,
    );
  }
  if (client.values.token)
    print(`${client.names.token} is set, and is used instead until you remove it.`);
}
