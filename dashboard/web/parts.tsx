import type { ComponentChildren, VNode } from "preact";

export type Tone = "good" | "bad" | "warn" | "plain";

interface CardProps {
  readonly title: string;
  readonly note?: ComponentChildren;
  /** Of twelve columns, on a wide screen. */
  readonly span: 4 | 5 | 6 | 7;
  readonly children: ComponentChildren;
}

export function Card({ title, note, span, children }: CardProps): VNode {
  return (
    <section class={`card span-${span}`} aria-label={title}>
      <header>
        <h3>{title}</h3>
        <p class="muted">{note}</p>
      </header>
      {children}
    </section>
  );
}

export function Tag({ tone = "plain", children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return <span class={`tag ${tone}`}>{children}</span>;
}

/** A row's name, which selects the row. */
export function Picker({
  isPicked,
  onPick,
  children,
}: {
  isPicked: boolean;
  onPick: () => void;
  children: ComponentChildren;
}): VNode {
  return (
    <button type="button" class="pick" aria-pressed={isPicked} onClick={onPick}>
      {children}
    </button>
  );
}

export function Lines({ lines }: { lines: readonly string[] }): VNode {
  return (
    <ul class="lines">
      {lines.map((text) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}

export function Empty({ children }: { children: ComponentChildren }): VNode {
  return <p class="empty">{children}</p>;
}
