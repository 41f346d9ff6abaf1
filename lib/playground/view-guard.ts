// Where a browser has no Connection-Allowlist, no policy covers a link's hints, WebRTC, or the
// connection that Firefox opens when a link is pressed. So a script takes those away before the view runs.

const BARRED_TAG = /<(?=(?:[^<> ]*:)?(?:link|i?frame)[\s/>]|!entity)/i;

/** Takes away WebRTC, and each way to make an element with a barred tag. */
function barTags(barredTag: RegExp): void {
  const barredMember =
    /^(webkit)?RTC|^(set|parse)HTML|HTMLUnsafe$|^(XSLTProcessor|HTML(Link|I?Frame)Element|createDocument|open|write|writeln)$/;
  const prototypes = [Document, DOMImplementation, Element, ShadowRoot].map((it) => it.prototype);
  for (const holder of [window, Document, ...prototypes])
    for (const name of Object.getOwnPropertyNames(holder))
      if (barredMember.test(name)) Reflect.deleteProperty(holder, name);

  // Taken now, since the view can replace any method afterwards.
  const { apply } = Reflect;
  const isBarred = barredTag.exec.bind(barredTag);

  for (const [nameAt, method] of ["createElement", "createElementNS"].entries()) {
    const create = Reflect.get(Document.prototype, method) as () => Element;
    Reflect.set(Document.prototype, method, function (this: Document, ...given: unknown[]) {
      const name = (given[nameAt] = `${given[nameAt] as string}`);
      if (isBarred(`<${name}>`)) throw new Error(`In Try, a view cannot have a <${name}>.`);
      return apply(create, this, given) as Element;
    });
  }
  const { trustedTypes } = window as {
    trustedTypes?: { createPolicy(name: string, rules: object): void };
  };
  trustedTypes?.createPolicy("default", {
    __proto__: null,
    createHTML: (html: string) => (isBarred(html) ? null : html),
  });
}

/** Cancels a press on whatever may be a link, since a later listener could still give it an address. */
function disarmLinks(): void {
  // Taken now, and with no iterator, since the view can replace any method afterwards.
  const taken = (from: object, name: string): ((self: unknown, ...given: unknown[]) => unknown) => {
    const member = Object.getOwnPropertyDescriptor(from, name) as {
      get?: () => unknown;
      value: () => unknown;
    };
    return Function.prototype.call.bind(member.get ?? member.value);
  };
  const pathOf = taken(Event.prototype, "composedPath");
  const cancel = taken(Event.prototype, "preventDefault");
  const typeOf = taken(Node.prototype, "nodeType");
  const nameOf = taken(Element.prototype, "localName");
  const namespaceOf = taken(Element.prototype, "namespaceURI");
  const attachShadow = taken(Element.prototype, "attachShadow");

  // A closed root would hide its links from the event's path.
  Element.prototype.attachShadow = function (this: Element, options: ShadowRootInit) {
    return attachShadow(this, { ...options, mode: "open" }) as ShadowRoot;
  };
  // Firefox opens a tab for a made-up click too, and on a link outside the document none is heard here.
  const dispatch = taken(EventTarget.prototype, "dispatchEvent");
  const buttonOf = taken(MouseEvent.prototype, "button");
  EventTarget.prototype.dispatchEvent = function (this: EventTarget | undefined, event: Event) {
    try {
      buttonOf(event);
    } catch {
      return dispatch(this ?? window, event) as boolean;
    }
    throw new Error("In Try, a view cannot dispatch a mouse event. Call click() instead.");
  };
  function onPress(event: Event): void {
    const path = pathOf(event) as Node[];
    for (let at = 0; at < path.length - 1; at++) {
      if (typeOf(path[at]) !== 1) continue;
      const name = nameOf(path[at]);
      const isMath = namespaceOf(path[at]) === "http://www.w3.org/1998/Math/MathML";
      if (name === "a" || name === "area" || name === "use" || isMath) cancel(event);
    }
  }
  for (const type of ["mousedown", "auxclick"]) addEventListener(type, onPress, true);
  // With a key held, a click opens a tab in spite of the sandbox. A plain one may be for a label's icon.
  for (const key of ["ctrlKey", "metaKey", "shiftKey", "altKey"]) {
    const isHeld = taken(MouseEvent.prototype, key);
    addEventListener("click", (event) => isHeld(event) && onPress(event), true);
  }
}

const GUARD = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="require-trusted-types-for 'script'; trusted-types default">
<meta http-equiv="x-dns-prefetch-control" content="off">
<script>(${barTags.toString()})(new RegExp(${JSON.stringify(BARRED_TAG.source)}, "i")); (${disarmLinks.toString()})()</script>`;

export const guarded = (html: string): string =>
  GUARD +
  html
    .split(BARRED_TAG)
    .join("<x-")
    .replaceAll(/shadowrootmode/gi, "x$&");
