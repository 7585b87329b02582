import { range } from "es-toolkit";
import { seededRandom } from "../../../game/random.ts";

// The GGUF format, version 3: a header, typed metadata, each tensor's shape and offset, and then the weights.
const TYPE = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };
const [WIDTH, ALIGNMENT] = [32, 32];

const bytesOf = (Kind, values) => Buffer.from(Kind.from(values).buffer);
const uint64 = (value) => bytesOf(BigUint64Array, [BigInt(value)]);
const encode = {
  uint32: (value) => bytesOf(Uint32Array, [value]),
  int32: (value) => bytesOf(Int32Array, [value]),
  float32: (value) => bytesOf(Float32Array, [value]),
  string: (value) => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]),
};

function field([key, type, value]) {
  const head = Array.isArray(value)
    ? [encode.uint32(TYPE.array), encode.uint32(TYPE[type]), uint64(value.length)]
    : [encode.uint32(TYPE[type])];
  return [encode.string(key), ...head, ...[value].flat().map(encode[type])];
}

/** A one-layer llama with random weights, whose tokens are bytes. It lets a real server run with no download. */
export function randomModel() {
  const vocabulary = [
    ["<unk>", TOKEN.unknown],
    ["<s>", TOKEN.control],
    ["</s>", TOKEN.control],
    ["▁", TOKEN.normal],
    ...range(256).map((byte) => [`<0x${Buffer.of(byte).toString("hex").toUpperCase()}>`, TOKEN.byte]),
  ];
  const metadata = [
    ["general.architecture", "string", "llama"],
    ["llama.context_length", "uint32", 32_768],
    ["llama.block_count", "uint32", 1],
    ["llama.embedding_length", "uint32", WIDTH],
    ["llama.feed_forward_length", "uint32", WIDTH],
    ["llama.attention.head_count", "uint32", 1],
    ["llama.attention.layer_norm_rms_epsilon", "float32", 1e-5],
    ["tokenizer.ggml.model", "string", "llama"],
    ["tokenizer.ggml.tokens", "string", vocabulary.map(([text]) => text)],
    ["tokenizer.ggml.token_type", "int32", vocabulary.map(([, type]) => type)],
    ["tokenizer.ggml.scores", "float32", vocabulary.map(() => 0)],
  ];
  const shaped = (names, shape) => names.split(" ").map((name) => ({ name: `${name}.weight`, shape }));
  const tensors = [
    ...shaped("token_embd output", [WIDTH, vocabulary.length]),
    ...shaped("output_norm blk.0.attn_norm blk.0.ffn_norm", [WIDTH]),
    ...shaped("blk.0.attn_q blk.0.attn_k blk.0.attn_v blk.0.attn_output", [WIDTH, WIDTH]),
    ...shaped("blk.0.ffn_gate blk.0.ffn_up blk.0.ffn_down", [WIDTH, WIDTH]),
  ];

  const parts = [
    Buffer.from("GGUF"),
    encode.uint32(3),
    uint64(tensors.length),
    uint64(metadata.length),
    ...metadata.flatMap(field),
  ];
  let weights = 0;
  for (const { name, shape } of tensors) {
    const isFloat32 = encode.uint32(0);
    parts.push(
      encode.string(name),
      encode.uint32(shape.length),
      ...shape.map(uint64),
      isFloat32,
      uint64(weights * 4),
    );
    weights += shape[0] * (shape[1] ?? 1);
  }
  const header = Buffer.concat(parts);
  const random = seededRandom("random model");
  return Buffer.concat([
    header,
    Buffer.alloc((ALIGNMENT - (header.length % ALIGNMENT)) % ALIGNMENT),
    bytesOf(
      Float32Array,
      range(weights).map(() => (random() - 0.5) / 5),
    ),
  ]);
}
