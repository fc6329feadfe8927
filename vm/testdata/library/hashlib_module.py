import hashlib
import hmac

data = bytes(range(256)) * 3
for name in sorted(hashlib.algorithms_guaranteed):
    h = hashlib.new(name, data[:129])
    twin = h.copy()
    h.update(memoryview(data)[129:])
    length = (20,) if name.startswith("shake") else ()
    print(h.name, h.digest_size, h.block_size, h.hexdigest(*length), twin.digest(*length)[:4])
    print(getattr(hashlib, name)(data).digest(*length) == h.digest(*length), hashlib.new(name).hexdigest(*length)[:16])

for blake in hashlib.blake2b, hashlib.blake2s:
    print(blake.SALT_SIZE, blake.PERSON_SIZE, blake.MAX_KEY_SIZE, blake.MAX_DIGEST_SIZE, blake(key=b"k").hexdigest())
    tree = dict(fanout=2, depth=3, leaf_size=4096, node_offset=2**40, node_depth=1, inner_size=16, last_node=True)
    print(blake(data, digest_size=17, key=b"key", salt=b"salt", person=b"me", **tree).hexdigest())

print(hashlib.new("SHA-256", b"a", usedforsecurity=False).name, hashlib.new("blake2s", digest_size=4).hexdigest())
print(hashlib.pbkdf2_hmac("sha1", b"password", b"salt", 100, 30).hex())
print(hashlib.scrypt(b"password", salt=b"NaCl", n=16, r=8, p=2, dklen=16).hex())

for key in b"", b"key", data:
    code = hmac.new(key, b"mess", "sha256")
    twin = code.copy()
    code.update(b"age")
    print(code.name, code.digest_size, code.block_size, code.hexdigest(), twin.hexdigest()[:8])
    print(hmac.digest(key, b"message", hashlib.md5).hex(), hmac.compare_digest(code.digest(), twin.digest()))

for attempt in [
    lambda: hashlib.md5("text"),
    lambda: hashlib.md5(1),
    lambda: hashlib.new("nothing"),
    lambda: hashlib.blake2s(digest_size=33),
    lambda: hashlib.blake2b(salt=bytes(17)),
    lambda: hashlib.blake2s(node_offset=2**48),
    lambda: hashlib.pbkdf2_hmac("sha1", b"", b"", 0),
    lambda: hashlib.scrypt(b"", salt=b"", n=3, r=1, p=1),
    lambda: hmac.new("key", b"", "md5"),
    lambda: hmac.new(b"key"),
]:
    try:
        attempt()
    except Exception as e:
        print(type(e).__name__, e)
