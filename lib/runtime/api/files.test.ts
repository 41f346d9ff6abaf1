import { expect, test } from "vitest";
import { temporaryFolder } from "../../testing/workspace.ts";
import { saveFile, upload } from "./files.ts";

test("a caller who is signed in cannot upload what another has downloaded", async () => {
  await using folder = await temporaryFolder();
  const as = (id) => ({ settings: { FOLDER: folder.dir }, caller: { id } });
  const reply = {
    data: Uint8Array.of(1),
    type: "image/png",
    headers: new Headers(),
    isComplete: true,
  };
  const { link } = await saveFile(reply, "FOLDER", as("ada"));
  const uploadAs = (id, path) => upload({ name: "file", path }, "FOLDER", as(id));

  // The owner can tell whose folder it is.
  expect(link.uri).toMatch(/\/ada-\w+\/download\.png$/);
  expect([...(await uploadAs("ada", link.name))]).toEqual([1]);
  for (const id of ["bob", "Ada", ".."]) {
    for (const path of [link.name, link.uri])
      await expect(uploadAs(id, path)).rejects.toThrow("is not a file inside the folder");
  }
});
