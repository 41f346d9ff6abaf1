import type { Raw } from "../runtime/sql/driver.ts";
import type { Opened } from "./open.ts";

export async function select(
  { instance }: Pick<Opened, "instance">,
  text: string,
): Promise<Raw[][]> {
  const { signal } = new AbortController();
  const connection = await instance.driver.connect(signal);
  const [outcome] = await connection.run([{ text }], signal).finally(() => connection.release());
  return outcome?.rows ?? [];
}
