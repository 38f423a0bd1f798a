import { Document, visit } from 'yaml';
import { plain } from './terminal';

export function toYaml(value: object): string {
  // Only double quotes can hold an escape. Version 1.1 also quotes words such as `no`, as kubectl's reader needs.
  const document = new Document(value, { version: '1.1', aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'string' && plain(node.value) !== node.value) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, directives: false });
}
