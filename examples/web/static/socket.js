// Keeps a socket to the table, and replaces it when it closes or falls silent.

// A stall is noticed within PING_MS + PATIENCE_MS.
const PING_MS = 2000;
const PATIENCE_MS = 5000;
const RETRY_MS = 1000;
const REFUSED = 1008;

/** Connect, and return a function that sends. `onLost` is told whether the loss is permanent. */
export function connect(token, { query, onMessage, onLost }) {
  let socket, timer;
  // A slow line that needs longer to connect gets longer each time.
  let patience = PATIENCE_MS;

  const send = (message) =>
    socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));

  function later(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function open() {
    const origin = location.origin.replace("http", "ws");
    socket = new WebSocket(`${origin}/socket?${new URLSearchParams(query())}`);
    socket.onopen = () => send(token);
    socket.onclose = ({ code }) => drop(code === REFUSED);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      // Only a pong shows that both directions work, so later updates do not put off the ping.
      if (message.type === "pong" || message.table) later(ping, PING_MS);
      patience = PATIENCE_MS;
      onMessage(message);
    };
    later(() => drop(false), patience);
    patience = Math.min(patience + RETRY_MS, 4 * PATIENCE_MS);
  }

  function ping() {
    send({ type: "ping" });
    later(() => drop(false), PATIENCE_MS);
  }

  function drop(forGood) {
    // A stalled socket may take minutes to close, so it is not waited for.
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    clearTimeout(timer);
    if (!forGood) later(open, RETRY_MS);
    onLost(forGood);
  }

  open();
  return send;
}
