// A shop whose tools have every kind of view, with awkward text and a long list among the results.
import { exampleProject } from "../../project/starters/example.ts";
import type { Project, SdkTarget, Tool } from "../../project/types.ts";
import { codeTool, fields } from "./items.ts";

export const AWKWARD = [
  `<img src=x onerror="document.title='run'">`,
  "</script><b>bold</b> & more",
  '=HYPERLINK("x"), "quoted"\nnext line',
  "مرحبا 👩‍🚀 Ünïcödé",
];

const ORDERS = `
const people = ["Harbour Books", "Linden Café", "North Studio", "Okapi Cycles", "Fern & Co", "Atlas Print", "Mistral Labs"];
const states = ["shipped", "delivered", "pending", "delivered", "refunded"];
const order = (n: number) => ({
  id: 1000 + n,
  customer: { name: people[n % 7] },
  status: states[n % 5],
  placed: new Date(Date.UTC(2026, 11, 30 - Math.floor(n / 3))).toISOString().slice(0, 10),
  items: 1 + ((n * 7) % 12),
  total: (((n * 7919) % 180_000) / 100 + 19).toFixed(2),
});`;

const OWN_HTML = `<!doctype html>
<p id="said">waiting</p>
<button>Refund</button>
<script>
  const said = document.querySelector("#said");
  view.onResult(({ data }, input) => (said.textContent = data.status + " " + input.orderId));
  document.querySelector("button").onclick = async () =>
    (said.textContent = (await view.callTool("orders_refund", { orderId: "A-1001" })).text);
</script>
`;

const column = (field: string, rest = {}): { id: string; field: string } => ({
  id: field,
  field,
  ...rest,
});

const tools: Tool[] = [
  codeTool(
    "orders_list",
    `${ORDERS}\nreturn { orders: Array.from({ length: input.count ?? 40 }, (_, n) => order(n + 1)) };`,
    {
      title: "Recent orders",
      input: fields({ "count?": { type: "integer" } }),
      view: {
        kind: "table",
        currency: "EUR",
        rowTool: "orders_get",
        columns: [
          column("id", { label: "Order" }),
          column("customer.name", { label: "Customer" }),
          ...["status", "placed", "items"].map((field) => column(field)),
          column("total", { format: "currency" }),
        ],
      },
    },
  ),
  codeTool(
    "orders_get",
    `${ORDERS}
if (input.orderId === "1003") return { rows: [order(3), order(4)] };
if (input.orderId === "1002") throw new Error("Order 1002 is archived.");
return { ...order(Number(input.orderId) - 1000), giftWrapped: true, note: "Leave the parcel with the bakery next door if the shop is closed.",
  lines: [{ product: "Desk lamp", quantity: 1, price: "49.00" }, { product: "Notebook", quantity: 4, price: "12.50" }] };`,
    { title: "Order", input: fields({ orderId: { type: "string" } }), view: { kind: "card" } },
  ),
  codeTool(
    "sales_by_month",
    `return { rows: Array.from({ length: 12 }, (_, n) => ({ month: "2026-" + String(n + 1).padStart(2, "0"),
  online: (8200 + n * 640 + ((n * 37) % 7) * 410).toFixed(2), stores: (6100 + n * 150 + ((n * 53) % 5) * 380).toFixed(2) })) };`,
    { title: "Revenue by month", view: { kind: "chart" } },
  ),
  codeTool("echo_table", "return input.value;", {
    title: AWKWARD[1],
    input: fields({ "value?": { type: "any" } }),
    view: { kind: "table" },
  }),
  codeTool("echo_chart", "return input.value;", {
    title: "Units by product",
    input: fields({ "value?": { type: "any" } }),
    view: { kind: "chart" },
  }),
];

export function viewProject(target: SdkTarget, server: Partial<Project["server"]> = {}): Project {
  const [lookup, refund] = exampleProject.tools as [Tool, Tool];
  return {
    ...exampleProject,
    server: { ...exampleProject.server, target, ...server },
    tools: [{ ...lookup, view: { kind: "html" }, viewCode: OWN_HTML }, refund, ...tools],
  };
}
