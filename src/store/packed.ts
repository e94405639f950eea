// Numbers as the bytes of one value. They are little-endian, as every machine that Node's builds and ours run on is.

export const packed = (numbers: Float64Array | Float32Array | Int32Array): Buffer =>
  Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength);

/** A driver's bytes may start anywhere in their buffer, which a typed array cannot. */
export function unpacked(bytes: Uint8Array): Float64Array {
  const aligned = bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);
  return new Float64Array(aligned.buffer, aligned.byteOffset, aligned.byteLength / 8);
}
