// The one way that a live page talks to the site: a request at a time, given up on if it hangs, and tried again.
export const PATIENCE_MS = 8000;
export const RETRY_MS = 2000;
// What a proxy, or the site when it is busy, answers for a request that may yet succeed.
const isPassing = (status) => status >= 500 || status === 408 || status === 429;

export const TROUBLES = {
  offline: "The site cannot be reached. Trying again.",
  signedOut: "You have been signed out. Sign in again in another tab, and this page carries on.",
  gone: "This is no longer on the site, or you can no longer open it.",
  refused: "The site could not make sense of that. Change it, or reload the page.",
};

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";

/** The trouble that an answer stands for, or "". */
export function troubleOf({ status, url }) {
  if (isPassing(status)) return "offline";
  if (status === 403 || new URL(url, location).pathname.startsWith("/accounts/")) return "signedOut";
  return status === 404 ? "gone" : "";
}

/** As `troubleOf`, for an answer that should be one of the site's pages, and not an error's or a hotel Wi-Fi's. */
export function troubleOfPage({ status, text }) {
  if (status >= 400) return "refused";
  return text.includes('<main id="main"') ? "" : "offline";
}

/**
 * Sends {url, json} or {url, body} as a POST, and {url} alone as a GET.
 * Gives {status, text, url, headers} for an answer, which may be a refusal, and otherwise {trouble}: a key of TROUBLES.
 */
export async function send({ url, json, body = json && JSON.stringify(json), headers }, stop = new AbortController()) {
  // Safari has AbortSignal.timeout only from 16.
  const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      headers: {
        ...(body && { "X-CSRFToken": csrfToken() }),
        ...(json && { "Content-Type": "application/json" }),
        ...headers,
      },
      body,
      cache: "no-store",
      signal: stop.signal,
    });
    const trouble = troubleOf(response);
    if (trouble) return { trouble };
    return { status: response.status, text: await response.text(), url: response.url, headers: response.headers };
  } catch {
    return { trouble: "offline" };
  } finally {
    clearTimeout(timer);
  }
}

/** The JSON of an answer, or null: a hotel's Wi-Fi answers anything with a page of its own. */
export function jsonOf({ text }) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * Keeps a page in step with the site. `waiting()` gives the request that must be sent next, if any, and it must be
 * safe to send twice. `poll()` gives the one that asks for news. `onAnswer(answer, request)` may return a trouble.
 */
export class Line {
  /** "" while all is well. */
  trouble = "";

  constructor({ waiting, poll, pollMs, onAnswer, onTrouble }) {
    Object.assign(this, { waiting, poll, pollMs, onAnswer, onTrouble });
    addEventListener("online", () => this.wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
  }

  /** Sends now. A poll that is on its way is dropped for something that waits, in case it has hung. */
  wake() {
    if (!this.sending) this.run();
    else if (this.sending.isPoll && this.waiting()) {
      this.sending.isHurried = true;
      this.sending.stop.abort();
    }
  }

  async run() {
    clearTimeout(this.timer);
    const waiting = this.waiting();
    const request = waiting ?? (document.hidden ? null : this.poll?.());
    if (!request) return;
    const sending = { isPoll: !waiting, stop: new AbortController() };
    this.sending = sending;
    const answer = await send(request, sending.stop);
    this.sending = null;
    if (sending.isHurried && answer.trouble) return this.run();
    this.trouble = answer.trouble ?? this.onAnswer(answer, request) ?? "";
    this.onTrouble(this.trouble);
    const pause = this.trouble ? RETRY_MS : this.waiting() ? 0 : this.pollMs;
    if (!this.sending && pause != null) this.timer = setTimeout(() => this.sending || this.run(), pause);
  }
}
