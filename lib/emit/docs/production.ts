import { isUnstated } from "../../credentials/facts.ts";
import type { Plan } from "../../plan/plan.ts";
import { blocks, bullets, code, codeList, type Markdown, md, table } from "../writers/markdown.ts";

/** What the owner must know of the features that this project uses. */
export function productionSections(plan: Plan): Markdown {
  return blocks(plan.servesHttp && sharing(plan), scopesSection(plan), protocolSection(plan));
}

function sharing({ features, apis, settings }: Plan): Markdown {
  const { signIn, readsCallerSettings, keepsSessions } = features;
  const credentials = apis.flatMap(({ item }) => item.credentials);
  const unstated = credentials.filter((it) => isUnstated(it, settings)).map(({ name }) => name);
  const points = [
    md`To serve other machines, set \`HOST=0.0.0.0\`, put the public name in \`ALLOWED_HOSTS\`, and put HTTPS in front.
      ${signIn ? md`` : md`Then add a sign-in, or have a proxy check callers and set \`AUTH_BY_PROXY=true\`.`}`,
    unstated.length > 0 &&
      md`**With a sign-in, \`AUTH_BY_PROXY\` or \`ALLOWED_HOSTS\`, requests that need ${codeList(unstated)} fail**, so that
        callers do not act as you by accident. To let them all use your account, run
        \`mcp-server-generator generate mcp-project.json --out . --share-account\`, or choose that at the credential in the page. To have each send their own, give its
        setting a \`callerHeader\` in \`mcp-project.json\`, and regenerate.`,
    signIn === "token" &&
      md`HTTP is not served until \`MCP_TOKEN\` is set. Make one with \`node -p "crypto.randomUUID()"\`. It has only the
        scopes in \`MCP_TOKEN_SCOPES\`. \`MCP_TOKENS\` gives each caller a token and scopes of their own.`,
    signIn === "oauth" &&
      md`HTTP is not served until \`PUBLIC_URL\` and \`OAUTH_ISSUER\` are set. The issuer must give clients JWT access tokens
        whose audience is \`PUBLIC_URL\`, or \`OAUTH_AUDIENCE\`. A handler finds who is calling in \`context.caller\`, and
        never sees the token.`,
    readsCallerSettings &&
      md`A setting that callers send in a header holds for that one request. Over HTTP, the server's own value is never used
        in its place.`,
    keepsSessions
      ? md`Sessions and announcements stay within one process, so run one, or route by \`Mcp-Session-Id\`.`
      : md`The server keeps nothing between requests, so any number of processes can stand behind a load balancer.`,
    signIn !== undefined &&
      md`\`CALLER_MAX_RUNNING\` and \`CALLER_MAX_PER_MINUTE\` keep one caller from crowding out the others.`,
    md`\`GET /health\` answers 200 with no sign-in. SIGTERM lets running calls finish.`,
  ];
  return blocks(md`## Share it`, bullets(points.filter((point) => point !== false)));
}

function scopesSection({ tools, resources, prompts, target }: Plan): Markdown | false {
  const rows = [...tools, ...resources, ...prompts].flatMap(({ item: { name, scopes } }) =>
    scopes?.length ? [[code(name), codeList(scopes)]] : [],
  );
  const refusal = target.refusesAsSdk ? md`gets a 403 for it` : md`is told that it does not exist`;
  return (
    rows.length > 0 &&
    blocks(
      md`## Scopes`,
      md`Over HTTP, a caller who lacks one of these is not shown the item, and ${refusal}. On stdio, scopes restrict
        nothing: whoever starts the process already has its settings.`,
      table(["Name", "Scopes"], rows),
    )
  );
}

function protocolSection({ tools, target, features }: Plan): Markdown | false {
  const { announces, pageSize } = features;
  const confirmed = tools.filter(({ item }) => item.confirm).map(({ item }) => item.name);
  const points = [
    confirmed.length > 0 &&
      md`These ask the user first, and do not run when the user declines or the host cannot ask: ${codeList(confirmed)}.`,
    announces &&
      md`A handler tells clients of a change with \`context.announce({ list: "resources" })\`${
        target.hasSubscriptions ? md`, or \`context.announce({ resource: uri })\`.` : md`.`
      }`,
    pageSize !== undefined &&
      md`Lists come in pages of ${code(String(pageSize))}. Some hosts read only the first.`,
    features.traces &&
      md`Each call is traced with OpenTelemetry once \`OTEL_EXPORTER_OTLP_ENDPOINT\` names a collector. The setup is in
        \`src/runtime/features/trace-export.ts\`.`,
  ].filter((point) => point !== false);
  return points.length > 0 && blocks(md`## Protocol`, bullets(points));
}
