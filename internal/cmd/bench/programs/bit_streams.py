"""Bits and bytes: Huffman coding through a bit reader, a checksum and a block cipher."""
import heapq


def code_table(data):
    counts = {}
    for byte in data:
        counts[byte] = counts.get(byte, 0) + 1
    heap = [(count, [(byte, 0, 0)]) for byte, count in sorted(counts.items())]
    heapq.heapify(heap)
    while len(heap) > 1:
        (a, low), (b, high) = heapq.heappop(heap), heapq.heappop(heap)
        heapq.heappush(heap, (a + b, [(s, n + 1, c) for s, n, c in low] + [(s, n + 1, c | 1 << n) for s, n, c in high]))
    return {symbol: (length, code) for symbol, length, code in heap[0][1]}


def encode(data, table):
    out, bits, count = bytearray(), 0, 0
    for byte in data:
        length, code = table[byte]
        bits, count = bits << length | code, count + length
        while count >= 8:
            count -= 8
            out.append(bits >> count)
            bits &= (1 << count) - 1
    return bytes(out) + bytes([bits << (8 - count), 0, 0])


class Reader:
    def __init__(self, data):
        self.data, self.position, self.bits, self.count = data, 0, 0, 0

    def mask(self, n):
        return (1 << n) - 1

    def peek(self, n=8):
        while self.count < n:
            self.bits = self.bits << 8 | ord(self.data[self.position : self.position + 1])
            self.position += 1
            self.count += 8
        return self.bits >> (self.count - n) & self.mask(n)

    def skip(self, n):
        self.count -= n
        self.bits &= ~(self.mask(n) << self.count)


def decode(data, table, size):
    symbols, reader, out = {entry: symbol for symbol, entry in table.items()}, Reader(data), []
    lengths = sorted({length for length, _ in symbols})
    while len(out) < size:
        for length in lengths:
            symbol = symbols.get((length, reader.peek(length)))
            if symbol is not None:
                reader.skip(length)
                out.append(symbol)
                break
    return bytes(out)


class Cipher:
    box = [(n * 0x9E3779B1 ^ n << 11) & 0xFFFFFFFF for n in range(256)]

    def block(self, words):
        mixed = [0] * 4
        for key in range(10):
            for i in range(4):
                mixed[i] = (
                    self.box[words[i] >> 24 & 0xFF] ^ self.box[words[(i + 1) % 4] >> 16 & 0xFF]
                    ^ self.box[words[(i + 2) % 4] >> 8 & 0xFF] ^ self.box[words[(i + 3) % 4] & 0xFF] ^ key
                )
            words = mixed[:]
        return words


text = b"".join(b"%d green bottles hanging on the wall\n" % (n * n) for n in range(2500))
table = code_table(text)
packed = encode(text, table)
cipher, words = Cipher(), [1, 2, 3, 4]
for _ in range(8000):
    words = cipher.block(words)
print(len(text), len(packed), decode(packed, table, len(text)) == text, words)
