import type { KubeList } from './types';

const [QUOTE, BACKSLASH, OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = Buffer.from('"\\{}[]');
// The JSON nesting depth between items: inside the list object and its `items` array.
const AMONG_ITEMS = 2;

/**
 * Parses a list item by item as its bytes arrive. A page parsed whole survives into V8's old generation, and collecting
 * that pauses the server. Like `JSON.parse`, it throws a SyntaxError.
 */
export class ListReader<T> {
  private depth = 0;
  private inString = false;
  private escaped = false;
  private inItems = false;
  private item: Buffer[] = [];
  private readonly frame: Buffer[] = [];

  /** Gives the items that this chunk completes. */
  read(chunk: Buffer): T[] {
    const items: T[] = [];
    let { depth, inString, escaped, inItems } = this;
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (escaped) escaped = false;
      else if (byte === QUOTE) inString = !inString;
      else if (inString) escaped = byte === BACKSLASH;
      else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
        depth++;
        if (depth === AMONG_ITEMS && byte === OPEN_ARRAY) {
          inItems = true;
          this.frame.push(Buffer.from(chunk.subarray(start, at + 1)));
        } else if (inItems && depth === AMONG_ITEMS + 1) start = at;
      } else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) {
        depth--;
        if (inItems && depth === AMONG_ITEMS) items.push(this.finishItem(chunk.subarray(start, at + 1)));
        else if (inItems && depth < AMONG_ITEMS) [inItems, start] = [false, at];
      }
    }
    if (!inItems) this.frame.push(chunk.subarray(start));
    else if (depth > AMONG_ITEMS) this.item.push(chunk.subarray(start));
    Object.assign(this, { depth, inString, escaped, inItems });
    return items;
  }

  /** Gives the list without its items. */
  end(): KubeList<never> {
    return JSON.parse(Buffer.concat(this.frame).toString()) as KubeList<never>;
  }

  private finishItem(last: Buffer): T {
    const bytes = this.item.length > 0 ? Buffer.concat([...this.item, last]) : last;
    this.item = [];
    return JSON.parse(bytes.toString()) as T;
  }
}
