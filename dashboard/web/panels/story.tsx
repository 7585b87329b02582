import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { OrderStory as Order } from "../../../tools/explain/customer.ts";
import type { IngredientExplanation } from "../../../tools/explain/ingredient.ts";
import { Card, Lines } from "../parts.tsx";

interface StoryProps {
  readonly title: string;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

function Story({ title, onClose, children }: StoryProps): VNode {
  const body = useRef<HTMLDivElement>(null);
  // On a phone it opens below the table, which may be off the screen.
  useEffect(() => void body.current?.scrollIntoView({ block: "nearest" }), [title]);
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void => (key === "Escape" ? onClose() : undefined);
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [onClose]);
  const close = (
    <button type="button" class="close" onClick={onClose}>
      Close
    </button>
  );
  return (
    <Card title={title} note={close} span={5}>
      <div ref={body} class="story" aria-live="polite">
        {children}
      </div>
    </Card>
  );
}

export function OrderStory({ order, onClose }: { order: Order; onClose: () => void }): VNode {
  const { ticketId, clientName, orderText, reading, steps, ending } = order;
  return (
    <Story title={`Ticket ${ticketId}`} onClose={onClose}>
      <blockquote>
        <small>
          <bdi>{clientName}</bdi> said
        </small>
        {orderText}
      </blockquote>
      <p>{reading}</p>
      <ol class="steps">
        {steps.map(({ seconds, text }) => (
          <li key={`${seconds}${text}`}>
            <span class="number muted">{seconds.toFixed(2)} s</span> {text}
          </li>
        ))}
      </ol>
      <strong>{ending}</strong>
    </Story>
  );
}

export function IngredientStory({
  ingredient,
  onClose,
}: {
  ingredient: IngredientExplanation;
  onClose: () => void;
}): VNode {
  return (
    <Story title={ingredient.name} onClose={onClose}>
      <Lines lines={ingredient.story} />
    </Story>
  );
}
