/** A WebSocket that notices when it has dropped, and comes back by itself. */

const PING_EVERY = 10_000;
const LONGEST_WAIT = 4_000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #heard = true;
  #stopped = false;
  #retry = 0;
  #url;
  #listener;

  /**
   * @param {string} table
   * @param {{opened(): void, received(message: any): void, dropped(): void}} listener
   * @param {AbortSignal} signal
   */
  constructor(table, listener, signal) {
    this.#url = `${location.origin.replace("http", "ws")}/api/tables/${table}/socket`;
    this.#listener = listener;
    const pinging = setInterval(() => this.#ping(), PING_EVERY);
    signal.addEventListener("abort", () => {
      clearInterval(pinging);
      this.stop();
    });
    // A phone that wakes up should not wait for a timer to find that its socket is dead.
    const wake = () => this.#socket?.readyState === WebSocket.CLOSED && this.#knock();
    addEventListener("online", wake, { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    this.reopen();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  stop() {
    this.#stopped = true;
    this.#release();
  }

  reopen() {
    if (this.#stopped) return;
    this.#release();
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#heard = true;
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = ({ data }) => {
      this.#heard = true;
      this.#failures = 0;
      this.#listener.received(JSON.parse(data));
    };
    socket.onclose = () => this.#drop();
  }

  #drop() {
    this.#release();
    this.#listener.dropped();
    const wait = Math.min(LONGEST_WAIT, 250 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#knock(), wait * (0.75 + Math.random() / 2));
  }

  /** Firefox holds a new socket back for longer after each that fails, so a request goes first. */
  async #knock() {
    const socket = this.#socket;
    const signal = AbortSignal.timeout(PING_EVERY);
    const answer = await fetch("/", { method: "HEAD", cache: "no-store", signal }).catch(
      () => null,
    );
    if (this.#stopped || socket !== this.#socket) return;
    if (answer?.ok) this.reopen();
    else this.#drop();
  }

  #ping() {
    if (this.#stopped || this.#socket?.readyState === WebSocket.CLOSED) return;
    if (!this.#heard) return this.#drop();
    this.#heard = false;
    this.send({ type: "ping" });
  }

  #release() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }
}
