import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef } from "react";

type Props = {
  label: string;
  count: number;
  rowHeight: number;
  /** Whether a row may be taller than `rowHeight`. */
  wraps?: boolean;
  /** Scrolled into view when it changes. */
  current?: number;
  /** Names the current row, so that the list stays put when that row only shifts. */
  currentKey?: string;
  /** Rows that stay in the document wherever the list is scrolled, so that Tab reaches them. */
  pinned?: number[];
  children: (index: number) => ReactNode;
};

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = STEPS[event.key];
  if (!step || event.defaultPrevented || event.altKey) return;
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>(".row, [data-row]")];
  const from = rows.indexOf(event.target as HTMLElement);
  if (from < 0) return;
  event.preventDefault();
  rows[from + step]?.focus();
}

/** Renders only the rows in view. The arrow keys move between elements with the class "row" or data-row. */
export function VirtualList(props: Props): ReactNode {
  const { label, count, rowHeight, wraps, current = -1, pinned = [], children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- nothing here is memoised
  const list = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 12,
    paddingStart: 6,
    paddingEnd: 6,
    scrollPaddingStart: rowHeight,
    scrollPaddingEnd: rowHeight,
    useFlushSync: false,
    rangeExtractor: (range) =>
      [...new Set([...pinned, ...defaultRangeExtractor(range)])].sort((a, b) => a - b),
  });

  const showCurrent = useEffectEvent(() => current >= 0 && list.scrollToIndex(current));
  const currentKey = props.currentKey ?? current;
  useEffect(() => void showCurrent(), [currentKey]);

  return (
    <div
      ref={scroller}
      role="presentation"
      className="h-full overflow-y-auto"
      onKeyDown={moveFocus}
    >
      <ul aria-label={label} className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <li
            key={index}
            data-index={index}
            ref={wraps ? list.measureElement : undefined}
            aria-posinset={index + 1}
            aria-setsize={count}
            className="absolute inset-x-2"
            style={{ top: start, height: wraps ? undefined : rowHeight }}
          >
            {children(index)}
          </li>
        ))}
      </ul>
    </div>
  );
}
