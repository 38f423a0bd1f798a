/** The whole lines of a body, as they arrive. One that is cut off by the end is dropped. */
export async function* readLines(response: Response): AsyncGenerator<string> {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let partial = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const [first = '', ...others] = chunk.value.split('\n');
    const lines = [partial + first, ...others];
    partial = lines.pop() ?? '';
    for (const line of lines) yield line.endsWith('\r') ? line.slice(0, -1) : line;
  }
}

export interface ServerEvent {
  event: string;
  data: string;
}

/** Server-sent events. `EventSource` would hide why a request was refused, and gives up after a 503. */
export async function* readEvents(response: Response): AsyncGenerator<ServerEvent> {
  let event = '';
  let data: string[] = [];
  for await (const line of readLines(response)) {
    if (line.startsWith('event:')) event = line.slice('event:'.length).trim();
    else if (line.startsWith('data:')) data.push(line.slice('data:'.length).trimStart());
    else if (line === '') {
      if (event) yield { event, data: data.join('\n') };
      [event, data] = ['', []];
    }
  }
}
