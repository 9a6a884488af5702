// Asking the server over a link that may be dead, and never says so.

const PATIENCE_SECONDS = 20;

/** Gives {ok, status, headers, text, body}, with the status 0 if no whole answer came in time. */
export async function ask(url, { json, csrf, headers, seconds = PATIENCE_SECONDS, ...options } = {}) {
  const deadline = new AbortController(); // iOS 15 has no AbortSignal.timeout
  const timer = setTimeout(() => deadline.abort(), seconds * 1000);
  try {
    const response = await fetch(url, {
      ...options,
      ...(json && { method: "POST", body: JSON.stringify(json) }),
      headers: { Accept: "application/json", ...(json && { "Content-Type": "application/json" }), ...(csrf && { "X-CSRFToken": csrf }), ...headers },
      redirect: "error",
      signal: deadline.signal,
    });
    const text = await response.text();
    const isJson = text && response.headers.get("Content-Type")?.startsWith("application/json");
    return { ok: response.ok, status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : {} };
  } catch {
    return { ok: false, status: 0, headers: new Headers(), text: "", body: {} };
  } finally {
    clearTimeout(timer);
  }
}

/** `work`, never run twice at once. A call meanwhile makes it run again afterwards, and gets that result. */
export function oneAtATime(work) {
  let running = null;
  let next = null;
  const start = () => (running = work().finally(() => (running = null)));
  const again = () => {
    next = null;
    return running ?? start();
  };
  return () => (running ? (next ??= running.then(again, again)) : start());
}

export function newId() {
  const random = [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0"));
  return `capture-${random.join("")}`;
}
