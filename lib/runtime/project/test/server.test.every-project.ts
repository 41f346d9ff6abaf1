import assert from "node:assert/strict";
import { test } from "node:test";
import { withClient } from "./connect.ts";
import * as contract from "./contract.stand-in.ts";

void test(
  "lists its tools",
  withClient(async (client) => {
    const { tools } = await client.listTools();
    assert.deepEqual(tools.map(({ name }) => name).sort(), contract.tools.toSorted());
  }),
);

void test(
  "a call without a required input gets an error that names it",
  withClient(async (client) => {
    for (const { name, inputSchema } of (await client.listTools()).tools) {
      const [missing] = inputSchema.required ?? [];
      if (missing === undefined) continue;
      // The SDKs refuse it with a result, and Askr with a protocol error.
      const refusal = await client.callTool({ name, arguments: {} }).then(
        ({ isError, content }) => isError && (content as { text: string }[])[0]?.text,
        (error: Error) => error.message,
      );
      assert.ok(typeof refusal === "string" && refusal.includes(missing), name);
    }
  }),
);

if (contract.templates.length > 0) {
  void test(
    "lists its resource templates",
    withClient(async (client) => {
      const { resourceTemplates } = await client.listResourceTemplates();
      assert.deepEqual(
        resourceTemplates.map(({ uriTemplate }) => uriTemplate).sort(),
        contract.templates.toSorted(),
      );
    }),
  );
}

if (contract.prompts.length > 0) {
  void test(
    "lists its prompts",
    withClient(async (client) => {
      const { prompts } = await client.listPrompts();
      assert.deepEqual(prompts.map(({ name }) => name).sort(), contract.prompts.toSorted());
    }),
  );
}

for (const uri of contract.fixedResources) {
  void test(
    `reads ${uri}`,
    withClient(async (client) => {
      const { contents } = await client.readResource({ uri });
      assert.equal(contents[0]?.uri, uri);
    }),
  );
}

for (const name of contract.fixedPrompts) {
  void test(
    `gets the prompt ${name}`,
    withClient(async (client) => {
      const listed = (await client.listPrompts()).prompts.find((prompt) => prompt.name === name);
      const args = Object.fromEntries(
        (listed?.arguments ?? []).map((argument) => [argument.name, "sample"]),
      );
      await assert.doesNotReject(client.getPrompt({ name, arguments: args }));
    }),
  );
}
