import { causeOf, type Send } from "./wire.ts";

/** Failures to find, reach or trust the other end, which come before anything is sent. */
const NOT_CONNECTED =
  /^(connect|getaddrinfo) |ECONNREFUSED|CONNECT_TIMEOUT|CERT|UNABLE_TO_VERIFY|SSL_WRONG_VERSION/;

export const sendWithFetch: Send = async ({ url, method, headers, body }, signal) => {
  let response: Response;
  try {
    const init = { method, headers: [...headers], body, signal };
    response = await fetch(url.href, { ...init, redirect: "manual" });
  } catch (error) {
    const { message, code = "" } = causeOf(error);
    return { reason: message, wasOpen: !NOT_CONNECTED.test(`${message} ${code}`) };
  }
  if (response.type !== "opaqueredirect") return response;
  throw new Error("The API redirected, and a browser hides where to. Run the server on Node.");
};
