import { signal } from "@preact/signals";
import type { Commands, Message, Problem, Reply } from "../api.gen";

export type CommandName = keyof Commands;
export type Args<Name extends CommandName> = Commands[Name]["args"];
export type Outcome<Result> = { result: Result; problem?: undefined } | { problem: Problem };

/** Go closes the socket on a request over api.MaxRequest. */
const maxRequestBytes = 4 << 20;
const longestRetryMs = 2000;

const disconnected: Problem = {
  kind: "failed",
  message: "The window lost its link to Alcove",
  hint: "It is reconnecting. Try again in a moment.",
};
const tooLong: Problem = { kind: "bad-argument", message: "That is too long to send", hint: "Shorten it." };

export const connected = signal(false);

let socket: WebSocket | undefined;
let lastId = 0;
const waiting = new Map<number, (reply: Reply) => void>();

/** Opens the link to Go, and opens it again whenever it drops. */
export function connect(onMessage: (message: Message) => void, retryMs = 100) {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => {
    retryMs = 100;
    connected.value = true;
  };
  socket.onmessage = (event: MessageEvent<string>) => {
    const message: Message = JSON.parse(event.data);
    onMessage(message);
    if (message.reply) deliver(message.reply);
  };
  socket.onclose = () => {
    connected.value = false;
    for (const id of waiting.keys()) deliver({ id, error: disconnected });
    setTimeout(() => connect(onMessage, Math.min(retryMs * 2, longestRetryMs)), retryMs);
  };
}

function deliver(reply: Reply) {
  waiting.get(reply.id)?.(reply);
  waiting.delete(reply.id);
}

/** Runs a command and leaves its failure to the caller. It never rejects. */
export async function call<Name extends CommandName>(
  command: Name,
  args: Args<Name>,
): Promise<Outcome<Commands[Name]["result"]>> {
  if (socket?.readyState !== WebSocket.OPEN) return { problem: disconnected };
  const id = ++lastId;
  const request = JSON.stringify({ id, command, args });
  if (new TextEncoder().encode(request).length > maxRequestBytes) return { problem: tooLong };
  socket.send(request);
  const reply = await new Promise<Reply>((resolve) => waiting.set(id, resolve));
  return reply.error ? { problem: reply.error } : { result: reply.result as Commands[Name]["result"] };
}
