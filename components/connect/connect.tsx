import { ExternalLink } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import { type System, systems } from "@/lib/emit/hosts/client.ts";
import { frameworks } from "@/lib/emit/hosts/frameworks.ts";
import { guideFor } from "@/lib/emit/hosts/guide.ts";
import { claudeCode, hosts } from "@/lib/emit/hosts/hosts.ts";
import type { Route } from "@/lib/emit/hosts/route.ts";
import { useCompilation } from "@/lib/store/compilation.ts";
import { Field, Select } from "../ui/inputs.tsx";
import { useChoices } from "./choices.ts";
import { Snippet } from "./snippet.tsx";

const clients = [...hosts, ...frameworks];
const clientOptions = clients.map(({ id, label }) => ({ value: id, label }));
const systemOptions = Object.entries(systems).map(([value, label]) => ({
  value: value as System,
  label,
}));
const transportLabels = { stdio: "stdio", http: "HTTP" };
const homes = { darwin: "/Users/you/", linux: "/home/you/", win32: "C:\\Users\\you\\" };

function Place({ route, fault }: { route: Route; fault?: string }): ReactNode {
  const { system, places } = useChoices();
  const isStdio = route.transport === "stdio";
  const hint = isStdio ? (
    <>
      Where you unzip and build it. There,{" "}
      <code className="font-mono whitespace-nowrap text-ink">npm run hosts</code> prints all this
      with the full path of Node.js too, which desktop apps may need.
    </>
  ) : (
    "The server must be running. Its README says how to start it over HTTP."
  );
  return (
    <Field label={isStdio ? "Project folder" : "Server address"} className="col-span-full">
      {(id) => (
        <>
          <input
            id={id}
            className="control font-mono"
            value={places[route.transport]}
            placeholder={isStdio ? homes[system] + route.name : route.url}
            aria-describedby={`${id}-note`}
            aria-invalid={fault !== undefined}
            autoCapitalize="off"
            spellCheck={false}
            onChange={({ target }) =>
              useChoices.setState({ places: { ...places, [route.transport]: target.value } })
            }
          />
          <p id={`${id}-note`} className={`mt-1.5 text-xs ${fault ? "text-danger" : "text-muted"}`}>
            {fault ?? hint}
          </p>
        </>
      )}
    </Field>
  );
}

export default function Connect(): ReactNode {
  const routes = useCompilation(({ compilation }) => compilation?.routes);
  const { clientId, transport, system, places } = useChoices();
  const route = routes?.find((candidate) => candidate.transport === transport) ?? routes?.[0];
  if (!routes || !route) return null;
  const client = clients.find(({ id }) => id === clientId) ?? claudeCode;
  const { fault, install, ways, link, notes } = guideFor(client, route, {
    system,
    place: places[route.transport],
  });

  return (
    <div className="@container h-full space-y-4 overflow-y-auto p-4">
      <div className="grid grid-cols-2 gap-3 @md:grid-cols-[2fr_1fr_1fr]">
        <Field label="Host or framework" className="@max-md:col-span-full">
          {(id) => (
            <Select
              id={id}
              value={client.id}
              options={clientOptions}
              onChange={(chosen) => useChoices.setState({ clientId: chosen })}
            />
          )}
        </Field>
        <Field label="Connect over">
          {(id) => (
            <Select
              id={id}
              value={route.transport}
              options={routes.map(({ transport: value }) => ({
                value,
                label: transportLabels[value],
              }))}
              onChange={(chosen) => useChoices.setState({ transport: chosen })}
            />
          )}
        </Field>
        <Field label="System">
          {(id) => (
            <Select
              id={id}
              value={system}
              options={systemOptions}
              onChange={(chosen) => useChoices.setState({ system: chosen })}
            />
          )}
        </Field>
        <Place route={route} fault={fault} />
      </div>
      {client.link && (
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <a
            href={link}
            aria-disabled={!link}
            className="button aria-disabled:pointer-events-none aria-disabled:opacity-40"
          >
            <ExternalLink /> Add to {client.label}
          </a>
          {!link && <span className="text-xs text-muted">The link needs the project folder.</span>}
        </div>
      )}
      {install && <Snippet {...install} />}
      {ways.map((way, index) => (
        <Fragment key={way.extension}>
          {index > 0 && <p className="-mt-2 mb-2 text-center text-xs text-muted">or</p>}
          <Snippet {...way} />
        </Fragment>
      ))}
      {notes.length > 0 && (
        <ul
          aria-label="Notes"
          className={`space-y-1.5 wrap-anywhere ${ways.length > 0 ? "list-disc pl-4 text-xs text-muted" : "card p-3"}`}
        >
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
