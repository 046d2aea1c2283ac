// A WebSocket that reconnects by itself.

// The server speaks every four seconds. A phone that slept or lost Wi-Fi is never told that its
// socket died, so silence is the only sign.
const SILENCE_MS = 10000;
const RETRY_MS = 1000;

export function keepConnected({ url, onMessage, onOnline, onFailure }) {
  let socket, timer, lastHeard, hasOpened;

  function connect() {
    hangUp();
    socket = new WebSocket(url());
    hasOpened = false;
    socket.onopen = () => (hasOpened = true);
    socket.onclose = retry;
    socket.onmessage = ({ data }) => {
      const first = lastHeard === undefined;
      lastHeard = Date.now();
      after(SILENCE_MS, retry);
      if (first) onOnline(true);
      onMessage(JSON.parse(data));
    };
    after(SILENCE_MS, retry);
  }

  function retry() {
    hangUp();
    onOnline(false);
    onFailure(hasOpened);
    after(RETRY_MS, connect);
  }

  function hangUp() {
    clearTimeout(timer);
    lastHeard = undefined;
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function after(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  const wake = () => {
    if (document.hidden || Date.now() - lastHeard < SILENCE_MS / 2) return;
    onOnline(false);
    connect();
  };
  const listeners = [[window, "offline", retry], [window, "online", connect], [document, "visibilitychange", wake]];
  for (const [target, type, listener] of listeners) target.addEventListener(type, listener);
  connect();

  return {
    send(message) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    close() {
      for (const [target, type, listener] of listeners) target.removeEventListener(type, listener);
      hangUp();
    },
  };
}
