import { settingsOf } from "../../credentials/facts.ts";
import { describeCredential } from "../../credentials/print.ts";
import type { PlannedApi } from "../../plan/apis.ts";
import type { Plan } from "../../plan/plan.ts";
import {
  blocks,
  bullets,
  code,
  codeBlock,
  escaped,
  joined,
  type Markdown,
  md,
  table,
} from "../writers/markdown.ts";
import { searchToolNames } from "../../runtime/search/search-listing.ts";
import { describerOf } from "../registrations/listing.ts";

const PROXY_MODULE = `import { EnvHttpProxyAgent, setGlobalDispatcher } from "undici";
setGlobalDispatcher(new EnvHttpProxyAgent());`;

export function apisSection(plan: Plan): Markdown | false {
  const [first] = plan.apis;
  if (!first) return false;
  const setting = (id: string): Markdown => code(plan.apiPlan.settingNames.get(id) ?? "");
  const row = ({ item, path }: PlannedApi): Markdown[] => {
    const credentials = item.credentials.map((credential) => {
      const settings = joined(
        settingsOf(credential).map(({ id }) => setting(id)),
        ", ",
      );
      return md`${describeCredential(credential)}: ${settings}`;
    });
    return [
      code(path),
      setting(item.baseUrlSetting),
      credentials.length > 0 ? joined(credentials, "; ") : escaped("None"),
    ];
  };
  return blocks(
    md`
## APIs
    `,
    table(["API", "Base URL", "Credentials"], plan.apis.map(row)),
    md`
A read that fails is tried twice more. A write is repeated only when it certainly was not carried out, or
under an idempotency key; otherwise its error says that it may have taken effect. A secret that was sent to an API is
masked in the text of its reply, and does not follow a redirect to another origin. A file that repeats the key is withheld. A handler can import an API's file and call it:
    `,
    codeBlock(
      "ts",
      `const page = await ${first.constantName}.request({ path: "/items", query: { page: 2 } }, context);`,
    ),
    md`
### Behind a proxy or a private certificate authority
    `,
    md`
Node reads these variables as it starts, so set them in the host's configuration or the shell, not in \`.env\`.
    `,
    bullets([
      md`
To trust a private authority, set \`NODE_EXTRA_CA_CERTS\` to the path of its PEM file.
      `,
      md`
To use a proxy, set \`HTTPS_PROXY\` (and \`HTTP_PROXY\` and \`NO_PROXY\` as needed).
On Node.js 22.21 to 24.13, also set \`NODE_USE_ENV_PROXY=1\`.
      `,
      md`
On Node.js 20, also run \`npm install undici@6\`, save this as
\`proxy.mjs\` beside \`package.json\`, and put \`--import\` and its \`file://\` URL before \`dist/index.js\` in the host's arguments:
      `,
    ]),
    codeBlock("js", PROXY_MODULE),
  );
}

export function searchModeNote(plan: Plan): Markdown | false {
  const { searchPrefix } = plan;
  if (searchPrefix === undefined) {
    const describer = describerOf(plan);
    if (!describer) return false;
    return md`This server shortens long inputs in its tool list, and still checks every call against the whole schema. A
      model gets the rest from ${code(describer.name)}. To list everything whole, remove \`search\` from \`src/server.ts\`.`;
  }
  const { search, describe, read, write } = searchToolNames(searchPrefix);
  return md`This server is in search mode, which keeps its tool list small. A model finds a tool with ${code(search)},
    reads its schema with ${code(describe)}, and runs it with ${code(read)} or ${code(write)}. Words that find a tool
    stand in \`src/search-terms.ts\`. To list every tool instead, remove \`search\` from \`src/server.ts\`.`;
}
