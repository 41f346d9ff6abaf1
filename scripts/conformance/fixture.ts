// The tools, resources and prompts that the conformance suite asks a server to have.
import { emptyProject } from "../../lib/project/starters/empty.ts";
import type { Project, Prompt, Target } from "../../lib/project/types.ts";
import {
  codeTool,
  fixedResource,
  handlerCode,
  messagePrompt,
} from "../../lib/testing/projects/items.ts";

// The suite checks a block's shape, and does not decode its data.
const image = '{ type: "image", data: "iVBORw0KGgo=", mimeType: "image/png" }';
const audio = '{ type: "audio", data: "UklGRg==", mimeType: "audio/wav" }';
const embedded = (uri: string): string =>
  `{ type: "resource", resource: { uri: ${uri}, mimeType: "text/plain", text: "Embedded." } }`;
const note = embedded('"test://note"');

const logs = `for (const step of ["started", "working", "finished"]) await context.log("info", step);`;
const progress = `for (const done of [0, 50, 100]) {
  await context.progress(done, 100);
  await new Promise((resolve) => setTimeout(resolve, 50));
}`;

const withBlock = (block: string): Partial<Prompt> => ({
  behaviour: "code",
  code: handlerCode(
    `return [{ role: "user", content: ${block} }, { role: "user", content: "Look at this." }];`,
  ),
});

export function fixture(target: Target, stateful: boolean): Project {
  const empty = emptyProject("test-mcp-server");
  return {
    ...empty,
    server: { ...empty.server, target, transport: "http", stateful },
    tools: [
      codeTool("test_simple_text", 'return "Simple text.";'),
      codeTool("test_image_content", `return { content: [${image}] };`),
      codeTool("test_audio_content", `return { content: [${audio}] };`),
      codeTool("test_embedded_resource", `return { content: [${note}] };`),
      codeTool(
        "test_multiple_content_types",
        `return { content: [{ type: "text", text: "Three." }, ${image}, ${note}] };`,
      ),
      codeTool("test_error_handling", 'throw new Error("This tool always fails.");'),
      codeTool("test_tool_with_logging", logs),
      codeTool("test_logging_tool", logs),
      codeTool("test_tool_with_progress", progress),
      codeTool("test_trigger_tool_change", 'context.announce({ list: "tools" });'),
      codeTool("test_trigger_prompt_change", 'context.announce({ list: "prompts" });'),
      ...[
        "test_missing_capability",
        "test_streaming_elicitation",
        "test_input_required_result_elicitation",
      ].map((name) => codeTool(name, 'return "Confirmed.";', { confirm: true })),
    ],
    resources: [
      fixedResource("text", "test://static-text", "Static text."),
      fixedResource("watched", "test://watched-resource", "Watched."),
      fixedResource("data", "test://template/{id}/data", "Data for {{id}}"),
      fixedResource("binary", "test://static-binary", "", {
        mimeType: "image/png",
        behaviour: "code",
        code: handlerCode("return new Uint8Array([137, 80, 78, 71]);"),
      }),
    ],
    prompts: [
      messagePrompt("test_simple_prompt", "A simple prompt."),
      messagePrompt("test_prompt_with_arguments", "First {{arg1}}, then {{arg2}}.", {
        completable: true,
        completeCode: handlerCode("return [`${input.value}is`];"),
      }),
      messagePrompt(
        "test_prompt_with_embedded_resource",
        "{{resourceUri}}",
        withBlock(embedded("input.resourceUri")),
      ),
      messagePrompt("test_prompt_with_image", "", withBlock(image)),
    ],
  };
}
