import {
  cloneElement,
  type DOMAttributes,
  type ReactElement,
  type ReactNode,
  useEffect,
  useState,
} from 'react';
import { Chunk, useChunk } from './chunk';

const POPUP = new Chunk('the tooltip', () => import('./tooltip-popup'));
const HOVER_DELAY_MS = 200;

interface Props {
  content: ReactNode;
  /** One focusable element, with no pointer or focus handlers of its own. */
  children: ReactElement<DOMAttributes<HTMLElement>>;
}

/** The popup comes and goes beside its element, which stays mounted, and so loses no click and keeps the focus. */
export function Tooltip({ content, children }: Props): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement>();
  const [hovered, setHovered] = useState<HTMLElement>();
  useEffect(() => {
    if (!hovered) return;
    const delay = setTimeout(() => setAnchor(hovered), HOVER_DELAY_MS);
    return () => clearTimeout(delay);
  }, [hovered]);
  const close = (): void => {
    setHovered(undefined);
    setAnchor(undefined);
  };
  const code = useChunk(POPUP, Boolean(anchor && content), close);
  return (
    <>
      {cloneElement(children, {
        onPointerEnter: ({ currentTarget, pointerType }) =>
          pointerType !== 'touch' && setHovered(currentTarget),
        // A popup that shows closes itself, so that the pointer can move onto it.
        onPointerLeave: () => (code ? setHovered(undefined) : close()),
        onPointerDown: close,
        onFocus: ({ currentTarget }) => currentTarget.matches(':focus-visible') && setAnchor(currentTarget),
        onBlur: close,
      })}
      {code && anchor && (
        <code.TooltipPopup anchor={anchor} onClose={close}>
          {content}
        </code.TooltipPopup>
      )}
    </>
  );
}
