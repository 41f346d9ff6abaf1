import type { ReactNode } from "react";
import type { Target, Transport } from "@/lib/project/types.ts";
import { RadioField } from "../fields/choice-fields.tsx";
import { Section } from "../fields/section.tsx";
import { TextField } from "../fields/text-field.tsx";
import { ProtocolOptions, SignInChoice } from "../production/server-options.tsx";
import type { Option } from "../ui/inputs.tsx";
import { AskrNote } from "./askr-note.tsx";
import { DeployChoices } from "./deploy-choices.tsx";
import { SearchMode } from "./search-mode.tsx";
import { Dependencies, Settings } from "./server-lists.tsx";

const targets: Option<Target>[] = [
  { value: "sdk-2", label: "SDK 2", hint: "The newest protocol, and older ones." },
  { value: "sdk-1", label: "SDK 1", hint: "@modelcontextprotocol/sdk 1.x" },
  { value: "askr", label: "Askr", hint: "Askr's own MCP server, on Node 24." },
];

const transports: Option<Transport>[] = [
  { value: "stdio", label: "stdio", hint: "The host starts it." },
  { value: "http", label: "HTTP", hint: "Hosts call a URL." },
  { value: "both", label: "Both", hint: "Chosen at start-up." },
];

export function ServerEditor(): ReactNode {
  return (
    <>
      <div className="space-y-4">
        <div className="grid gap-4 @md:grid-cols-[1fr_8rem]">
          <TextField
            mono
            path={["server", "name"]}
            label="Name"
            hint="By convention, <service>-mcp-server."
          />
          <TextField mono path={["server", "version"]} label="Version" />
        </div>
        <TextField
          lines={1}
          path={["server", "description"]}
          label="Description"
          placeholder="One sentence on what the server is for"
        />
        <TextField
          lines={3}
          path={["server", "instructions"]}
          label="Instructions"
          hint="For the model: how the tools fit together, and what to do first."
        />
      </div>
      <Section title="Runtime" hint="Your handlers stay the same, whichever you choose.">
        <RadioField path={["server", "target"]} label="Target" options={targets} />
        <AskrNote />
        <RadioField path={["server", "transport"]} label="Transport" options={transports} />
        <SignInChoice />
      </Section>
      <Section title="Tool list" hint="Every listed tool takes context from every conversation.">
        <SearchMode />
      </Section>
      <Settings />
      <Dependencies />
      <ProtocolOptions />
      <DeployChoices />
    </>
  );
}
