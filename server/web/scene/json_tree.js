// JSON values with their places in the text.

/**
 * @typedef {object} Node
 * @property {number} start
 * @property {number} end
 * @property {any} value
 * @property {Node[]} items of an array
 * @property {Map<string, Node>} members of an object
 */

const TOKEN = /"(?:[^"\\]|\\.)*"|[[\]{}]|[^\s,:[\]{}"]+/g;

/**
 * Null if the text is not JSON.
 * @param {string} text
 * @returns {Node | null}
 */
export function parseTree(text) {
  const tokens = text.matchAll(TOKEN);
  const next = () => /** @type {RegExpExecArray} */ (tokens.next().value);

  /**
   * @param {RegExpExecArray} token the first of the value
   * @param {any} value
   */
  function read(token, value) {
    /** @type {Node} */
    const node = { start: token.index, end: 0, value, items: [], members: new Map() };
    if (token[0] === "[") {
      while ((token = next())[0] !== "]") node.items.push(read(token, value?.[node.items.length]));
    } else if (token[0] === "{") {
      while ((token = next())[0] !== "}") {
        const key = JSON.parse(token[0]);
        node.members.set(key, read(next(), value?.[key]));
      }
    }
    node.end = token.index + token[0].length;
    return node;
  }

  try {
    return read(next(), JSON.parse(text.trim()));
  } catch {
    return null; // bad syntax, or nesting too deep for the stack
  }
}

/**
 * The offset of the value that a JSON Pointer names or, failing that, of its nearest ancestor.
 * @param {string} text
 * @param {string} pointer
 */
export function offsetOfPointer(text, pointer) {
  let node = parseTree(text);
  for (const step of pointer.split("/").slice(1)) {
    const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
    const child = node?.members.get(key) ?? node?.items[Number(key)];
    if (!child) break;
    node = child;
  }
  return node?.start ?? 0;
}
