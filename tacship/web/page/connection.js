// The stream from the server, kept alive through sleep and restarts, and requests to it.

/** The server sends a heartbeat after 5 seconds of quiet. A phone may drop a stream silently. */
const LONGEST_QUIET = 12_000;
const RETRY_DELAYS = [250, 500, 1000, 2000, 3000];
const REQUEST_PATIENCE = 8000;

/** "refused" means that the server is there, but this link is no longer its own. */
/** @typedef {"live" | "lost" | "refused"} Link */

/**
 * @param {string} path
 * @param {(message: Message) => void} onMessage
 * @param {(link: Link) => void} onLink
 */
export function follow(path, onMessage, onLink) {
  /** @type {EventSource | null} */
  let stream = null;
  let timer = 0;
  let failures = 0;

  /** @param {number} delay */
  function reopenAfter(delay) {
    clearTimeout(timer);
    timer = setTimeout(reopen, delay);
  }

  function heard() {
    failures = 0;
    reopenAfter(LONGEST_QUIET);
  }

  async function failed() {
    const wasAnswered = stream?.readyState === EventSource.CLOSED;
    stream?.close();
    reopenAfter(RETRY_DELAYS[Math.min(failures++, RETRY_DELAYS.length - 1)]);
    onLink("lost");
    if (wasAnswered && (await isLinkRefused()) && failures) {
      clearTimeout(timer);
      onLink("refused");
    }
  }

  function reopen() {
    clearTimeout(timer);
    if (stream) onLink("lost");
    stream?.close();
    // A browser allows only six connections to a host, so a hidden page gives its own up.
    if (document.hidden) return;
    stream = new EventSource(path);
    stream.addEventListener("heartbeat", heard);
    stream.addEventListener("error", failed);
    stream.addEventListener("message", (event) => {
      heard();
      onMessage(JSON.parse(event.data));
      onLink("live");
    });
    reopenAfter(LONGEST_QUIET);
  }

  document.addEventListener("visibilitychange", reopen);
  addEventListener("online", reopen);
  addEventListener("pageshow", (event) => event.persisted && reopen());
  reopen();
}

async function isLinkRefused() {
  const response = await fetch(".", { cache: "no-store" }).catch(() => null);
  return response?.status === 403;
}

/**
 * Never throws: a failure comes back as `error`, in words for a player.
 * @param {string} path @param {object} body
 * @returns {Promise<{error?: string, preview?: Preview}>}
 */
export async function post(path, body) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), REQUEST_PATIENCE);
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: abort.signal,
      // With no referrer at all, some browsers send no Origin. This one leaves out the token.
      referrerPolicy: "strict-origin",
    });
    return await response.json();
  } catch {
    return { error: "That did not reach the GM. Try again." };
  } finally {
    clearTimeout(timer);
  }
}

/** Plain http has no `randomUUID`. */
export function requestId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");
}

/**
 * What a page says while it may be out of date.
 * @param {Link} link
 */
export function linkWords(link) {
  if (link === "refused") return "This link has ended. Scan the GM's code again.";
  return link === "lost" ? "Reconnecting…" : "";
}
