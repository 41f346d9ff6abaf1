import type { ReactNode } from "react";
import { below, type PathTo, ROOT } from "@/lib/edit/typed-path.ts";
import type { Setting, SignIn } from "@/lib/project/types.ts";
import { setValue } from "@/lib/store/project.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { Anchor } from "../fields/anchor.tsx";
import { CheckField, RadioField } from "../fields/choice-fields.tsx";
import { FoldedSection } from "../fields/folded-section.tsx";
import { JsonField } from "../fields/json-field.tsx";
import { TextField } from "../fields/text-field.tsx";
import { type Option, Toggle } from "../ui/inputs.tsx";

const SIGN_IN = below(ROOT, "server", "signIn");
const STATEFUL = below(ROOT, "server", "stateful");
const PAGE_SIZE = below(ROOT, "server", "pageSize");
const TRACES = below(ROOT, "server", "openTelemetry");

const signIns: Option<SignIn | "">[] = [
  { value: "", label: "None", hint: "On this machine, or behind a proxy." },
  { value: "token", label: "Token", hint: "Secrets that you hand out." },
  { value: "oauth", label: "OAuth", hint: "Each person, through your issuer." },
];

export const useServesHttp = (): boolean =>
  useValue(below(ROOT, "server", "transport")) !== "stdio";

export function SignInChoice(): ReactNode {
  return (
    useServesHttp() && <RadioField path={SIGN_IN} label="Sign-in over HTTP" options={signIns} />
  );
}

export function ProtocolOptions(): ReactNode {
  return (
    <FoldedSection
      title="Protocol"
      hint="Sessions, change notifications, paged lists and traces."
      hides={[STATEFUL, PAGE_SIZE, TRACES]}
    >
      <Anchor path={STATEFUL}>
        <CheckField
          optional
          path={STATEFUL}
          label="Stateful"
          hint={
            useServesHttp()
              ? "Keeps sessions, and lets handlers announce changes. Each client must then stay with one process."
              : "Lets handlers announce that a resource or a list has changed."
          }
        />
      </Anchor>
      <JsonField
        kind="count"
        path={PAGE_SIZE}
        label="Page size"
        placeholder="Whole lists"
        hint="Items on each page of a list. Some hosts read only the first page."
      />
      <Anchor path={TRACES}>
        <CheckField
          optional
          path={TRACES}
          label="OpenTelemetry"
          hint="Sends your collector a trace of each call, with the requests that it makes."
        />
      </Anchor>
    </FoldedSection>
  );
}

/** For the setting at a path: whether each HTTP caller sends their own value, and in which header. */
export function CallerHeader({ setting }: { setting: PathTo<Setting> }): ReactNode {
  const path = below(setting, "callerHeader");
  const isOn = useValue(path) !== undefined;
  if (!useServesHttp() && !isOn) return null;
  return (
    <div className="flex flex-wrap items-center gap-x-3">
      <Toggle
        type="checkbox"
        label="Each caller sends their own"
        checked={isOn}
        onChange={({ target }) => setValue(path, target.checked ? "X-Api-Key" : undefined)}
      />
      {isOn && (
        <TextField
          inline
          mono
          path={path}
          label="Header"
          placeholder="Header"
          className="grow basis-32"
        />
      )}
    </div>
  );
}
