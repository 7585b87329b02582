import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import type { Serialized } from "@langchain/core/load/serializable";
import type { BaseMessage } from "@langchain/core/messages";
import type { LLMResult } from "@langchain/core/outputs";
import { isGraphBubbleUp } from "@langchain/langgraph";
import {
  type Attributes,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from "@opentelemetry/api";
import { laneOf } from "../nodes/messages.ts";
import type { BrigadeState } from "../nodes/state.ts";

type Fields = Record<string, unknown>;

/**
 * Turns LangChain's callbacks into spans for runs, roles, their steps, tools and model calls. A span holds
 * names, counts and outcomes only: no argument, prompt, reply or error text, so no key can be in one.
 */
export class SpanHandler extends BaseCallbackHandler {
  readonly name = "opentelemetry";
  // Queued callbacks would give every span the wrong times.
  override awaitHandlers = true;
  readonly #tracer: Tracer;
  /** A runnable that is only plumbing borrows its parent's span, so that its children still nest. */
  readonly #open = new Map<string, { readonly span: Span; readonly isOwn: boolean }>();

  constructor(tracer: Tracer) {
    super();
    this.#tracer = tracer;
  }

  /** The graph copies its handlers for each run, and they must share what is open. */
  override copy(): this {
    return this;
  }

  override handleChainStart(
    _chain: Serialized,
    inputs: Fields,
    id: string,
    parentId?: string,
    tags?: string[],
    metadata?: Fields,
    _type?: string,
    name?: string,
  ): void {
    const parent = this.#open.get(parentId ?? "");
    const isNode = tags?.some((tag) => tag.startsWith("graph:step:")) && !tags.includes("langsmith:hidden");
    if (!parentId) this.#start(id, parentId, "run", { "opuscoli.thread": String(metadata?.thread_id) });
    else if (isNode && name) this.#start(id, parentId, name, describeTask(inputs));
    else if (parent) this.#open.set(id, { span: parent.span, isOwn: false });
  }

  override handleChainEnd(outputs: Partial<BrigadeState>, id: string, parentId?: string): void {
    const { task = [], clock } = parentId ? {} : outputs;
    this.#end(id, {
      "opuscoli.lane": laneOf(task),
      "opuscoli.turn": clock?.turn ?? undefined,
      "opuscoli.phase": clock?.phase ?? undefined,
    });
  }

  override handleToolStart(
    _tool: Serialized,
    _input: string,
    id: string,
    parentId?: string,
    _tags?: string[],
    _metadata?: Fields,
    name?: string,
  ): void {
    const attributes = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name };
    this.#start(id, parentId, `execute_tool ${name}`, attributes, SpanKind.CLIENT);
  }

  override handleToolEnd(output: { status?: string } | undefined, id: string): void {
    this.#end(id, {}, output?.status === "error" ? "refused" : undefined);
  }

  override handleChatModelStart(
    _model: Serialized,
    _messages: BaseMessage[][],
    id: string,
    parentId?: string,
    _extra?: Fields,
    _tags?: string[],
    metadata?: Fields,
  ): void {
    const model = String(metadata?.ls_model_name);
    this.#start(
      id,
      parentId,
      `chat ${model}`,
      { "gen_ai.operation.name": "chat", "gen_ai.request.model": model },
      SpanKind.CLIENT,
    );
  }

  override handleLLMEnd({ llmOutput }: LLMResult, id: string): void {
    const { promptTokens, completionTokens } = llmOutput?.tokenUsage ?? {};
    this.#end(id, {
      "gen_ai.usage.input_tokens": promptTokens,
      "gen_ai.usage.output_tokens": completionTokens,
    });
  }

  override handleChainError(error: Error, id: string): void {
    this.#end(id, {}, isGraphBubbleUp(error) ? undefined : (error?.name ?? "Error"));
  }

  override handleToolError = this.handleChainError;
  override handleLLMError = this.handleChainError;

  #start(
    id: string,
    parentId: string | undefined,
    name: string,
    attributes: Attributes,
    kind = SpanKind.INTERNAL,
  ): void {
    const parent = this.#open.get(parentId ?? "");
    const context = parent ? trace.setSpan(ROOT_CONTEXT, parent.span) : ROOT_CONTEXT;
    this.#open.set(id, { span: this.#tracer.startSpan(name, { attributes, kind }, context), isOwn: true });
  }

  #end(id: string, attributes: Attributes, fault?: string): void {
    const { span, isOwn } = this.#open.get(id) ?? {};
    this.#open.delete(id);
    if (!span || !isOwn) return;
    if (fault) span.setAttribute("error.type", fault).setStatus({ code: SpanStatusCode.ERROR });
    span.setAttributes(attributes).end();
  }
}

function describeTask({ events, task }: Partial<BrigadeState>): Attributes {
  const messages = events?.length ? events : (task ?? []);
  return { "opuscoli.message.type": messages[0]?.type, "opuscoli.message.count": messages.length };
}
