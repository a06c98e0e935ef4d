// Alcove for Pi. `alcove install` writes this file, and `alcove uninstall` removes it.
import { execFile, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { ExtensionAPI, ToolDefinition, ToolResultEvent } from "@mariozechner/pi-coding-agent";

interface Setup {
  command: string;
  args: string[];
  env?: Record<string, string>;
  tools: boolean;
  browser: boolean;
  loop: boolean;
}

declare const setup: Setup;

const prefix = "alcove_";
const hookMs = 15_000;
const handshakeMs = 30_000;
const env = { ...process.env, ...setup.env };

type Content = ToolResultEvent["content"];

interface Results {
  initialize: { instructions?: string };
  "tools/list": { tools: { name: string; description: string; inputSchema: ToolDefinition["parameters"] }[] };
  "tools/call": { content: Content; isError?: boolean };
}

interface Reply {
  id?: number;
  result?: unknown;
  error?: { message: string };
}

/** One `alcove mcp`, which ends when its input does. */
class Server {
  ended = false;
  private lastId = 0;
  private complaints = "";
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private readonly child;
  private readonly gone;

  constructor(cwd: string) {
    this.child = spawn(setup.command, setup.args, { cwd, env });
    this.child.stdin.on("error", () => {}); // its end says why
    this.child.stderr.on("data", (text) => {
      this.complaints = `${this.complaints}${text}`.slice(-1000);
    });
    createInterface({ input: this.child.stdout }).on("line", (line) => this.receive(line));
    this.gone = new Promise<string>((resolve) => {
      this.child.on("error", (error) => resolve(error.message));
      this.child.on("close", () => resolve(this.complaints.trim() || "it gave no reason"));
    }).then((why) => {
      this.ended = true;
      for (const answer of this.waiting.values()) answer({ error: { message: `Alcove has ended: ${why}` } });
    });
  }

  private receive(line: string) {
    try {
      const reply: Reply = JSON.parse(line);
      this.waiting.get(reply.id ?? 0)?.(reply);
    } catch {
      // The line was cut off as the server died.
    }
  }

  send(message: { id?: number; method: string; params?: object }) {
    this.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  async request<Method extends keyof Results>(method: Method, params: object, signal?: AbortSignal) {
    signal?.throwIfAborted();
    if (this.ended) throw new Error("Alcove has ended");
    const id = ++this.lastId;
    const cancel = () => {
      this.send({ method: "notifications/cancelled", params: { requestId: id } });
      this.waiting.get(id)?.({ error: { message: "The call was cancelled" } });
    };
    signal?.addEventListener("abort", cancel);
    const reply = await new Promise<Reply>((resolve) => {
      this.waiting.set(id, resolve);
      this.send({ id, method, params });
    });
    signal?.removeEventListener("abort", cancel);
    this.waiting.delete(id);
    if (reply.error) throw new Error(reply.error.message);
    return reply.result as Results[Method];
  }

  end() {
    this.child.stdin.end();
    return this.gone;
  }
}

function offerTools(pi: ExtensionAPI) {
  let server: Server | undefined;
  let greeted: Promise<void> | undefined;
  let instructions = "";

  async function greet(fresh: Server) {
    const hello = {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "pi", version: "1" },
    };
    const answer = await fresh.request("initialize", hello, AbortSignal.timeout(handshakeMs));
    instructions = answer.instructions ?? "";
    fresh.send({ method: "notifications/initialized" });
  }

  /** Starts another server if the last has died. */
  async function connect(cwd: string) {
    if (!server || server.ended) {
      server = new Server(cwd);
      greeted = greet(server);
    }
    const current = server;
    await greeted;
    return current;
  }

  pi.on("session_start", async (_event, session) => {
    const { tools } = await (await connect(session.cwd)).request("tools/list", {});
    for (const { name, description, inputSchema } of tools) {
      pi.registerTool({
        name: prefix + name,
        label: `Alcove: ${name}`,
        description,
        parameters: inputSchema,
        async execute(_id, args, signal, _progress, { cwd }) {
          const call = { name, arguments: args };
          const { content, isError } = await (await connect(cwd)).request("tools/call", call, signal);
          if (isError)
            throw new Error(content.map((part) => (part.type === "text" ? part.text : "")).join(""));
          return { content, details: {} };
        },
      });
    }
  });
  pi.on("before_agent_start", ({ systemPrompt }) =>
    instructions ? { systemPrompt: `${systemPrompt}\n\nThe ${prefix}* tools: ${instructions}` } : undefined,
  );
  pi.on("session_shutdown", () => server?.end());
}

/** Runs `alcove hook`. After any fault there is no answer, and Pi goes on as it would have. */
function hook<Answer>(job: string, event: object) {
  return new Promise<Answer>((resolve, reject) => {
    const options = { env, timeout: hookMs, maxBuffer: 1 << 28 };
    const child = execFile(setup.command, ["hook", job, "--harness", "pi"], options, (error, answer) => {
      try {
        if (error) throw error;
        resolve(JSON.parse(answer));
      } catch (fault) {
        reject(fault);
      }
    });
    child.stdin?.on("error", reject).end(JSON.stringify(event));
  }).catch(() => undefined);
}

// An edit must quote a file exactly.
const leftWhole = new Set(["read", "grep", "edit", "write"]);

export default function (pi: ExtensionAPI) {
  if (setup.tools) offerTools(pi);
  if (setup.browser) {
    pi.on("agent_end", async ({ messages }) => {
      const last = messages.at(-1);
      // Pi retries after the provider's error, and an interrupted job is mostly taken up again.
      if (last?.role === "assistant" && last.stopReason !== "error" && last.stopReason !== "aborted") {
        await hook("response-end", {});
      }
    });
  }
  if (setup.loop) {
    pi.on("tool_result", ({ toolName, content }) =>
      leftWhole.has(toolName)
        ? undefined
        : hook<{ content: Content }>("tool-result", { tool_name: toolName, tool_response: content }),
    );
  }
}
