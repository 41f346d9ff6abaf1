import * as z from "zod";
import type { StringFormat } from "./types.ts";

/** JSON Schema's time has an offset, which z.iso.time() refuses. Many APIs leave it out. */
export const TIME = /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]\d\d:\d\d)?$/u;

/**
 * Zod's own pattern refuses a=b@example.com and punycode endings. Its looser ones let through
 * a..b@example.com, which a client then refuses in an output.
 */
export const EMAIL =
  /^[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@([a-zA-Z\d]+(-+[a-zA-Z\d]+)*\.)+[a-zA-Z][a-zA-Z\d-]*[a-zA-Z\d]$/u;

/** Each check is the one that the Zod printer writes for the format. */
export const formatChecks: Record<
  StringFormat,
  { check: z.ZodType; noun: string; example: string }
> = {
  email: {
    check: z.email({ pattern: EMAIL }),
    noun: "an email address",
    example: "ada@example.com",
  },
  url: { check: z.url(), noun: "a URL", example: "https://example.com/page" },
  uuid: { check: z.guid(), noun: "a UUID", example: "3f2b8c1e-5d4a-4b6f-9a7c-0e1d2c3b4a59" },
  date: { check: z.iso.date(), noun: "a date", example: "2027-03-14" },
  time: { check: z.stringFormat("time", TIME), noun: "a time", example: "09:30:00Z" },
  "date-time": {
    check: z.iso.datetime({ offset: true }),
    noun: "a date and time",
    example: "2027-03-14T09:30:00Z",
  },
  duration: { check: z.iso.duration(), noun: "a duration", example: "P1DT12H" },
  ipv4: { check: z.ipv4(), noun: "an IPv4 address", example: "192.0.2.1" },
  ipv6: { check: z.ipv6(), noun: "an IPv6 address", example: "2001:db8::1" },
  base64: { check: z.base64(), noun: "base64", example: "SGVsbG8=" },
};

export const hasFormat = (text: string, format: StringFormat): boolean =>
  formatChecks[format].check.safeParse(text).success;
