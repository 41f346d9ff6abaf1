// Times a built server's table view under the official bridge, inside the view's own frame.
import type { Page } from "@playwright/test";
import { connect } from "../../../lib/testing/connect.ts";
import { asHost } from "../../../lib/testing/services/view-host.ts";
import { viewProject } from "../../../lib/testing/projects/view-project.ts";
import { buildProject } from "../../../lib/testing/workspace.ts";
import type { Row } from "../report.ts";
import { median } from "../sample.ts";

type Times = { draw: number; sort: number };

/** Runs in the view. Milliseconds from the result's arrival, and from a click, to the painted rows. */
async function timeTable(): Promise<Times> {
  const sincePaint = async (start: number): Promise<number> => {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return performance.now() - start;
  };
  const arrived = await new Promise<number>((resolve) =>
    addEventListener("message", ({ data, timeStamp }) => {
      if (data.method === "ui/notifications/tool-result") resolve(timeStamp);
    }),
  );
  const draw = await sincePaint(arrived);
  const clicked = performance.now();
  (document.querySelector("th:nth-child(2) button") as HTMLElement).click();
  return { draw, sort: await sincePaint(clicked) };
}

export async function* tableRows(page: Page): AsyncIterable<Row> {
  await using built = await buildProject(viewProject("sdk-2"));
  await using connection = await connect(built.dir, { env: { MAX_RESULT_CHARS: "2000000" } });
  const show = await asHost(page, connection.client);
  async function measure(count: number): Promise<Times[]> {
    const times: Times[] = [];
    while (times.length < 5) {
      const loading = (await show("orders_list", { count }, {}, true)).getByLabel("Loading");
      await loading.waitFor();
      const timing = loading.evaluate(timeTable);
      await page.waitForTimeout(300);
      await page.evaluate("release()");
      times.push(await timing);
    }
    return times;
  }
  const [usual, tenfold] = [await measure(1_000), await measure(10_000)];
  for (const step of ["draw", "sort"] as const) {
    const of = (times: Times[]): number => median(times.map((each) => each[step]));
    const against: Row["against"] = ["1,000 rows", of(usual)];
    yield { what: `Table view, ${step}, 1,000 rows`, unit: "ms", ours: of(usual), goal: 100 };
    yield {
      what: `Table view, ${step}, 10,000 rows`,
      unit: "ms",
      ours: of(tenfold),
      against,
      goal: 12,
    };
  }
}
