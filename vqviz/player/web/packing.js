// Reads what experiment/packing.py packs. Arrays come back flat, as views of the same memory.

const TYPES = {
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  float32: Float32Array,
  float64: Float64Array,
};

export function unpack(content) {
  const bytes = content.byteOffset % 8 ? new Uint8Array(content) : content;
  const start = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const restore = (node) => {
    if (node === null || typeof node !== "object") return node;
    if (node.$) {
      const length = node.shape.reduce((a, b) => a * b, 1);
      return new TYPES[node.$](bytes.buffer, bytes.byteOffset + start + node.at, length);
    }
    for (const key of Object.keys(node)) node[key] = restore(node[key]);
    return node;
  };
  return restore(JSON.parse(new TextDecoder().decode(bytes.subarray(4, start))));
}

export const row = (flat, index, width) => flat.subarray(index * width, (index + 1) * width);
