// Asking the server, and saying what is wrong when a proxy answers in its place.

const PATIENCE_MS = 30000;
const NO_ANSWER = "Warptable did not answer. Check that it is running, and try again.";
const UNREACHED = "The proxy cannot reach Warptable. Check that it is running, on the port that the proxy expects.";
const FROM_A_PROXY = {
  404: "The proxy does not pass this address on to Warptable. Check that its path is the one in --public-url.",
  413: "The proxy in front of Warptable refuses anything this large. In nginx, set client_max_body_size 0.",
  502: UNREACHED,
  503: UNREACHED,
  504: "The proxy gave up waiting for Warptable. Try again, or have the proxy wait longer.",
};

// Where a path from the root is, on a server that may be under a sub-path.
export const url = (path) => document.documentElement.dataset.root + path.slice(1);

// In words. A status of 0 means that nothing answered.
export function whatWentWrong(status, reply) {
  if (!status) return NO_ANSWER;
  return reply?.detail ?? FROM_A_PROXY[status] ?? `A proxy answered in Warptable’s place, with status ${status}.`;
}

// Gives { reply }, or else { problem } in words, with `isSilent` or `isFromProxy` if we did not answer.
// With `mayHaveArrived`, it may be only the reply that was lost.
// With `isAQuestion`, the problem is something to confirm before sending again.
// A refusal for want of the passphrase has the `dialog` that asks for it.
export async function ask(address, request = {}, milliseconds = PATIENCE_MS) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), milliseconds);
  try {
    const response = await fetch(address, { ...request, headers: { Accept: "application/json" }, signal: patience.signal });
    const { ok, status, headers } = response;
    const reply = headers.get("content-type")?.startsWith("application/json") ? await response.json() : null;
    if (ok && reply) return { reply };
    return { problem: whatWentWrong(status, reply), isAQuestion: Boolean(reply) && status === 428, isFromProxy: !reply, mayHaveArrived: !reply && status >= 500, dialog: reply?.dialog };
  } catch {
    return { problem: NO_ANSWER, isSilent: true, mayHaveArrived: true };
  } finally {
    clearTimeout(timer);
  }
}
